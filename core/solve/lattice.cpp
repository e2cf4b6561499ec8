#include "core/solve/lattice.h"

#include "core/solve/targets.h"

#include <cmath>
#include <limits>

namespace loopscope {
namespace {

bool anyColumnHas(const std::vector<Kinds>& columns, int left, int right, Kind kind)
{
    return std::any_of(columns.begin() + left, columns.begin() + right + 1,
                       [kind](Kinds kinds) { return kinds.has(kind); });
}

bool areColumnsSafe(const std::vector<Kinds>& columns, int left, int right)
{
    return !anyColumnHas(columns, left, right, Kind::Wall) && !anyColumnHas(columns, left, right, Kind::Lava);
}

} // namespace

bool Lattice::suits(const Level& level, double dt)
{
    const auto isBarelyOverWhole = [](double side) {
        return side > std::floor(side) && side < std::floor(side) + 1e-6;
    };
    const double stride = level.rules().runSpeed * dt;
    return std::isfinite(stride) && stride > 0 && level.width() / stride < 1e8 &&
           !isBarelyOverWhole(level.playerSize().x) && !isBarelyOverWhole(level.playerSize().y);
}

Lattice::Lattice(const Level& level, double dt)
    : m_level(level),
      m_body(bodyCells(level)),
      m_topRow(-m_body.y - 1),
      m_startX(level.playerCell().x),
      m_stride(level.rules().runSpeed * dt),
      // Each stride away from the start may round once, and a stride there and back leaves no more than that.
      // The slack is many times the sum of those errors.
      m_slack(1e-7 + 1e-14 * level.width() * level.width() / m_stride),
      m_bands(static_cast<std::size_t>(lastBand()) + 1)
{
}

int Lattice::bandOf(double y) const
{
    if (y < m_topRow)
        return 0;
    if (y >= m_level.height())
        return lastBand();
    // The same sum as the game's, so that it rounds the same way.
    const int row = static_cast<int>(std::floor(y));
    return 2 * (row - m_topRow) + (y + m_level.playerSize().y > row + m_body.y ? 1 : 0);
}

double Lattice::topOf(int band) const
{
    return band == 0 ? -std::numeric_limits<double>::infinity()
                     : firstRow(band) + band % 2 * (m_body.y - m_level.playerSize().y);
}

double Lattice::bottomOf(int band) const
{
    return band == lastBand() ? std::numeric_limits<double>::infinity() : topOf(band + 1);
}

StopRange Lattice::stopsWithin(double left, double right) const
{
    return {static_cast<int>(std::clamp(std::ceil((left - m_slack - m_startX) / m_stride), -1e9, 1e9)),
            static_cast<int>(std::clamp(std::floor((right + m_slack - m_startX) / m_stride), -1e9, 1e9))};
}

std::vector<Kinds> Lattice::columnsOf(int firstRow, int lastRow)
{
    std::vector<Kinds> columns(m_level.width());
    for (int y = firstRow; y <= lastRow; ++y) {
        for (int x = 0; x < m_level.width(); ++x)
            columns[x].add(m_level.at(x, y));
        m_work += 1 + m_level.width() / 2;
    }
    return columns;
}

/// The box lies across its fewest columns or one more; `test` is given the left one and the right one.
template <typename Test>
Stops Lattice::stopsWhere(Test test)
{
    const double play = m_body.x - m_level.playerSize().x;
    Stops stops;
    for (int x = 0; x + m_body.x <= m_level.width(); ++x) {
        if (test(x, x + m_body.x - 1))
            stop_sets::append(stops, stopsWithin(x, x + play));
        if (x + m_body.x < m_level.width() && test(x, x + m_body.x))
            stop_sets::append(stops, stopsWithin(x + play, x + 1));
    }
    m_work += m_level.width();
    m_bytes += 64 + stops.capacity() * sizeof(StopRange);
    return stops;
}

const Lattice::Masks& Lattice::masksOf(int band)
{
    Masks& masks = m_bands[band];
    if (masks.isBuilt)
        return masks;
    const auto columns = columnsOf(firstRow(band), lastRow(band));
    const auto safeWhere = [&](const auto& test) {
        return stopsWhere(
            [&](int left, int right) { return areColumnsSafe(columns, left, right) && test(left, right); });
    };
    masks.open =
        stopsWhere([&](int left, int right) { return !anyColumnHas(columns, left, right, Kind::Wall); });
    masks.safe = safeWhere([](int, int) { return true; });
    if (m_level.has(Kind::Spring)) {
        masks.onSpring =
            safeWhere([&](int left, int right) { return anyColumnHas(columns, left, right, Kind::Spring); });
        masks.offSpring =
            safeWhere([&](int left, int right) { return !anyColumnHas(columns, left, right, Kind::Spring); });
    }
    if (hasFinish(m_level)) {
        masks.atFinish = safeWhere([&](int left, int right) {
            return m_level.mechanics().goal == Goal::RightEdge
                       ? right == m_level.width() - 1
                       : anyColumnHas(columns, left, right, Kind::Exit);
        });
    }
    masks.isBuilt = true;
    return masks;
}

const Lattice::Crossing& Lattice::crossing(int from, int to)
{
    const auto [entry, isNew] = m_crossings.try_emplace(from * (lastBand() + 1) + to);
    if (!isNew)
        return entry->second;
    // Both bands are tested with the same columns. Tested apart, a stop on a wall's edge would be clear
    // of the wall and stopped by it at once, and the player could climb any wall.
    const auto here = columnsOf(firstRow(from), lastRow(from));
    const auto there = columnsOf(firstRow(to), lastRow(to));
    const auto passed =
        columnsOf(lastRow(from) + 1, m_level.has(Kind::Platform) ? lastRow(to) : lastRow(from));
    entry->second.blocked = stopsWhere([&](int left, int right) {
        return areColumnsSafe(here, left, right) && (anyColumnHas(there, left, right, Kind::Wall) ||
                                                     anyColumnHas(passed, left, right, Kind::Platform));
    });
    // Only the move's end is tested, as in the game, so a fast one passes through thin walls and lava.
    entry->second.made = stopsWhere([&](int left, int right) {
        return areColumnsSafe(there, left, right) && !anyColumnHas(passed, left, right, Kind::Platform);
    });
    return entry->second;
}

} // namespace loopscope
