#pragma once

#include "app/captures/table_cells.h"

#include <span>
#include <string>

namespace loopscope {

/// How a table writes the numbers in one column, as far as its first rows show.
class ColumnStyle {
public:
    ColumnStyle() = default;
    ColumnStyle(std::span<const Cells> rows, int column, TimeUnit unit);

    /// The decimal mark that needs no second look. One that no cell holds, if all need one.
    char plainMark() const { return m_plainMark; }
    /// Whether the number's mark may as well group thousands as start its decimals.
    bool isAmbiguous(const CellNumber& number) const;
    /// The cells in the shortest row that has a number; 0 if none has.
    std::size_t leastRowWidth() const { return m_leastRowWidth; }
    /// Whether a file's last cell shows that it was cut. Numbers that `rise` are each unlike any before.
    bool showsCut(std::string_view cell, bool rise) const;

private:
    char m_mark = 0; ///< 0 while unknown
    char m_plainMark = '.';
    bool m_commasMayGroup = false;
    std::size_t m_leastRowWidth = 0;
    std::vector<std::string> m_evenNumbers; ///< the rows' numbers, if all have equally many decimals
};

} // namespace loopscope
