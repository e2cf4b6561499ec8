#pragma once

#include "editor/document/plan.h"

#include <optional>

// In a grid of numbers, each number is held as one of Unicode's private characters. So tools, history and
// legends need not know that it is one.
namespace loopscope {

inline constexpr int lowestCellNumber = -999;
inline constexpr int highestCellNumber = 99'999;

constexpr char32_t numberCell(int number)
{
    return static_cast<char32_t>(0xF1000 + number);
}

constexpr std::optional<int> numberOf(char32_t cell)
{
    if (cell < numberCell(lowestCellNumber) || cell > numberCell(highestCellNumber))
        return std::nullopt;
    return static_cast<int>(cell) - static_cast<int>(numberCell(0));
}

bool holdsNumbers(const Plan& plan);

/// The character, or the number's digits.
QString labelOf(char32_t cell);
/// noCell unless `label` is one character, or for a grid of numbers a whole number within their range.
char32_t cellFromLabel(const QString& label, bool isNumber);

/// A row a line, in the plan's own characters. Numbers have commas between them, and `width` places each.
QString verbatimText(const Plan& plan, int width = 0);
/// Throws InputError, with the line, at anything but whole numbers, commas and brackets.
Plan numbersFromText(const QString& text);

} // namespace loopscope
