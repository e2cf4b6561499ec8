#pragma once

#include "core/game/geometry.h"

#include <algorithm>
#include <vector>

namespace loopscope {

/// A set of a level's cells. Cells outside the grid are never in it.
class Area {
public:
    Area() = default;
    Area(int width, int height)
        : m_width(width), m_height(height), m_cells(static_cast<std::size_t>(width) * height)
    {
    }

    int width() const { return m_width; }
    int height() const { return m_height; }

    bool contains(Cell cell) const { return isInside(cell) && m_cells[indexOf(cell)]; }

    void add(Cell cell)
    {
        if (isInside(cell))
            m_cells[indexOf(cell)] = true;
    }

    /// Every cell that the box touches.
    void add(const Box& box)
    {
        const Vec end = box.position + box.size;
        const auto first = [](double from, int size) {
            return static_cast<int>(std::clamp<double>(from, 0, size));
        };
        for (int y = first(box.position.y, m_height); y < end.y && y < m_height; ++y) {
            for (int x = first(box.position.x, m_width); x < end.x && x < m_width; ++x)
                m_cells[indexOf({x, y})] = true;
        }
    }

    bool operator==(const Area&) const = default;

private:
    bool isInside(Cell cell) const
    {
        return cell.x >= 0 && cell.y >= 0 && cell.x < m_width && cell.y < m_height;
    }
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.y) * m_width + cell.x; }

    int m_width = 0;
    int m_height = 0;
    std::vector<bool> m_cells;
};

} // namespace loopscope
