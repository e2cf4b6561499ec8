#include "editor/document/cell_set.h"

#include <algorithm>

namespace loopscope {

CellSet::CellSet(std::vector<Run> runs)
{
    if (!std::ranges::is_sorted(runs))
        std::ranges::sort(runs);
    for (const Run& run : runs) {
        if (run.end <= run.left)
            continue;
        m_bounds |= QRect(run.left, run.y, run.end - run.left, 1);
        if (!m_runs.empty() && m_runs.back().y == run.y && m_runs.back().end >= run.left)
            m_runs.back().end = std::max(m_runs.back().end, run.end);
        else
            m_runs.push_back(run);
    }
}

CellSet CellSet::filled(const QRect& area)
{
    std::vector<Run> runs;
    for (int y = area.top(); y <= area.bottom(); ++y)
        runs.push_back({y, area.left(), area.right() + 1});
    return CellSet(std::move(runs));
}

CellSet CellSet::outline(const QRect& area)
{
    std::vector<Run> runs;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const bool isEdge = y == area.top() || y == area.bottom();
        runs.push_back({y, area.left(), (isEdge ? area.right() : area.left()) + 1});
        runs.push_back({y, area.right(), area.right() + 1});
    }
    return CellSet(std::move(runs));
}

CellSet CellSet::line(QPoint from, QPoint to)
{
    std::vector<Run> runs;
    for (const QPoint cell : cellsAlong(from, to))
        runs.push_back({cell.y(), cell.x(), cell.x() + 1});
    return CellSet(std::move(runs));
}

CellSet CellSet::connected(const Plan& plan, QPoint start, const QRect& area, char32_t empty)
{
    if (!area.contains(start))
        return {};
    const char32_t wanted = plan.at(start) == noCell ? empty : plan.at(start);
    // A byte a cell, set while the cell is like the first and not yet taken. Rows are filled in when reached.
    std::vector<std::vector<char>> open(area.height());
    std::vector<std::vector<Run>> found(area.height());
    const auto openRow = [&](int y) -> std::vector<char>& {
        std::vector<char>& cells = open[y - area.top()];
        if (cells.empty()) {
            const Row& row = plan.rows[y];
            cells.assign(area.right() + 1, static_cast<char>(wanted == empty));
            std::transform(row.begin(), row.begin() + std::min<qsizetype>(row.size(), std::ssize(cells)),
                           cells.begin(), [wanted](char32_t character) { return character == wanted; });
            std::fill_n(cells.begin(), area.left(), 0);
        }
        return cells;
    };
    for (std::vector<Run> pending{{start.y(), start.x(), start.x() + 1}}; !pending.empty();) {
        const Run next = pending.back();
        pending.pop_back();
        if (next.y < area.top() || next.y > area.bottom())
            continue;
        std::vector<char>& cells = openRow(next.y);
        const auto stop = cells.begin() + next.end;
        for (auto seed = cells.begin() + next.left;
             seed < stop && (seed = std::find(seed, stop, 1)) != stop;) {
            const auto first = std::find(std::make_reverse_iterator(seed), cells.rend(), 0).base();
            seed = std::find(seed, cells.end(), 0);
            std::fill(first, seed, 0);
            const Run run{next.y, static_cast<int>(first - cells.begin()),
                          static_cast<int>(seed - cells.begin())};
            found[run.y - area.top()].push_back(run);
            pending.push_back({run.y - 1, run.left, run.end});
            pending.push_back({run.y + 1, run.left, run.end});
        }
    }
    std::vector<Run> runs;
    for (std::vector<Run>& row : found) {
        std::ranges::sort(row);
        runs.insert(runs.end(), row.begin(), row.end());
    }
    return CellSet(std::move(runs));
}

bool CellSet::contains(QPoint cell) const
{
    const auto after =
        std::ranges::upper_bound(m_runs, Run{cell.y(), cell.x(), std::numeric_limits<int>::max()});
    return after != m_runs.begin() && after[-1].y == cell.y() && after[-1].end > cell.x();
}

std::span<const CellSet::Run> CellSet::runsInRows(int top, int bottom) const
{
    const auto first = std::ranges::lower_bound(m_runs, top, {}, &Run::y);
    return {first, std::ranges::upper_bound(first, m_runs.end(), bottom, {}, &Run::y)};
}

CellSet CellSet::united(const CellSet& other) const
{
    std::vector<Run> runs;
    std::ranges::merge(m_runs, other.m_runs, std::back_inserter(runs));
    return CellSet(std::move(runs));
}

CellSet CellSet::intersected(const CellSet& other) const
{
    std::vector<Run> runs;
    auto theirs = other.m_runs.begin();
    for (auto ours = m_runs.cbegin(); ours != m_runs.end() && theirs != other.m_runs.end();) {
        if (ours->y == theirs->y)
            runs.push_back({ours->y, std::max(ours->left, theirs->left), std::min(ours->end, theirs->end)});
        ++(std::pair(ours->y, ours->end) < std::pair(theirs->y, theirs->end) ? ours : theirs);
    }
    return CellSet(std::move(runs));
}

CellSet CellSet::clipped(const QRect& area) const
{
    std::vector<Run> runs;
    for (const Run& run : runsInRows(area.top(), area.bottom()))
        runs.push_back({run.y, std::max(run.left, area.left()), std::min(run.end, area.right() + 1)});
    return CellSet(std::move(runs));
}

CellSet CellSet::translated(QPoint offset) const
{
    CellSet moved = *this;
    for (Run& run : moved.m_runs)
        run = {run.y + offset.y(), run.left + offset.x(), run.end + offset.x()};
    moved.m_bounds.translate(offset);
    return moved;
}

std::vector<QPoint> cellsAlong(QPoint from, QPoint to)
{
    const int steps = std::max(std::abs(to.x() - from.x()), std::abs(to.y() - from.y()));
    std::vector<QPoint> cells{from};
    for (int step = 1; step <= steps; ++step)
        cells.push_back(from + (QPointF(to - from) * step / steps).toPoint());
    return cells;
}

QRect areaBetween(QPoint a, QPoint b)
{
    return QRect(a, a) | QRect(b, b);
}

} // namespace loopscope
