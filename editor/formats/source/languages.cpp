#include "editor/formats/source/languages.h"

namespace loopscope {
namespace {

using enum StringForm::Trait;

constexpr StringForm inDoubleQuotes{"\"", "\""};
constexpr StringForm inSingleQuotes{"'", "'"};
constexpr StringForm oneCharacter{"'", "'", OneCharacter};
constexpr std::string_view threeQuotes = R"(""")";

std::vector<StringForm> pythonStrings()
{
    return {{"r\"\"\"", threeQuotes, Raw | SeveralLines},
            {"r'''", "'''", Raw | SeveralLines},
            {"f\"\"\"", threeQuotes, HoldsCode | SeveralLines},
            {"f'''", "'''", HoldsCode | SeveralLines},
            {"r\"", "\"", Raw},
            {"r'", "'", Raw},
            {"f\"", "\"", HoldsCode},
            {"f'", "'", HoldsCode},
            {threeQuotes, threeQuotes, SeveralLines},
            {"'''", "'''", SeveralLines},
            inDoubleQuotes,
            inSingleQuotes};
}

} // namespace

const SourceLanguage& scriptLanguage()
{
    // Its templates nest code and strings in each other, so the lexer has a part for them alone.
    static const SourceLanguage script{
        "JavaScript", {}, Escapes::Script, "//", true, "[", {}, {inDoubleQuotes, inSingleQuotes}};
    return script;
}

const std::vector<SourceLanguage>& otherLanguages()
{
    static const std::vector<SourceLanguage> all{
        {"C or C++",
         {"c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx", "inl", "ino"},
         Escapes::C,
         "//",
         true,
         "{",
         {"u8", "u", "U", "L"},
         {{"R\"", ")", Raw | SeveralLines | Fenced, "", "(", "\""}, inDoubleQuotes, oneCharacter},
         true},
        {"C#",
         {"cs"},
         Escapes::CSharp,
         "//",
         true,
         "{[",
         {},
         {{"$\"\"\"", threeQuotes, HoldsCode | Raw | SeveralLines},
          {"$@\"", "\"", HoldsCode | DoubledQuote | SeveralLines},
          {"@$\"", "\"", HoldsCode | DoubledQuote | SeveralLines},
          {"$\"", "\"", HoldsCode},
          {threeQuotes, threeQuotes, Raw | SeveralLines | Dedented | Fenced, "\""},
          {"@\"", "\"", DoubledQuote | SeveralLines},
          inDoubleQuotes,
          oneCharacter}},
        {"Java",
         {"java"},
         Escapes::Java,
         "//",
         true,
         "{(",
         {},
         {{threeQuotes, threeQuotes, SeveralLines | Dedented}, inDoubleQuotes, oneCharacter}},
        {"Go",
         {"go"},
         Escapes::Go,
         "//",
         true,
         "{",
         {},
         {{"`", "`", Raw | SeveralLines}, inDoubleQuotes, oneCharacter}},
        {"Rust",
         {"rs"},
         Escapes::Rust,
         "//",
         true,
         "[",
         {"b"},
         {{"r", "\"", Raw | SeveralLines | Fenced, "#", "\""}, {"\"", "\"", SeveralLines}, oneCharacter}},
        {"Python", {"py", "pyw"}, Escapes::Python, "#", false, "[(", {"b", "u"}, pythonStrings(), true},
        {"Lua",
         {"lua"},
         Escapes::Lua,
         "--",
         false,
         "{",
         {},
         {{"[", "]", Raw | SeveralLines | Fenced, "=", "[", "]"}, inDoubleQuotes, inSingleQuotes}},
        {"GDScript", {"gd"}, Escapes::GDScript, "#", false, "[", {}, pythonStrings()},
    };
    return all;
}

} // namespace loopscope
