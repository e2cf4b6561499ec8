#pragma once

#include "editor/formats/source/string_rows.h"

namespace loopscope {

/// Whether the text is a number that can be a cell: whole, decimal, and with no zero before it.
bool isCellNumber(std::string_view text);

/// Follows the elements of a list for as long as each is one cell: a number, or a string of one character.
class ListedCells {
public:
    void addNumber(std::string_view text, Span element);
    void addString(std::string_view text, Span element, const RowPlace& content);

    /// Its lines, if there are several and each has as many cells.
    RowPlaces asGrid() const;
    /// The whole list as one row. `begin` is just inside its bracket.
    std::optional<RowPlace> asRow(std::size_t begin) const;

private:
    void add(std::string_view text, Span element, Spelling spelling);

    bool m_hasOnlyCells = true;
    bool m_hasComments = false;
    bool m_isGrid = true;
    RowPlaces m_lines;
    RowPlace m_whole;
    int m_cells = 0;
    int m_cellsInFirstLine = 0;
};

} // namespace loopscope
