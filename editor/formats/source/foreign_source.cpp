#include "editor/formats/source/foreign_source.h"

#include "core/text/text.h"
#include "editor/formats/source/plan_rows.h"
#include "editor/formats/source/script_lexer.h"

#include <QRegularExpression>

namespace loopscope {
namespace {

constexpr std::size_t longestCodeLine = 300;

QRegularExpressionMatch matchIn(std::string_view text, const QRegularExpression& pattern)
{
    return pattern.match(QString::fromUtf8(text));
}

bool readsAsWords(const QString& text)
{
    return !text.trimmed().isEmpty() && likenessOf(Plan{{rowOf(text)}}) == Likeness::None;
}

/// Lines that begin in a way which neither JavaScript nor a title does.
bool isForeignStatement(std::string_view line)
{
    static const QRegularExpression statement(
        R"re(^(?:
            \#!\ ?/\w+/(?!.*node) | \#\s*include\s*[<"] | \#(?:define|pragma|ifn?def)\s+\w | <\?(?:php|xml)
          | __(?:lua|map|END|DATA)__$ | \((?:def\w*|setq|require)\s | (?:set|include\w*|macro|endif)\(.*\)$
          | (?:import|package|using)\s+[\w.]+;?$ | from\s+[\w.]+\s+import\s | (?:extends|class_name)\s+[A-Z]\w*$
          | (?:def|fn|fun|func)\s+\w+\( | pub\s+(?:const|static|fn)\s | (?:my|our)\s+[$@%]\w
          | (?:local|val|final|let\s+mut)\s+[\w<>\[\],:\ ]+=
          | (?:(?:static|const|constexpr|unsigned|extern|public|private|readonly|final)\s+)*
            (?:char|wchar_t|int|auto|[sS]tring)\b[\s*&\[\]]+(?:const\s+)?\w+[\w\[\]]*\s*=
        ))re",
        QRegularExpression::ExtendedPatternSyntaxOption);
    return matchIn(line.substr(0, longestCodeLine), statement).hasMatch();
}

/// Where the line opens a string or a bracket that it does not close.
std::optional<std::size_t> firstUnclosed(std::string_view line)
{
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char mark = line[at];
        if (mark == '[' || mark == '(' || mark == '{') {
            open.push_back(at);
        } else if ((mark == ']' || mark == ')' || mark == '}') && !open.empty()) {
            open.pop_back();
        } else if (mark == '"' || mark == '\'' || mark == '`') {
            const std::size_t length = line.substr(at, 3) == std::string(3, mark) ? 3 : 1;
            const std::size_t close = line.find(line.substr(at, length), at + length);
            if (close == std::string_view::npos)
                return open.empty() ? at : open.front();
            at = close + length - 1;
        }
    }
    return open.empty() ? std::nullopt : std::optional(open.front());
}

/// A line of a text, between its neighbours. Rows are about as wide as each other, and code seldom is.
struct LineInText {
    std::string_view above;
    std::string_view text;
    std::string_view below;

