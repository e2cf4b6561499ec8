#pragma once

#include "core/game/level.h"
#include "core/solve/stops.h"

#include <unordered_map>
#include <utility>

namespace loopscope {

/// The level as the player's box meets it, at one step length.
///
/// A sideways move is made whole or not at all, so the player's x is always its start plus a whole number of
/// strides: a *stop*. Rounding moves it a hair either way, so a stop on a cell's edge counts as being on both
/// sides. A *band* is a half-cell range of y in which the box touches the same rows.
class Lattice {
public:
    /// False if the strides are too short or too long to be numbered.
    static bool suits(const Level& level, double dt);

    Lattice(const Level& level, double dt);

    /// Bands run from -1, which is all above the grid, to lastBand(), which is all below it.
    int bandOf(double y) const;
    int lastBand() const { return 2 * m_level.height(); }
    double topOf(int band) const;
    double bottomOf(int band) const;
    static int firstRow(int band) { return band >> 1; }
    static int lastRow(int band) { return (band + 3) >> 1; }

    /// The player starts at stop 0.
    double xOf(int stop) const { return m_startX + stop * m_stride; }
    /// The stops whose x may lie in this range.
    StopRange stopsWithin(double left, double right) const;
    double slack() const { return m_slack; }

    /// Where the box may touch no wall.
    const Stops& open(int band) { return masksOf(band).open; }
    /// Where the box may touch neither wall nor lava.
    const Stops& safe(int band) { return masksOf(band).safe; }
    /// Where a box that is safe in band `from` may be stopped by a wall in band `to`.
    const Stops& blocked(int from, int to);

    std::size_t bytesUsed() const { return m_bytes; }
    /// How many cells have been looked at since the last call.
    std::int64_t takeWork() { return std::exchange(m_work, 0); }

private:
    struct BandMasks {
        bool isBuilt = false;
        Stops open;
        Stops safe;
    };

    const BandMasks& masksOf(int band);
    std::vector<Kinds> columnsOf(int band);
    template <typename Test>
    Stops stopsWhere(Test test);

    const Level& m_level;
    double m_startX;
    double m_stride;
    double m_slack;
    std::vector<BandMasks> m_bands;
    std::unordered_map<int, Stops> m_blocked;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;
};

} // namespace loopscope
