#pragma once

#include "editor/formats/source/languages.h"

namespace loopscope {

struct ScriptToken {
    enum Type { End, String, Word, Mark, Other };

    Type type = End;
    Span span;     ///< a string's includes its quotes
    char mark = 0; ///< a Mark's character, or a String's quote
    Span comment;  ///< the last comment before it, if any
    Span inside;   ///< a string's text; also set for one that has code in it, which is of type Other
    const StringForm* form = nullptr;

    bool is(char wanted) const { return type == Mark && mark == wanted; }
};

/// Splits source just finely enough to tell strings from comments and code.
/// A template with `${...}` in it is code, not a string.
class ScriptLexer {
public:
    ScriptLexer(std::string_view text, Span range, const SourceLanguage& language = scriptLanguage())
        : m_text(text.substr(0, range.end)), m_at(range.begin), m_language(language)
    {
    }

    ScriptToken next();

    /// Brackets may nest this deep.
    static constexpr std::size_t deepest = 1000;
    [[noreturn]] static void refuseNesting(std::string_view text, std::size_t offset);

private:
    Span skipBlanks();
    std::size_t endOfComment() const;
    ScriptToken::Type readToken();
    bool readString(ScriptToken& token);
    bool readStringAs(const StringForm& form, std::size_t at, ScriptToken& token);
    ScriptToken::Type readTemplate(bool resumed);
    bool skipPattern();

    std::string_view m_text;
    std::size_t m_at;
    const SourceLanguage& m_language;
    ScriptToken m_last;
    std::vector<int> m_substitutions; ///< for each open `${`, the braces open inside it
    std::size_t m_noPatternBefore = 0;
};

} // namespace loopscope
