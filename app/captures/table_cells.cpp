#include "app/captures/table_cells.h"

#include "core/limits.h"
#include "core/qt/text_encoding.h"
#include "core/text/text.h"

#include <algorithm>

#include <QRegularExpression>

namespace loopscope {
namespace {

using namespace std::string_view_literals;

bool isDecimalDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// The quote that ends a cell whose text starts at `from`; doubled quotes belong to the text.
std::size_t closingQuote(std::string_view line, std::size_t from)
{
    std::size_t at = line.find('"', from);
    while (at != std::string_view::npos && line.substr(at + 1).starts_with('"'))
        at = line.find('"', at + 2);
    return at;
}

/// Removes `mark` if it stands between groups of three digits, and only there.
bool ungroupDigits(std::string& whole, std::string_view mark)
{
    const std::size_t first = whole.find(mark);
    if (first == 0 || first > 3 || whole.starts_with('0'))
        return false;
    std::string digits = whole.substr(0, first);
    for (std::string_view rest = std::string_view(whole).substr(first); !rest.empty();
         rest.remove_prefix(mark.size() + 3)) {
        if (!rest.starts_with(mark) || rest.size() < mark.size() + 3)
            return false;
        digits += rest.substr(mark.size(), 3);
    }
    if (!std::ranges::all_of(digits, isDecimalDigit))
        return false;
    whole = digits;
    return true;
}

} // namespace

std::string_view withoutPadding(std::string_view text)
{
    const auto isPlain = [](char c) { return c > ' ' && c < '\x7F'; };
    for (std::size_t before = 0; !text.empty() && before != text.size();) {
        if (isPlain(text.front()) && isPlain(text.back()))
            break;
        before = text.size();
        for (const std::string_view pad :
             {" "sv, "\t"sv, "\u00A0"sv, "\uFEFF"sv, "\u200B"sv, "\x1A"sv, "\0"sv}) {
            while (text.starts_with(pad))
                text.remove_prefix(pad.size());
            while (text.ends_with(pad))
                text.remove_suffix(pad.size());
        }
    }
    return text;
}

bool isCommentLine(std::string_view line)
{
    line = withoutPadding(line);
    // A spreadsheet's #N/A is a missing value, which must be counted.
    const bool isCellError =
        line.starts_with("#N/A") || line.starts_with("#DIV/0") || line.starts_with("#VALUE!");
    return (line.starts_with('#') && !isCellError) || line.starts_with("//");
}

bool splitCells(std::string_view line, char separator, Cells& cells)
{
    cells.clear();
    bool closed = true;
    const auto endOfCell = [&](std::size_t from) {
        return std::min(separator == ' ' ? line.find_first_of(" \t", from) : line.find(separator, from),
                        line.size());
    };
    for (;;) {
        if (separator == ' ')
            line = trimmed(line);
        std::size_t end = endOfCell(0);
        std::string_view cell = withoutPadding(line.substr(0, end));
        if (cell.starts_with('"')) {
            const auto first = static_cast<std::size_t>(cell.data() - line.data()) + 1;
            const std::size_t quote = closingQuote(line, first);
            if (quote == std::string_view::npos) {
                closed = false;
            } else if (withoutPadding(line.substr(quote + 1, endOfCell(quote) - quote - 1)).empty()) {
                end = endOfCell(quote);
                cell = withoutPadding(line.substr(first, quote - first));
            }
        }
        cells.push_back(cell);
        if (end == line.size())
            return closed;
        line.remove_prefix(end + 1);
    }
}

Cells cellsOf(std::string_view line, char separator)
{
    Cells cells;
    splitCells(line, separator, cells);
    return cells;
}

QString cellText(std::string_view cell)
{
    QString text = decodedText(cell);
    std::ranges::replace_if(text, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return text.replace("\"\"", "\"");
}

std::string wordsToShow(std::string_view line)
{
    static const QRegularExpression colourCode(R"(\x1B\[[0-?]*[ -/]*[@-~])");
    QString text = decodedText(line).left(qsizetype{16} * limits::markLength);
    if (text.contains(QChar(0x1B)))
        text.remove(colourCode);
    std::ranges::replace_if(text, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    text = text.simplified();
    if (text.size() > limits::markLength)
        text = text.left(limits::markLength - (text[limits::markLength - 2].isHighSurrogate() ? 2 : 1)) +
               QChar(0x2026);
    return text.toStdString();
}

QString quotedCell(std::string_view cell)
{
    return cellText(inQuotes(cell));
}

std::optional<CellNumber> numberInRow(const Cells& row, int column)
{
    return column >= 0 && column < std::ssize(row) ? readCellNumber(row[column]) : std::nullopt;
}

std::optional<CellNumber> readCellNumber(std::string_view cell)
{
    CellNumber number;
    const std::size_t lastDigit = cell.find_last_of("0123456789.");
    if (lastDigit == std::string_view::npos || cell.size() > 400)
        return std::nullopt;
    if (lastDigit + 1 < cell.size()) {
        number.unit = timeUnitNamed(withoutPadding(cell.substr(lastDigit + 1)));
        if (!number.unit)
            return std::nullopt;
        cell = cell.substr(0, lastDigit + 1);
    }
    std::string sign;
    for (const std::string_view one : {"+"sv, "-"sv, "\u2212"sv}) {
        if (sign.empty() && cell.starts_with(one)) {
            sign = one == "+" ? "+" : "-";
            cell.remove_prefix(one.size());
        }
    }
    std::size_t mark = cell.find_last_of(".,");
    if (mark != std::string_view::npos && cell.find(cell[mark]) != mark)
        mark = std::string_view::npos; // a mark that repeats can only group digits
    std::string whole(cell.substr(0, mark));
    std::string fraction;
    if (mark != std::string_view::npos) {
        fraction = "." + std::string(cell.substr(mark + 1));
        number.decimalMark = cell[mark];
        number.decimals = static_cast<int>(cell.size() - mark - 1);
        std::string grouped(cell);
        number.mayBeThousands = ungroupDigits(grouped, cell.substr(mark, 1));
    }
    for (const std::string_view group : {","sv, "."sv, "'"sv, " "sv, "\u00A0"sv, "\u202F"sv, "\u2019"sv}) {
        if (whole.find(group) != std::string::npos && !ungroupDigits(whole, group))
            return std::nullopt;
    }
    const auto value = parseNumber(sign + whole + fraction);
    if (!value)
        return std::nullopt;
    number.value = *value;
    return number;
}

} // namespace loopscope
