#pragma once

#include "app/captures/time_unit.h"

#include <vector>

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

/// A cell as text to show, with control characters blanked and doubled quotes made single.
QString cellText(std::string_view cell);
/// The same for a message: in quotes, and cut short if long.
QString quotedCell(std::string_view cell);

/// What a game printed, without its colour codes and control characters, and cut short if long.
std::string wordsToShow(std::string_view line);

struct CellNumber {
    double value = 0;
    char decimalMark = 0; ///< 0 if it has none
    int decimals = 0;
    bool mayBeThousands = false;  ///< "1,234"
    std::optional<TimeUnit> unit; ///< "16.7 ms"
};

/// A finite number with either decimal mark, and perhaps grouped digits, an exponent and a unit.
std::optional<CellNumber> readCellNumber(std::string_view cell);
/// Also empty if the row has no such column.
std::optional<CellNumber> numberInRow(const Cells& row, int column);

} // namespace loopscope
