#include "editor/formats/source/foreign_source.h"

#include "core/qt/file_identity.h"
#include "core/text/text.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/source/plan_rows.h"
#include "editor/formats/source/script_lexer.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

namespace loopscope {
namespace {

struct ForeignSource {
    Q_DECLARE_TR_FUNCTIONS(ForeignSource)
};

constexpr std::size_t longestCodeLine = 300;

[[noreturn]] void refuseAsSource(std::int64_t line)
{
    throw InputError(
        {"", line},
        ForeignSource::tr("this is source code in a language that Loopscope cannot tell, and saving it could "
                          "break the program; give it its usual suffix if it is C, C++, C#, Java, Go, Rust, "
                          "Python, Lua or GDScript, and otherwise copy the rows into a text file")
            .toStdString());
}

QStringList suffixesThroughLinks(const QString& path)
{
    QStringList suffixes;
    for (const QString& name : namesThroughLinks(path))
        suffixes << QFileInfo(name).suffix().toLower();
    return suffixes;
}

QRegularExpressionMatch matchIn(std::string_view text, const QRegularExpression& pattern)
{
    return pattern.match(QString::fromUtf8(text));
}

bool holdsAnyOf(std::string_view text, std::string_view characters)
{
    return text.find_first_of(characters) != std::string_view::npos;
}

bool readsAsWords(std::string_view text)
{
    text = trimmed(text).substr(0, longestCodeLine);
    return !text.empty() && certaintyOf(Plan{{rowOf(QString::fromUtf8(text))}}) == Certainty::None;
}

/// Whether the text is at least three of the book's or Sokoban's cells, and nothing else.
bool isCommonCells(std::string_view text)
{
    return text.size() >= 3 && text.find_first_not_of(".# x+!@o=|vM$*") == std::string_view::npos;
}

bool isCommentOrFence(std::string_view line)
{
    return line.starts_with("//") || line.starts_with("; ") || line.starts_with("```");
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
};

/// Gives each line that is not blank to `visit`, and returns the first offset that it returns.
template <typename Visit>
std::optional<std::size_t> findInLines(std::string_view text, const Visit& visit)
{
    const char newline = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    LineInText line;
    for (std::size_t next = 0; next <= text.size() || !line.below.empty();) {
        const std::size_t begin = std::min(next, text.size());
        next = std::min(text.find(newline, begin), text.size()) + 1;
        const std::string_view found = Span{begin, next - 1}.in(text);
        line = {line.text, line.below, found.substr(0, found.size() - (found.ends_with('\r') ? 1 : 0))};
        if (trimmed(line.text).empty())
            continue;
        if (const auto offset = visit(line, static_cast<std::size_t>(line.text.data() - text.data())))
            return offset;
    }
    return std::nullopt;
}

/// What would close each string, bracket, element and here-document that the line leaves open.
std::vector<std::string> closersAwaitedBy(std::string_view line)
{
    line = line.substr(0, longestCodeLine);
    const auto isLetter = [&](std::size_t at) {
        return std::isalpha(static_cast<unsigned char>(line[at])) != 0;
    };
    std::vector<std::string> closers;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char mark = line[at];
        if (const std::size_t bracket = std::string_view("[({").find(mark);
            bracket != std::string_view::npos) {
            closers.emplace_back(1, "])}"[bracket]);
        } else if (!closers.empty() && closers.back() == line.substr(at, 1)) {
            closers.pop_back();
        } else if (mark == '"' || mark == '\'' || mark == '`') {
            const bool isApostrophe = mark == '\'' && at >= 2 && isLetter(at - 1) && isLetter(at - 2);
            const bool isTriple = line.substr(at, 3) == std::string(3, mark);
            const std::string quote(isTriple ? 3 : line.substr(at) == "''" ? 2 : 1, mark);
            const std::size_t close = isApostrophe ? at : line.find(quote, at + quote.size());
            if (close == std::string_view::npos)
                closers.push_back(quote);
            at = (close == std::string_view::npos ? at : close) + quote.size() - 1;
        }
    }
    static const QRegularExpression named(
        R"re(<<[<~-]?\s?["']?(?<word>[A-Z_]{2,})\b|<(?<tag>\w{3,})[^>]*>(?!.*</))re");
    if (const auto match = holdsAnyOf(line, "<") ? matchIn(line, named) : QRegularExpressionMatch();
        match.hasMatch())
        closers.push_back(
            (match.capturedLength("tag") > 0 ? "</" + match.captured("tag") : match.captured("word"))
                .toStdString());
    return closers;
}

/// Whether the line is code that may lead up to rows, rather than a row with a quote or a bracket in it.
bool mayOpenLiteral(const LineInText& line)
{
    const std::string_view code = trimmed(line.text);
    const std::size_t lastOpener = code.substr(0, longestCodeLine).find_last_of("\"'`[({<");
    if (lastOpener == std::string_view::npos || (line.isAsWideAs(line.above) && line.isAsWideAs(line.below)))
        return false;
    static const QRegularExpression assignmentOrCall(
        R"re(^[^.]*[A-Za-z_]\w*\s*(?::?=|<-|::?|\()\s*[\w@$#]{0,3}["'`\[({])re");
    const std::string_view head = code.substr(0, lastOpener + 1);
    if (readsAsWords(head) || matchIn(head, assignmentOrCall).hasMatch())
        return true;
    // With no words before it, the opener has no row above it, and stands alone or before exactly one row.
    if (const std::string_view above = trimmed(line.above);
        above.size() >= 3 && !isCommentOrFence(above) && !readsAsWords(above))
        return false;
    static const QRegularExpression opener(R"re(^(?:[rRLbfu@$]{0,2}#*["'`\[({][="'`\[({]*|<\w+>))re");
    const auto length =
        static_cast<std::size_t>(matchIn(code.substr(0, longestCodeLine), opener).capturedLength());
    return length > 0 && !line.isAsWideAs(line.below) &&
           (length == code.size() || code.size() - length == trimmed(line.below).size());
}

/// A string or a list that is opened above some rows and closed at their end.
std::optional<std::size_t> findLiteralAroundRows(std::string_view text)
{
    struct Literal {
        std::string closer;
        std::size_t offset = 0;
        bool holdsRows = false;
    };
    constexpr std::size_t mostFollowed = 16;
    std::vector<Literal> open;
    return findInLines(text, [&](const LineInText& line, std::size_t offset) -> std::optional<std::size_t> {
        const std::string_view code = trimmed(line.text);
        if (isCommentOrFence(code))
            return std::nullopt;
        for (Literal& literal : open) {
            const std::size_t at = code.find(literal.closer);
            if (at == std::string_view::npos) {
                literal.holdsRows =
                    literal.holdsRows || (code.size() >= 3 && !holdsAnyOf(code, ",") && !readsAsWords(code));
                continue;
            }
            const std::string_view head = code.substr(0, at);
            const bool endsLine =
                code.find_first_not_of("\"'`])};,>", at + literal.closer.size()) == std::string_view::npos;
            if (line.isAsWideAs(line.above) && (!endsLine || line.isAsWideAs(line.below)) &&
                !readsAsWords(head))
                continue; // it is a cell
            if (!readsAsWords(head) && (literal.holdsRows || isCommonCells(head)))
                return literal.offset;
            literal.closer.clear();
        }
        std::erase_if(open, [](const Literal& literal) { return literal.closer.empty(); });
        if (!isCommonCells(code) && mayOpenLiteral(line)) {
            for (std::string& closer : closersAwaitedBy(code))
                open.push_back({std::move(closer), offset});
            open.erase(open.begin(), open.end() - std::min<std::ptrdiff_t>(std::ssize(open), mostFollowed));
        }
        return std::nullopt;
    });
}

