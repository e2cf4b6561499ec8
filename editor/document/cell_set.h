#pragma once

#include "editor/document/plan.h"

#include <span>

namespace loopscope {

/// Some cells, as runs in reading order.
class CellSet {
public:
    struct Run {
        int y = 0;
        int left = 0;
        int end = 0; ///< one past its last cell

        auto operator<=>(const Run&) const = default;
    };

    CellSet() = default;
    /// The runs may overlap, and come in any order.
    explicit CellSet(std::vector<Run> runs);

    static CellSet filled(const QRect& area);
    static CellSet outline(const QRect& area);
    static CellSet line(QPoint from, QPoint to);
    /// The cells like `start` that it reaches through edges, within `area`. Missing cells count as `empty`.
    static CellSet connected(const Plan& plan, QPoint start, const QRect& area, char32_t empty);

    bool isEmpty() const { return m_runs.empty(); }
    bool contains(QPoint cell) const;
    QRect bounds() const { return m_bounds; }
    std::span<const Run> runs() const { return m_runs; }
    std::span<const Run> runsInRows(int top, int bottom) const;

    CellSet united(const CellSet& other) const;
    CellSet intersected(const CellSet& other) const;
    CellSet clipped(const QRect& area) const;
    CellSet translated(QPoint offset) const;

private:
    std::vector<Run> m_runs;
    QRect m_bounds;
};

/// What an edit, such as a move, does to the selection.
struct SelectionChange {
    CellSet before;
    CellSet after;
};

/// The cells of a straight line, each touching the one before.
std::vector<QPoint> cellsAlong(QPoint from, QPoint to);

/// The rectangle with these two cells in opposite corners.
QRect areaBetween(QPoint a, QPoint b);

} // namespace loopscope
