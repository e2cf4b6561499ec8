#include "core/solve/lattice.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace loopscope {

bool Lattice::suits(const Level& level, double dt)
{
    const double stride = level.rules().runSpeed * dt;
    return std::isfinite(stride) && stride > 0 && level.width() / stride < 1e8;
}

Lattice::Lattice(const Level& level, double dt)
    : m_level(level),
      m_startX(level.playerCell().x),
      m_stride(level.rules().runSpeed * dt),
      // Each stride away from the start may round once, and a stride there and back leaves no more than that.
      // This is many times the sum.
      m_slack(1e-7 + 1e-14 * level.width() * level.width() / m_stride),
      m_bands(static_cast<std::size_t>(lastBand()) + 2)
{
}

int Lattice::bandOf(double y) const
{
    if (y < 0)
        return -1;
    if (y >= m_level.height())
        return lastBand();
    // The same sum as the game's, so that it rounds the same way.
    const int row = static_cast<int>(y);
    return 2 * row + (y + playerSize.y > row + 2 ? 1 : 0);
}

double Lattice::topOf(int band) const
{
    return band < 0 ? -std::numeric_limits<double>::infinity() : band * 0.5;
}

double Lattice::bottomOf(int band) const
{
    return band == lastBand() ? std::numeric_limits<double>::infinity() : (band + 1) * 0.5;
}

StopRange Lattice::stopsWithin(double left, double right) const
{
    return {static_cast<int>(std::clamp(std::ceil((left - m_slack - m_startX) / m_stride), -1e9, 1e9)),
            static_cast<int>(std::clamp(std::floor((right + m_slack - m_startX) / m_stride), -1e9, 1e9))};
}

std::vector<Kinds> Lattice::columnsOf(int band)
{
    std::vector<Kinds> columns(m_level.width());
    for (int y = firstRow(band); y <= lastRow(band); ++y) {
        for (int x = 0; x < m_level.width(); ++x)
            columns[x].add(m_level.at(x, y));
    }
    m_work += m_level.width();
    return columns;
}

/// The box lies in one column or across two; `test` is given the left one and the right one.
template <typename Test>
Stops Lattice::stopsWhere(Test test)
{
    const double play = 1 - playerSize.x;
    Stops stops;
    for (int x = 0; x < m_level.width(); ++x) {
        if (test(x, x))
            stop_sets::append(stops, stopsWithin(x, x + play));
        if (x + 1 < m_level.width() && test(x, x + 1))
            stop_sets::append(stops, stopsWithin(x + play, x + 1));
    }
    m_work += m_level.width();
    m_bytes += 64 + stops.capacity() * sizeof(StopRange);
    return stops;
}

const Lattice::BandMasks& Lattice::masksOf(int band)
{
    BandMasks& masks = m_bands[band + 1];
    if (masks.isBuilt)
        return masks;
    const auto columns = columnsOf(band);
    const auto lacks = [&](Kind kind, int left, int right) {
        return !columns[left].has(kind) && !columns[right].has(kind);
    };
    masks.open = stopsWhere([&](int left, int right) { return lacks(Kind::Wall, left, right); });
    masks.safe = stopsWhere([&](int left, int right) {
        return lacks(Kind::Wall, left, right) && lacks(Kind::Lava, left, right);
    });
    masks.isBuilt = true;
    return masks;
}

const Stops& Lattice::blocked(int from, int to)
{
    const auto [entry, isNew] = m_blocked.try_emplace((from + 1) * (lastBand() + 2) + to + 1);
    if (isNew) {
        // Both bands are tested with the same columns. Tested apart, a stop on a wall's edge would be clear
        // of the wall and stopped by it at once, and the player could climb any wall.
        const auto here = columnsOf(from);
        const auto there = columnsOf(to);
        const auto isSafe = [&](int x) { return !here[x].has(Kind::Wall) && !here[x].has(Kind::Lava); };
        entry->second = stopsWhere([&](int left, int right) {
            return isSafe(left) && isSafe(right) &&
                   (there[left].has(Kind::Wall) || there[right].has(Kind::Wall));
        });
    }
    return entry->second;
}

} // namespace loopscope