/// A row with code around it: `add("#..#");`, `"#..#",2`, `"#..#\n"`, `ROW(#..#)`, `DATA #..#`, `- #..#`.
bool isWrappedRow(std::string_view line)
{
    static const QRegularExpression quoted(
        R"re(^(?<before>(?:\.?[\w$][\w$.:\[\]]*+\ ?)*+\s*(?:[+.:]?=|<<|[-,+\[({])?\s*[@L]?)
             (?<quote>["'])(?<row>(?:(?!\k<quote>).){3,}+)\k<quote>
             (?<after>\s*[,;].*|[\s,;+)\]}\\&]*+(?:\.\.?\s*)?(?:(?<=\s)(?://|--|\#\ ).*)?)$)re",
        QRegularExpression::ExtendedPatternSyntaxOption);
    static const QRegularExpression call(R"re(^(?<before>[A-Za-z_][\w.]*\()(?<row>[^()\d]{3,})\)[,;]?$)re");
    static const QRegularExpression prefixed(
        R"re(^(?<before>--?|[#*%>]|(?:\d+ )?[A-Za-z]{2,}) (?<row>[.#+@o=|vM]{3,})$)re");
    line = trimmed(line).substr(0, std::size_t{1} << 13);
    const QRegularExpression* form = holdsAnyOf(line, "\"'")               ? &quoted
                                     : holdsAnyOf(line, "(")               ? &call
                                     : holdsAnyOf(line.substr(0, 16), " ") ? &prefixed
                                                                           : nullptr;
    const auto match = form != nullptr ? matchIn(line, *form) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return false;
    const std::string row = match.captured("row").toStdString();
    return !readsAsWords(row) &&
           (match.capturedLength("before") + match.capturedLength("after") > 0 || row.ends_with("\\n"));
}

/// Two or more wrapped rows on end. If a bare row stands next to them, they are all cells after all.
std::optional<std::size_t> findWrappedRows(std::string_view text)
{
    int wrapped = 0;
    bool followsBareRow = false;
    return findInLines(text, [&](const LineInText& line, std::size_t offset) -> std::optional<std::size_t> {
        const auto isBareRow = [&](std::string_view other) {
            return !readsAsWords(other) && (line.isAsWideAs(other) || isCommonCells(trimmed(other)));
        };
        if (!isWrappedRow(line.text)) {
            wrapped = 0;
            return std::nullopt;
        }
        if (wrapped++ == 0)
            followsBareRow = isBareRow(line.above);
        if (isWrappedRow(line.below))
            return std::nullopt;
        const bool isCode = std::exchange(wrapped, 0) >= 2 && !followsBareRow && !isBareRow(line.below);
        return isCode ? std::optional(offset) : std::nullopt;
    });
}

void fixListAndNames(LevelSource& source)
{
    source.whyListIsFixed =
        ForeignSource::tr("The text around the levels may be code, so only their cells can be changed. "
                          "Save them as .txt, .js or .json to change more.");
    for (LevelPlace& place : source.places)
        place.whyNameIsFixed = source.whyListIsFixed;
}

/// Whether the level follows a line such as `map: |`. Throws if a line that YAML does not count as part of
/// that block, or the block's indentation, was read as cells.
bool isYamlBlock(std::string_view text, const LevelPlace& place)
{
    static const QRegularExpression key(R"re(\w:\s+[|>][+-]?\d?\s*$)re");
    const auto isKey = [&](Span line) {
        return holdsAnyOf(line.in(text), ":") && matchIn(line.in(text), key).hasMatch();
    };
    const auto indentationOf = [&](const RowPlace& row) {
        return row.span.begin - (text.substr(0, row.span.begin).find_last_of("\r\n") + 1);
    };
    const Span firstRow = place.rows.front().span;
    if (!isKey({place.item.begin, firstRow.begin}) && !isKey(firstRow))
        return false;
    for (const RowPlace& row : place.rows) {
        if (indentationOf(row) == 0 || indentationOf(row) != indentationOf(place.rows.front()))
            refuseAsSource(locationIn(text, row.span.begin).line);
    }
    return true;
}

/// The first row that may hold code. Code that is next to a plan is read as its first or last row, or as a
/// row of another width, so only the rows between those may have punctuation or words in them.
std::optional<std::size_t> findDoubtfulRow(std::string_view text, const LevelPlace& place)
{
    const Plan& plan = place.original.plan;
    for (int y = 0; y < plan.height() && place.rows[y].spelling.cells == Spelling::Joined; ++y) {
        const bool isInside = y > 0 && y + 1 < plan.height() && plan.rows[y].size() == plan.width();
        const std::string_view row = place.rows[y].span.in(text);
        if (!isInside && (holdsAnyOf(row, "\"'`()[]{},:;\\") || readsAsWords(row) ||
                          row.find("</") != std::string_view::npos))
            return place.rows[y].span.begin;
    }
    return std::nullopt;
}

/// For a file whose suffix does not say that it holds plain plans, and which so has to show it throughout.
void requireOnlyPlans(LevelSource& source)
{
    const std::string_view text = source.view();
    auto level = source.places.cbegin();
    bool hasOtherText = false;
    const auto doubt =
        findInLines(text, [&](const LineInText& line, std::size_t offset) -> std::optional<std::size_t> {
            while (level != source.places.cend() && level->rows.back().span.end < offset)
                ++level;
            const std::size_t end = offset + line.text.size();
            if (level != source.places.cend() && end > level->rows.front().span.begin)
                return offset <= level->rows.front().span.begin ? findDoubtfulRow(text, *level)
                                                                : std::nullopt;
            const std::string_view words = trimmed(line.text);
            if (isCommentOrFence(words) || words.starts_with("# "))
                return std::nullopt;
            hasOtherText = hasOtherText || holdsAnyOf(words, "=[]{}<>;\\");
            return closersAwaitedBy(words).empty() ? std::nullopt : std::optional(offset);
        });
    if (doubt)
        throw InputError({"", locationIn(text, *doubt).line},
                         ForeignSource::tr(
                             "this line may be source code, which saving could break; if the file holds only "
                             "plans, end its name in .txt, and otherwise copy the rows into such a file")
                             .toStdString());
    if (hasOtherText)
        fixListAndNames(source);
}

/// Lines that begin in a way which JavaScript does not.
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

/// The code in those of Markdown's fences that hold a level, or all the text if it has no fences.
std::vector<Span> codeAroundLevels(const LevelSource& source)
{
    const std::string_view text = source.view();
    std::vector<Span> parts;
    std::optional<std::size_t> begin;
    for (std::size_t at = 0; (at = text.find("```", at)) != std::string_view::npos; at += 3) {
        if (at > 0 && text[at - 1] != '\n')
            continue;
        if (begin)
            parts.push_back({*begin, at});
        begin = begin ? std::nullopt : std::optional(at);
    }
    if (parts.empty())
        return {{0, text.size()}};
    std::erase_if(parts, [&](Span fence) {
        return !source.places.empty() && std::ranges::none_of(source.places, [&](const LevelPlace& place) {
            return place.rows.front().span.begin > fence.begin && place.rows.front().span.begin < fence.end;
        });
    });
    return parts;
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
    static const QStringList suffixes = QString("asm bas bash clj coffee dart elm erl ex exs fs gml groovy "
                                                "hs hx jl kt kts lisp ml nim odin p8 pas pl pm "
                                                "ps1 rb rkt scala scm sh swift toml tres tscn vb zig")
                                            .split(' ');
    return suffixes.contains(suffix);
}

void refuseForeignSuffix(const QString& path)
{
    if (std::ranges::any_of(suffixesThroughLinks(path), isForeignSuffix))
        refuseAsSource(0);
}

std::optional<std::size_t> findCodeAmongPlans(std::string_view text)
{
    for (const auto find : {findLiteralAroundRows, findWrappedRows}) {
        if (const auto offset = find(text))
            return offset;
    }
    return std::nullopt;
}

void protectCodeInText(LevelSource& source, const QString& path)
{
    const std::string_view text = source.view();
    if (const auto offset = findCodeAmongPlans(text))
        refuseAsSource(locationIn(text, *offset).line);
    if (std::ranges::count_if(source.places,
                              [&](const LevelPlace& place) { return isYamlBlock(text, place); }) > 0)
        fixListAndNames(source);
    static const QStringList planSuffixes{"",    "txt", "text", "md",    "markdown",
                                          "xsb", "sok", "lvl",  "level", "map"};
    const auto isForPlans = [](const QString& suffix) { return planSuffixes.contains(suffix); };
    if (!source.places.empty() && !std::ranges::all_of(suffixesThroughLinks(path), isForPlans))
        requireOnlyPlans(source);
}

void protectCodeInScript(LevelSource& source, const QString& path)
{
    const std::string_view text = source.view();
    const QString suffix = QFileInfo(path).suffix().toLower();
    // Of a page only the script elements are read, and those are JavaScript.
    if (scriptFormat().suffixes.contains(suffix) || jsonFormat().suffixes.contains(suffix) ||
        trimmed(text).starts_with('<'))
        return;
    for (const Span code : codeAroundLevels(source)) {
        ScriptLexer lexer(text, code);
        bool hasClasses = false;
        for (ScriptToken last, token; (token = lexer.next()).type != ScriptToken::End; last = token) {
            hasClasses = hasClasses || token.span.in(text) == "class";
            if (isForeignToken(text, token, last, hasClasses))
                refuseAsSource(locationIn(text, token.span.begin).line);
        }
    }
    // A bare list of strings reads the same in Python and GDScript, which have other comments.
    static const QRegularExpression signOfJavaScript(
        R"re(;\s*$|`|^\s*(?://|/\*|<|let\s|export\s|module\.exports|function\b))re",
        QRegularExpression::MultilineOption);
    if (matchIn(text.substr(0, 1 << 16), signOfJavaScript).hasMatch())
        return;
    for (LevelPlace& place : source.places) {
        if (!place.nameOpening.isEmpty())
            place.whyNameIsFixed =
                ForeignSource::tr("The name would be a JavaScript comment, and this file may be in "
                                  "another language. End its name in .js if it is JavaScript.");
    }
}

} // namespace loopscope
