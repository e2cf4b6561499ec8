#pragma once

#include "app/files/capture.h"

#include <array>

// Cells and numbers as programs write them and as spreadsheets save them.
namespace loopscope {

using Cells = std::vector<std::string_view>;

/// The separator of a file with one column. A space stands for any run of blanks.
inline constexpr char noSeparator = '\n';
inline constexpr std::array tableSeparators{'\t', ';', '|', ',', ' '};

/// Without the blanks around it, no-break spaces and stray byte order marks included.
std::string_view withoutPadding(std::string_view text);

bool isCommentLine(std::string_view line);

/// Fills `cells` with views into `line`, unpadded and unquoted. Returns false if a quote is left open, in
/// which case it has been taken as an ordinary character.
bool splitCells(std::string_view line, char separator, Cells& cells);
Cells cellsOf(std::string_view line, char separator);

/// UTF-8 or Latin-1, with control characters blanked.
QString cellText(std::string_view cell);

struct CellNumber {
    double value = 0;
    char decimalMark = 0; ///< 0 if it has none
    int decimals = 0;
    bool mayBeThousands = false;  ///< "1,234"
    std::optional<TimeUnit> unit; ///< "16.7 ms"
};

/// A finite number with either decimal mark, and perhaps grouped digits, an exponent and a unit.
std::optional<CellNumber> readCellNumber(std::string_view cell);

constexpr double nanosecondsIn(TimeUnit unit)
{
    return std::array{1e9, 1e6, 1e3, 1.0}[static_cast<std::size_t>(unit)];
}

/// The common case, quickly: digits with at most one `mark`. Exactly what from_chars would give, because
/// both operands of the one division are exact.
inline std::optional<double> readPlainNumber(std::string_view cell, char mark)
{
    static constexpr std::array powers{1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                       1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    if (cell.empty() || cell.size() > powers.size() || cell.back() == mark)
        return std::nullopt;
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t index = 0; index < cell.size(); ++index) {
        if (cell[index] >= '0' && cell[index] <= '9')
            digits = digits * 10 + (cell[index] - '0');
        else if (cell[index] == mark && decimals == 0)
            decimals = cell.size() - index - 1;
        else
            return std::nullopt;
    }
    if (digits > std::int64_t{1} << 53)
        return std::nullopt;
    return static_cast<double>(digits) / powers[decimals];
}

} // namespace loopscope
