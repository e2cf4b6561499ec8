#include "app/captures/labelled_lines.h"

#include "core/text/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace loopscope {
namespace {

bool isAsciiDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isPartOfWord(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
}

std::size_t endOfWord(std::string_view line, std::size_t at)
{
    while (at < line.size() && (isPartOfWord(line[at]) || isAsciiDigit(line[at])))
        ++at;
    return at;
}

/// Digits, and the marks between them. So a date or a time of day is one run, which is then no number.
std::size_t endOfFigures(std::string_view line, std::size_t at)
{
    const auto isDigitAt = [&](std::size_t index) {
        return index < line.size() && isAsciiDigit(line[index]);
    };
    for (++at; at < line.size(); ++at) {
        const bool isExponent =
            (line[at] | 0x20) == 'e' && isDigitAt(at + 2) && (line[at + 1] == '-' || line[at + 1] == '+');
        if (!isDigitAt(at) && !isExponent &&
            !(std::string_view(".,:/+-eE").find(line[at]) != std::string_view::npos && isDigitAt(at + 1)))
            break;
    }
    return at;
}

/// The last phrase of what stands before a number. A logger's prefix is left out, since it can vary.
std::string_view labelIn(std::string_view before)
{
    before = before.substr(0, before.find_last_not_of(" \t:=\"'(") + 1);
    const std::size_t bracket =
        before.ends_with(']') ? before.rfind('[') : std::string_view::npos; // "dt [ms]"
    before.remove_prefix(before.substr(0, bracket).find_last_of("]{},|;>:=\"'-") + 1);
    constexpr std::string_view gameLogMark = "loopscope ";
    if (const std::size_t mark = before.rfind(gameLogMark); mark != std::string_view::npos)
        before.remove_prefix(mark + gameLogMark.size());
    before = trimmed(before.substr(std::min(before.find_first_not_of(" \t)"), before.size())));
    for (const std::string_view level :
         {"trace ", "debug ", "verbose ", "info ", "notice ", "warn ", "warning ", "error "}) {
        if (equalsIgnoringCase(before.substr(0, level.size()), level))
            before = trimmed(before.substr(level.size()));
    }
    return before.size() <= 60 && std::ranges::any_of(before, isPartOfWord) ? before : std::string_view();
}

/// Whether a whole number belongs to a line's prefix: "game.js:42", "VM12:5", "( 1234):" or "Player 1:".
bool isPartOfPrefix(std::string_view before, std::string_view number, std::string_view after)
{
    if (!std::ranges::all_of(number, isAsciiDigit))
        return false;
    if (after.starts_with(':') || after.starts_with("):"))
        return true;
    static const QRegularExpression sourceFile(
        R"((\.([cm]?js|[jt]sx?|html?|cs|cc?|cpp|h|gd|lua|py|rs)|\bVM\d+|\(index\)):$)");
    return before.ends_with(':') && cellText(before).contains(sourceFile);
}

void forEachLabelledNumber(std::string_view line, const auto& visit)
{
    for (std::size_t at = 0, wordsBegin = 0; at < line.size();) {
        std::size_t end = at + 1;
        if (isPartOfWord(line[at])) {
            end = endOfWord(line, at);
            const std::string_view word = line.substr(at, end - at);
            if (equalsIgnoringCase(word, "nan") || equalsIgnoringCase(word, "inf")) {
                visit(labelIn(line.substr(wordsBegin, at - wordsBegin)), word);
                wordsBegin = end;
            }
        } else if (isAsciiDigit(line[at]) ||
                   ((line[at] == '-' || line[at] == '.') && end < line.size() && isAsciiDigit(line[end]))) {
            end = endOfFigures(line, at);
            const std::size_t unitBegin = end + (line.substr(end).starts_with(' ') ? 1 : 0);
            const std::size_t unitEnd = endOfWord(line, unitBegin);
            const std::string_view unit = line.substr(unitBegin, unitEnd - unitBegin);
            const std::string_view afterUnit = line.substr(unitEnd);
            const bool hasUnit =
                timeUnitNamed(unit) && !afterUnit.starts_with('=') && !afterUnit.starts_with(':');
            end = hasUnit ? unitEnd : endOfWord(line, end);
            const std::string_view label = labelIn(line.substr(wordsBegin, at - wordsBegin));
            const std::string_view number = line.substr(at, end - at);
            const bool isBare = withoutPadding(line.substr(end)).empty() && at > 0 && line[at - 1] == ' ' &&
                                std::ranges::any_of(line.substr(0, at), isPartOfWord);
            if (readCellNumber(number) &&
                !isPartOfPrefix(line.substr(wordsBegin, at - wordsBegin), number, line.substr(end)))
                visit(!label.empty() ? label : hasUnit ? unit : isBare ? lastNumberLabel : label, number);
            wordsBegin = end;
        }
        at = end;
    }
}

} // namespace

std::vector<std::string> commonLabels(std::span<const NumberedLine> lines)
{
    std::vector<std::string> labels;
    std::map<std::string_view, int> linesWith;
    for (const NumberedLine& line : lines) {
        std::vector<std::string_view> inLine;
        constexpr std::size_t mostInALine = 64;
        forEachLabelledNumber(isCommentLine(line.text) ? std::string_view() : line.text,
                              [&](std::string_view label, std::string_view) {
                                  if (label.empty() || inLine.size() == mostInALine ||
                                      std::ranges::count(inLine, label) > 0)
                                      return;
                                  inLine.push_back(label);
                                  if (++linesWith[label] == 3 && labels.size() < mostInALine)
                                      labels.emplace_back(label);
                              });
    }
    return labels;
}

bool mentionsLabel(std::string_view line, std::string_view label)
{
    for (std::size_t at = line.find(label); at != std::string_view::npos; at = line.find(label, at + 1)) {
        const std::string_view after = line.substr(at + label.size());
        if ((at == 0 || !isPartOfWord(line[at - 1])) && !after.empty() && !isPartOfWord(after.front()) &&
            std::ranges::any_of(after, isAsciiDigit))
            return true;
    }
    return false;
}

Cells labelledCells(std::string_view line, const std::vector<std::string>& labels)
{
    Cells cells(labels.size());
    forEachLabelledNumber(line, [&](std::string_view label, std::string_view number) {
        const auto found = std::ranges::find(labels, label);
        if (found != labels.end() && cells[found - labels.begin()].empty())
            cells[found - labels.begin()] = number;
    });
    return cells;
}

} // namespace loopscope
