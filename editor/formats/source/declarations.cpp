#include "editor/formats/source/declarations.h"

#include "core/text/text.h"
#include "editor/formats/source/string_rows.h"

#include <QRegularExpression>

namespace loopscope {
namespace {

/// Each byte is one character, so that a match's offsets are the text's.
QRegularExpressionMatch matchBytes(const QRegularExpression& pattern, std::string_view text)
{
    return pattern.match(QString::fromLatin1(text.data(), std::ssize(text)));
}

bool isInName(char byte)
{
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

} // namespace

std::string_view nameDeclaredBy(std::string_view code)
{
    std::string_view name;
    bool isSettled = false; // what follows is its type
    int depth = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char byte = code[at];
        depth += byte == '[' || byte == '<' ? 1 : depth > 0 && (byte == ']' || byte == '>') ? -1 : 0;
        if (depth > 0)
            continue;
        if (isInName(byte)) {
            const auto length =
                static_cast<std::size_t>(std::ranges::find_if_not(code.substr(at), isInName) - code.begin()) -
                at;
            if (!isSettled)
                isSettled = std::exchange(name, code.substr(at, length)) == "var";
            at += length - 1;
        } else if (code.substr(at).starts_with("::")) {
            ++at;
        } else if (byte == ':' || byte == ',' || byte == ';' || byte == '{' || byte == '(') {
            isSettled = byte == ':';
        }
    }
    return name;
}

QString sizedDeclarationBefore(std::string_view text, std::size_t offset)
{
    const std::size_t end = text.substr(0, offset).find_last_not_of(" \t\r\n=") + 1;
    const std::string_view code = trimmed(Span{startOfLine(text, end), end}.in(text));
    static const QRegularExpression size(
        R"(\[\s*(?:\d|[A-Z_]{2}|[A-Z]\]|map[A-Z])[^\]]*\]|;\s*\w+\s*\]|array<.*,\s*\w+\s*>)");
    return matchBytes(size, code).hasMatch() ? QString::fromUtf8(code) : QString();
}

bool startsWithLabel(std::string_view element)
{
    static const QRegularExpression label(R"(^(?:\.?\w+|\[[^\[\]]+\]|"\w+")\s*(?:=|:(?!:)))");
    return matchBytes(label, element.substr(0, 100)).hasMatch();
}

bool isNameOfMap(std::string_view name)
{
    static const QRegularExpression word(
        R"((?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:level|lvl|(?:tile|world|game|level)?map|room|maze|world|layout|stage|board|)"
        R"(dungeon|terrain|grid|tile|cave|puzzle|arena)(?i:s?)(?![a-z])(?!(?<=[A-Z])[A-Z]))");
    return !name.empty() && matchBytes(word, name.substr(0, 100)).hasMatch();
}

std::optional<AppendedRow> appendedRowAround(std::string_view text, Span string)
{
    const std::size_t line = startOfLine(text, string.begin);
    static const QRegularExpression lead(
        R"(^\s*(?<all>(?:(?<target>[\w.>-]+?)\s*(?:\+=|<<|=\s*\k<target>\s*(?:\+|\.\.)|)"
        R"((?:\.|->)(?:[aA]ppend(?:Line)?|[aA]dd|push(?:_back|_str)?|emplace_back|WriteString)\()|)"
        R"([\w:<>*& ]*?(?<first>[\w.]+)\s*:?=)\s*)$)");
    const auto match = matchBytes(lead, Span{line, string.begin}.in(text));
    static const QRegularExpression trail(R"(^(\)?;?)[ \t]*(?:$|[\r\n#]|//|/\*|--))");
    const auto ending = match.hasMatch() ? matchBytes(trail, text.substr(string.end, 40)) : match;
    if (!ending.hasMatch())
        return std::nullopt;
    const QString group = match.capturedLength("target") > 0 ? "target" : "first";
    return AppendedRow{{line + match.capturedStart("all"), string.end + ending.capturedLength(1)},
                       text.substr(line + match.capturedStart(group), match.capturedLength(group)),
                       group == "target"};
}

} // namespace loopscope
