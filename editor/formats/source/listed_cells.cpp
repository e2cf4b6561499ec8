#include "editor/formats/source/listed_cells.h"

#include "core/limits.h"
#include "editor/document/number_cells.h"

#include <charconv>

namespace loopscope {

bool isCellNumber(std::string_view text)
{
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && number >= lowestCellNumber &&
           number <= highestCellNumber &&
           (text.size() == 1 || (!text.starts_with('0') && !text.starts_with("-0")));
}

void ListedCells::addNumber(std::string_view text, Span element)
{
    m_hasOnlyCells = m_hasOnlyCells && isCellNumber(element.in(text));
    add(text, element, {.cells = Spelling::Numbers});
}

void ListedCells::addString(std::string_view text, Span element, const RowPlace& content)
{
    m_hasOnlyCells = m_hasOnlyCells && element.size() == content.span.size() + 2 &&
                     content.spelling.quote != 0 && content.spelling.quote != '`' &&
                     content.spelling.readAll(content.span.in(text), 2).size() == 1;
    Spelling spelling = content.spelling;
    spelling.cells = Spelling::Quoted;
    add(text, element, spelling);
}

void ListedCells::add(std::string_view text, Span element, Spelling spelling)
{
    if (m_cells == 0)
        m_whole = {element, spelling};
    m_hasOnlyCells = m_hasOnlyCells && spelling.cells == m_whole.spelling.cells;
    if (!m_hasOnlyCells)
        return;
    const std::string_view gap = m_cells == 0 ? "\n" : Span{m_whole.span.end, element.begin}.in(text);
    const bool hasComment = gap.find_first_not_of(", \t\r\n") != std::string_view::npos;
    m_hasComments = m_hasComments || hasComment;
    const bool startsLine = gap.find('\n') != std::string_view::npos;
    if (startsLine && m_lines.size() == 1)
        m_cellsInFirstLine = m_cells;
    if (startsLine)
        m_isGrid = m_isGrid && m_cells == std::ssize(m_lines) * m_cellsInFirstLine &&
                   m_lines.size() <= limits::levelSide;
    else
        m_isGrid = m_isGrid && !hasComment;
    if (startsLine && m_isGrid)
        m_lines.push_back({element, spelling});
    m_lines.back().span.end = m_whole.span.end = element.end;
    ++m_cells;
}

RowPlaces ListedCells::asGrid() const
{
    const bool isGrid = m_hasOnlyCells && m_isGrid && m_lines.size() >= 3 && m_cellsInFirstLine >= 3 &&
                        m_cells == std::ssize(m_lines) * m_cellsInFirstLine;
    return isGrid ? m_lines : RowPlaces();
}

std::optional<RowPlace> ListedCells::asRow(std::size_t begin) const
{
    if (!m_hasOnlyCells || m_hasComments || m_cells < 2)
        return std::nullopt;
    RowPlace row = m_whole;
    // A little blank space before the first number may be what lines it up with the others.
    if (row.span.begin - begin <= 2 && row.spelling.cells == Spelling::Numbers)
        row.span.begin = begin;
    return row;
}

} // namespace loopscope
