#include "app/captures/column_style.h"

#include <algorithm>

namespace loopscope {

ColumnStyle::ColumnStyle(std::span<const Cells> rows, int column, TimeUnit unit)
{
    int commasOverPoints = 0;
    std::optional<int> decimals;
    bool even = true;
    for (const Cells& row : rows) {
        const auto number = numberInRow(row, column);
        if (!number)
            continue;
        commasOverPoints += (number->decimalMark == ',' ? 1 : 0) - (number->decimalMark == '.' ? 1 : 0);
        m_leastRowWidth = m_leastRowWidth == 0 ? row.size() : std::min(m_leastRowWidth, row.size());
        even = even && number->decimals == decimals.value_or(number->decimals);
        decimals = number->decimals;
        m_evenNumbers.emplace_back(row[column]);
    }
    if (!even || m_evenNumbers.size() < 10)
        m_evenNumbers.clear();
    m_mark = commasOverPoints > 0 ? ',' : commasOverPoints < 0 ? '.' : '\0';
    // Microseconds run into the thousands.
    m_commasMayGroup = m_mark == ',' && nanosecondsIn(unit) < nanosecondsIn(TimeUnit::Millisecond);
    m_plainMark = m_commasMayGroup ? '\n' : m_mark == ',' ? ',' : '.';
}

bool ColumnStyle::isAmbiguous(const CellNumber& number) const
{
    return number.mayBeThousands && m_mark != 0 && (number.decimalMark != m_mark || m_commasMayGroup);
}

bool ColumnStyle::showsCut(std::string_view cell, bool rise) const
{
    if (cell.ends_with('.') || cell.ends_with(','))
        return true;
    const auto number = readCellNumber(cell);
    if (!number || m_evenNumbers.empty() ||
        number->decimals >= readCellNumber(m_evenNumbers.front())->decimals)
        return false;
    return rise || std::ranges::any_of(m_evenNumbers,
                                       [&](const std::string& whole) { return whole.starts_with(cell); });
}

} // namespace loopscope
