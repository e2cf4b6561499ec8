#include "editor/formats/source/spelling.h"

#include "core/qt/file_io.h"
#include "editor/document/number_cells.h"

#include <charconv>

#include <QRegularExpression>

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

/// After a backslash and a digit: up to three digits.
char32_t readCodeEscape(std::string_view text, std::size_t& position, int base)
{
    std::uint32_t value = 0;
    const std::string_view digits = text.substr(position - 1, 3);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
    if (end == digits.data())
        return static_cast<unsigned char>(digits.front());
    position += end - digits.data() - 1;
    return value;
}

/// The escapes that JavaScript does not have, or has with another meaning.
std::optional<char32_t> readForeignEscape(std::string_view text, std::size_t& position, char32_t letter,
                                          Escapes escapes)
{
    if (letter >= '0' && letter <= '9')
        return readCodeEscape(text, position, escapes == Escapes::Lua ? 10 : 8);
    if ((letter == 'z' && escapes == Escapes::Lua) ||
        ((letter == '\n' || letter == '\r') && escapes == Escapes::Rust)) {
        position = std::min(text.find_first_not_of(" \t\r\n", position), text.size());
        return noCell;
    }
    if (letter == '\n' && escapes == Escapes::Lua)
        return letter;
    if (letter == 'U')
        return readHexDigits(text, position, escapes == Escapes::GDScript ? 6 : 8).value_or('U');
    if (letter == 'a' || (letter == 's' && escapes == Escapes::Java))
        return letter == 'a' ? '\a' : ' ';
    return std::nullopt;
}

/// For a character that cannot stand as itself.
QByteArray escapeByCode(char32_t character, Escapes escapes)
{
    const auto digits = [](char32_t value, int base, int width) {
        return QByteArray::number(value, base).rightJustified(width, '0');
    };
    const bool hasOnlyUtf16 =
        escapes == Escapes::Script || escapes == Escapes::CSharp || escapes == Escapes::GDScript;
    if (character < ' ' && !hasOnlyUtf16)
        return escapes == Escapes::C || escapes == Escapes::Java ? '\\' + digits(character, 8, 3)
                                                                 : "\\x" + digits(character, 16, 2);
    if (escapes == Escapes::Rust || escapes == Escapes::Lua)
        return "\\u{" + digits(character, 16, 1) + '}';
    if (!hasOnlyUtf16 && escapes != Escapes::Java)
        return "\\U" + digits(character, 16, 8);
    QByteArray text;
    for (const char16_t unit : QChar::fromUcs4(character))
        text += "\\u" + digits(unit, 16, 4);
    return text;
}

char32_t readEscaped(std::string_view text, std::size_t& position, Escapes escapes)
{
    const char32_t first = readUtf8(text, position);
    if (escapes == Escapes::OnlyDoubledQuote) {
        position += first == '"' && position < text.size() ? 1 : 0;
        return first;
    }
    if (first != '\\' || position == text.size())
        return first;
    // Python keeps a backslash that starts no escape.
    if (escapes == Escapes::Python &&
        std::string_view("\r\n\\'\"abfnrtvxuU01234567").find(text[position]) == std::string_view::npos)
        return first;
    const char32_t letter = readUtf8(text, position);
    if (letter == '\r' && text.substr(position).starts_with('\n'))
        ++position;
    if (const auto own = escapes == Escapes::Script
                             ? std::nullopt
                             : readForeignEscape(text, position, letter == '\r' ? '\n' : letter, escapes))
        return *own;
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
    return cells == Joined ? readInString(text, position) : readListed(text, position);
}

char32_t Spelling::readListed(std::string_view text, std::size_t& position) const
{
    position = std::min(text.find_first_of(cells == Numbers ? "-0123456789" : "'\"", position), text.size());
    if (position == text.size())
        return noCell;
    if (cells == Numbers) {
        int number = 0;
        const char* end = std::from_chars(text.data() + position, text.data() + text.size(), number).ptr;
        position = std::max<std::size_t>(position + 1, end - text.data());
        return numberCell(std::clamp(number, lowestCellNumber, highestCellNumber));
    }
    const char32_t character = ++position < text.size() ? readInString(text, position) : noCell;
    position = std::min(position + 1, text.size());
    return character;
}