    bool isAsWideAs(std::string_view other) const
    {
        const auto width = [](std::string_view line) {
            return std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
        };
        return other.size() == text.size() || width(other) == width(text);
    }
    bool sticksOut() const { return !isAsWideAs(above) && !isAsWideAs(below); }
};

/// Whether `head` ends by opening a string or a list, after words, a call or nothing at all.
bool endsByOpeningLiteral(std::string_view head, const LineInText& line)
{
    static const QRegularExpression openers(
        R"re(^(?:\[=*\[|[\[{]\|?|\(|\s|[rRLbfu@$]{0,2}#*["'`]+(?:\w*\()?)++\\?(?:\s*(?://|--|#)\s.*)?$)re");
    static const QRegularExpression stringPrefix(R"re((?:^|[\s(])[rRLbfu@$]{0,2}#*$)re");
    static const QRegularExpression needsNoWords(
        R"re(^(?:[A-Za-z_][\w.]*\()?(?:\[=*\[|r#+"|R"\w*\(|@"|[rfb]?(?:"""|'''))$)re");
    head = trimmed(head);
    const auto open = head.size() <= longestCodeLine ? firstUnclosed(head) : std::nullopt;
    if (!open || !matchIn(head.substr(*open), openers).hasMatch())
        return false;
    const std::string_view before = head.substr(0, *open);
    // An apostrophe, a mark for inches or a sad face may end a title.
    const bool isQuote = head[*open] == '"' || head[*open] == '\'';
    if ((isQuote && !matchIn(before, stringPrefix).hasMatch()) || head.ends_with(":("))
        return false;
    if (readsAsWords(QString::fromUtf8(before)) &&
        (line.sticksOut() || before.find(' ') != std::string_view::npos))
        return true;
    const bool isAmongRows = !line.above.empty() && line.above.size() == line.below.size();
    return line.sticksOut() && !isAmongRows && matchIn(head, needsNoWords).hasMatch();
}

bool assignsOpenLiteral(const LineInText& line)
{
    static const QRegularExpression assignment(
        R"re(^[A-Za-z_$][\w\s$.:;,*&<>\[\]?]*?(?<space> ?)(?:[:+.]?=|<-) ?(?:[A-Za-z_$@%&\[][\w.:<>\[\]&!# ]*)?$)re");
    const std::string_view code = trimmed(line.text).substr(0, longestCodeLine);
    const auto open = firstUnclosed(code);
    const auto match = open ? matchIn(code.substr(0, *open), assignment) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return false;
    const bool isSpaced = match.capturedLength("space") > 0;
    return isSpaced ? line.sticksOut() || code.size() - *open <= 4
                    : line.sticksOut() && match.captured().count('.') <= 1;
}

/// A here-document, a call, a block of YAML, or the end of an element of XML.
bool isCodeByItsEnd(const LineInText& line)
{
    static const QRegularExpression ending(
        R"re([\s=(]<<[<~-]?\s?["']?[A-Z_]{2,}\b|\w\(.*\);$|\w:\s+[|>][+-]?\d?$|</\w{3,}>$)re");
    const std::string_view code = trimmed(line.text);
    if (code.starts_with("- ") && trimmed(line.above).ends_with(':') && trimmed(line.below).starts_with("- "))
        return true;
    return code.size() <= longestCodeLine && matchIn(code, ending).hasMatch() &&
           (code.find(':') == 1 || readsAsWords(QString::fromUtf8(code)));
}

bool isLineOfCode(const LineInText& line)
{
    const std::string_view code = trimmed(line.text);
    if (code.starts_with("//") || code.starts_with("; ") || code.starts_with("```") ||
        (line.isAsWideAs(line.above) && line.isAsWideAs(line.below)))
        return false;
    if (code.find_first_not_of(".# x+!@o=|vM$*") == std::string_view::npos)
        return false; // most ragged rows are spared the patterns below
    if (isForeignStatement(code) || isCodeByItsEnd(line) || assignsOpenLiteral(line) ||
        endsByOpeningLiteral(code, line))
        return true;
    // The first row may follow the opening quote at once.
    const std::size_t row = trimmed(line.below).size();
    return row >= 3 && code.size() > row &&
           !readsAsWords(QString::fromUtf8(line.below.substr(0, longestCodeLine))) &&
           endsByOpeningLiteral(code.substr(0, code.size() - row), line);
}

/// A row in quotes, with some code around it: `add("#..#");`, `db "#..#"`, `"#..#\n"`.
bool isQuotedRow(std::string_view line)
{
    static const QRegularExpression quoted(
        R"re(^(?<before>(?:\.?[\w$][\w$.:\[\]]*+\ ?)*+\s*(?:[+.:]?=|<<|[-,+\[({])?\s*@?)
             (?<quote>["'])(?<row>(?:(?!\k<quote>).){3,}+)\k<quote>
             (?<after>[\s,;+)\]}\\&]*+(?:\.\.?\s*)?(?:(?<=\s)(?://|--|\#\ ).*)?)$)re",
        QRegularExpression::ExtendedPatternSyntaxOption);
    if (line.find('"') == std::string_view::npos && line.find('\'') == std::string_view::npos)
        return false;
    const auto match = matchIn(trimmed(line).substr(0, std::size_t{1} << 13), quoted);
    const QString row = match.captured("row");
    return match.hasMatch() && !readsAsWords(row) &&
           (match.capturedLength("before") + match.capturedLength("after") > 0 || row.endsWith("\\n"));
}

/// The code in Markdown's fences, or all the text if it has none.
std::vector<Span> fencedCodeIn(std::string_view text)
{
    std::vector<Span> parts;
    std::optional<std::size_t> begin;
    for (std::size_t at = 0; (at = text.find("```", at)) != std::string_view::npos; at += 3) {
        if (at > 0 && text[at - 1] != '\n')
            continue;
        if (begin)
            parts.push_back({*begin, at});
        begin = begin ? std::nullopt : std::optional(at);
    }
    return parts.empty() ? std::vector<Span>{{0, text.size()}} : parts;
}

bool isForeignToken(std::string_view text, const ScriptToken& token, const ScriptToken& last, bool hasClasses)
{
    const std::string_view rest = text.substr(token.span.begin);
    const bool startsLine =
        last.type == ScriptToken::End ||
        Span{last.span.end, token.span.begin}.in(text).find('\n') != std::string_view::npos;
    const std::string_view line = rest.substr(0, rest.substr(0, longestCodeLine).find('\n'));
    if (startsLine && token.type != ScriptToken::String &&
        (rest.starts_with("-- ") || rest.starts_with("--[[") || isForeignStatement(trimmed(line))))
        return true;
    if (token.is('#')) // JavaScript has it only in private names, and in a first line that starts node
        return !rest.starts_with("#!/") && !(hasClasses && rest.size() > 1 && rest[1] > '@');
    if (token.type == ScriptToken::String && last.type == ScriptToken::String)
        return true;
    constexpr std::array marks{R"(""")", "'''", ":=",  "::",  "&str", "@\"", "r\"",
                               "r'",     "r#",  "R\"", "L\"", "b\"",  "f\"", "u8\""};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return rest.starts_with(mark); });
}

} // namespace

bool isForeignSuffix(const QString& suffix)
{
    static const QStringList suffixes =
        QString(
            "asm bas bash c cc clj coffee cpp cs cxx dart elm erl ex exs fs gd gml go groovy h hh hpp hs hx "
            "hxx inl ino java jl kt kts lisp lua ml nim odin p8 pas pl pm ps1 py pyw rb rkt rs scala scm sh "
            "swift toml tres tscn vb yaml yml zig")
            .split(' ');
    return suffixes.contains(suffix);
}

std::optional<std::size_t> findCodeAmongPlans(std::string_view text)
{
    const char newline = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    LineInText line;
    std::size_t next = 0;
    const auto advance = [&] {
        const std::size_t begin = std::min(next, text.size());
        next = std::min(text.find(newline, begin), text.size()) + 1;
        const std::string_view found = Span{begin, next - 1}.in(text);
        line = {line.text, line.below, found.substr(0, found.size() - (found.ends_with('\r') ? 1 : 0))};
    };
    int quotedRows = 0;
    bool hasPuzzleScriptObjects = false;
    for (advance(); line.below.data() != text.data() + text.size();) {
        advance();
        const std::string_view words = trimmed(line.text);
        if (words.size() == 0)
            continue;
        const auto offset = static_cast<std::size_t>(line.text.data() - text.data());
        hasPuzzleScriptObjects = hasPuzzleScriptObjects || equalsIgnoringCase(words, "objects");
        if (isLineOfCode(line) || (hasPuzzleScriptObjects && equalsIgnoringCase(words, "legend")))
            return offset;
        // Quoted rows are cells after all if a bare row of their width stands next to them.
        const bool continuesRun = isQuotedRow(line.text) && (quotedRows > 0 || !line.isAsWideAs(line.above));
        quotedRows = continuesRun ? quotedRows + 1 : 0;
        if (quotedRows >= 2 && !line.isAsWideAs(line.below))
            return offset;
        if (line.below.empty())
            quotedRows = 0;
    }
    return std::nullopt;
}

std::optional<std::size_t> findForeignCodeInScript(std::string_view text)
{
    if (trimmed(text).starts_with('<'))
        return std::nullopt; // only a page's script elements are read, and those are JavaScript
    for (const Span code : fencedCodeIn(text)) {
        ScriptLexer lexer(text, code);
        bool hasClasses = false;
        for (ScriptToken last, token; (token = lexer.next()).type != ScriptToken::End; last = token) {
            hasClasses = hasClasses || token.span.in(text) == "class";
            if (isForeignToken(text, token, last, hasClasses))
                return token.span.begin;
        }
    }
    return std::nullopt;
}

bool showsItIsJavaScript(std::string_view text)
{
    static const QRegularExpression sign(
        R"re(;\s*$|`|^\s*(?://|/\*|<|let\s|export\s|module\.exports|function\b))re",
        QRegularExpression::MultilineOption);
    return matchIn(text.substr(0, 1 << 16), sign).hasMatch();
}

} // namespace loopscope
