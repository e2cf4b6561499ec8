#include "editor/formats/source/spelling.h"

#include <charconv>

namespace loopscope {
namespace {

char32_t readUtf8(std::string_view text, std::size_t& position)
{
    const auto lead = static_cast<unsigned char>(text[position++]);
    if (lead < 0x80)
        return lead;
    int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0 ? 1 : 0;
    char32_t character = lead & (0x3FU >> following);
    const bool isLead = following > 0;
    for (; following > 0 && position < text.size() && (text[position] & 0xC0) == 0x80; --following)
        character = character << 6 | (text[position++] & 0x3FU);
    const bool valid =
        isLead && following == 0 && character >= 0x80 && character <= QChar::LastValidCodePoint;
    return valid ? character : U'\uFFFD';
}

std::optional<char32_t> readHexDigits(std::string_view text, std::size_t& position, std::size_t digits)
{
    std::uint32_t value = 0;
    const char* first = text.data() + position;
    if (digits > text.size() - position ||
        std::from_chars(first, first + digits, value, 16).ptr != first + digits ||
        value > QChar::LastValidCodePoint)
        return std::nullopt;
    position += digits;
    return value;
}

char32_t readUnicodeEscape(std::string_view text, std::size_t& position)
{
    if (text.substr(position).starts_with('{')) {
        std::size_t inside = position + 1;
        const auto value = readHexDigits(text, inside, text.substr(inside, 8).find('}'));
        position = value ? inside + 1 : position;
        return value.value_or('u');
    }
    const char32_t first = readHexDigits(text, position, 4).value_or('u');
    if (QChar::isHighSurrogate(first) && text.substr(position).starts_with("\\u")) {
        std::size_t after = position + 2;
        if (const auto second = readHexDigits(text, after, 4); second && QChar::isLowSurrogate(*second)) {
            position = after;
            return QChar::surrogateToUcs4(static_cast<char16_t>(first), static_cast<char16_t>(*second));
        }
    }
    return first;
}

char32_t readEscaped(std::string_view text, std::size_t& position)
{
    const char32_t first = readUtf8(text, position);
    if (first != '\\' || position == text.size())
        return first;
    const char32_t letter = readUtf8(text, position);
    if (letter == '\r' && text.substr(position).starts_with('\n'))
        ++position;
    if (letter == '\r' || letter == '\n')
        return noCell;
    if (letter == 'u')
        return readUnicodeEscape(text, position);
    if (letter == 'x')
        return readHexDigits(text, position, 2).value_or('x');
    const auto control = std::u32string_view(U"nrtbfv").find(letter);
    return control == std::u32string_view::npos ? letter : U"\n\r\t\b\f\v"[control];
}

bool endsInBareDollar(const QByteArray& text)
{
    if (!text.endsWith('$'))
        return false;
    const auto before = text.rbegin() + 1;
    return (std::find_if(before, text.rend(), [](char c) { return c != '\\'; }) - before) % 2 == 0;
}

} // namespace

char32_t Spelling::read(std::string_view text, std::size_t& position) const
{
    if (quote == 0)
        return readUtf8(text, position);
    const char32_t character = readEscaped(text, position);
    if (!nested || character != '\\' || position == text.size())
        return character;
    const char32_t letter = readEscaped(text, position);
    return letter == 'n' ? U'\n' : letter;
}

Row Spelling::readAll(std::string_view text, qsizetype most) const
{
    Row row(std::min(most, static_cast<qsizetype>(text.size())));
    char32_t* const first = row.data();
    char32_t* next = first;
    for (std::size_t position = 0; position < text.size() && next - first < most;) {
        const char byte = text[position];
        const bool simple = byte >= ' ' && byte <= '~' && byte != '\\';
        const char32_t character =
            simple ? static_cast<unsigned char>(text[position++]) : read(text, position);
        if (character != noCell)
            *next++ = character;
    }
    row.resize(next - first);
    return row;
}

void Spelling::write(QByteArray& text, char32_t character, char32_t next) const
{
    const bool inTemplate = quote == '`' || nested;
    const bool opensCode = (character == '$' && next == '{') || (character == '{' && endsInBareDollar(text));
    if (nested && (character == '`' || character == '\\' || opensCode))
        text += "\\\\";
    const bool unprintable =
        character < ' ' || character == 0x2028 || character == 0x2029 || QChar::isSurrogate(character);
    if (quote != 0 && (unprintable || (asciiOnly && character > 0xFF))) {
        for (const char16_t unit : QChar::fromUcs4(character))
            text += "\\u" + QByteArray::number(unit, 16).rightJustified(4, '0');
        return;
    }
    // "</" could end the script element of a page.
    const bool special = character == '\\' || character == static_cast<char32_t>(quote) ||
                         (inTemplate && !nested && opensCode) || (character == '/' && text.endsWith('<'));
    if (quote != 0 && special)
        text += '\\';
    if (character < 0x80)
        text += static_cast<char>(character);
    else
        text += textOf(character).toUtf8();
}

QByteArray Spelling::spelled(const Row& row) const
{
    return respelled({}, row);
}

QByteArray Spelling::respelled(std::string_view oldText, const Row& row) const
{
    Row old;
    std::vector<std::size_t> starts{0};
    for (std::size_t position = 0; position < oldText.size();) {
        if (const char32_t character = read(oldText, position); character != noCell) {
            old.append(character);
            starts.push_back(position);
        }
    }
    const qsizetype back = commonEnds(old, row).second;
    QByteArray text;
    text.reserve(row.size());
    for (qsizetype x = 0; x < row.size(); ++x) {
        const qsizetype from = x >= row.size() - back ? x + old.size() - row.size() : x;
        const bool joinsDollar = row[x] == '{' && endsInBareDollar(text);
        const bool kept = from < old.size() && old[from] == row[x];
        if (kept && !(joinsDollar && oldText[starts[from]] == '{'))
            text.append(oldText.data() + starts[from],
                        static_cast<qsizetype>(starts[from + 1] - starts[from]));
        else
            write(text, row[x], x + 1 < row.size() ? row[x + 1] : noCell);
    }
    return text;
}

} // namespace loopscope