QByteArray Spelling::relisted(std::string_view oldText, const Row& row) const
{
    struct Field {
        QByteArray gap; ///< from the cell before, with the comma
        QByteArray text;
    };
    Row old;
    std::vector<Field> fields;
    for (std::size_t position = 0; position < oldText.size();) {
        const std::size_t from = position;
        const std::size_t begin = std::min(oldText.find_first_not_of(",; \t\r\n", from), oldText.size());
        old << read(oldText, position);
        fields.push_back(
            {bytesOf(Span{from, begin}.in(oldText)), bytesOf(Span{begin, position}.in(oldText))});
    }
    // Gaps of different widths pad the numbers into columns.
    QByteArray usualGap = fields.size() > 1 ? fields[1].gap : QByteArray(", ");
    bool isAligned = false;
    for (std::size_t x = 1; x < fields.size(); ++x) {
        isAligned = isAligned || fields[x].gap.contains("  ") || fields[x].gap.size() != usualGap.size();
        usualGap = fields[x].gap.size() < usualGap.size() ? fields[x].gap : usualGap;
    }
    const qsizetype back = commonEnds(old, row).second;
    QByteArray text;
    for (qsizetype x = 0; x < row.size(); ++x) {
        const qsizetype from = x >= row.size() - back ? x + old.size() - row.size() : x;
        const bool isOld = from < old.size();
        const bool hasOwnGap = isOld && (from == 0) == (x == 0);
        QByteArray gap = hasOwnGap ? fields[from].gap : x == 0 ? QByteArray() : usualGap;
        QByteArray cell = labelOf(row[x]).toUtf8();
        if (isOld && old[from] == row[x]) {
            cell = fields[from].text;
        } else if (cells == Quoted) {
            cell = QByteArray(1, quote);
            write(cell, row[x], noCell);
            cell += quote;
        } else if (isAligned && hasOwnGap && !gap.contains('\n')) {
            const qsizetype width = gap.size() + fields[from].text.size() - cell.size();
            gap = gap.trimmed().leftJustified(std::max<qsizetype>(width, 0), ' ');
        }
        text += gap + cell;
    }
    return text;
}

char32_t Spelling::readInString(std::string_view text, std::size_t& position) const
{
    if (quote == 0)
        return readUtf8(text, position);
    const char32_t character = readEscaped(text, position, escapes);
    if (!nested || character != '\\' || position == text.size())
        return character;
    const char32_t letter = readEscaped(text, position, escapes);
    return letter == 'n' ? U'\n' : letter;
}

Row Spelling::readAll(std::string_view text, qsizetype most) const
{
    Row row(std::min(most, static_cast<qsizetype>(text.size())));
    char32_t* const first = row.data();
    char32_t* next = first;
    for (std::size_t position = 0; position < text.size() && next - first < most;) {
        const char byte = text[position];
        const bool simple = byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"' && cells == Joined;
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
    if (escapes == Escapes::OnlyDoubledQuote) {
        text += textOf(character).toUtf8().repeated(character == '"' ? 2 : 1);
        return;
    }
    if (isBytes && character > '~')
        return; // the row will not read back, so the save is refused
    if (quote != 0 && (unprintable || (asciiOnly && character > 0xFF))) {
        text += escapeByCode(character, escapes);
        return;
    }
    // "</" could end the script element of a page.
    const bool special = character == '\\' || character == static_cast<char32_t>(quote) ||
                         (inTemplate && !nested && opensCode) ||
                         (escapes == Escapes::Script && character == '/' && text.endsWith('<'));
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
    if (cells != Joined)
        return relisted(oldText, row);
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
    qsizetype lastCell = 0;
    for (qsizetype x = 0; x < row.size(); ++x) {
        // In C and C#, \x takes every hexadecimal digit that follows it.
        if ((escapes == Escapes::C || escapes == Escapes::CSharp) && quote != 0 &&
            text.sliced(lastCell).startsWith("\\x") && row[x] < 128 &&
            std::isxdigit(static_cast<int>(row[x])) != 0) {
            text.truncate(lastCell);
            text += escapes == Escapes::C ? '\\' + QByteArray::number(row[x - 1], 8).rightJustified(3, '0')
                                          : escapeByCode(row[x - 1], escapes);
        }
        lastCell = text.size();
        const qsizetype from = x >= row.size() - back ? x + old.size() - row.size() : x;
        const bool joinsDollar = row[x] == '{' && endsInBareDollar(text);
        const bool kept = from < old.size() && old[from] == row[x];
        if (kept && !(joinsDollar && oldText[starts[from]] == '{'))
            text.append(oldText.data() + starts[from],
                        static_cast<qsizetype>(starts[from + 1] - starts[from]));
        else
            write(text, row[x], x + 1 < row.size() ? row[x + 1] : noCell);
    }
    if (losesLastSpace && text.endsWith(' '))
        text.replace(text.size() - 1, 1, "\\s");
    static const QRegularExpression trigraph(R"(\?(?=\?[=/'()!<>-]))");
    if (escapes == Escapes::C && quote != 0 && text.contains("??"))
        return QString::fromUtf8(text).replace(trigraph, "?\\").toUtf8();
    return text;
}

} // namespace loopscope
