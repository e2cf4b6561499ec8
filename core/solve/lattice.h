#pragma once

#include "core/game/level.h"
#include "core/solve/stop_sets.h"

#include <unordered_map>
#include <utility>

namespace loopscope {

/// The level as the player's box meets it, at one step length.
///
/// A sideways move is made whole or not at all, so the player's x is always its start plus a whole number of
/// strides: a *stop*. Rounding moves it a hair either way, so a stop on a cell's edge counts as being on both
/// sides. A *band* is a range of y in which the box touches the same rows. Each row has two.
class Lattice {
public:
    /// False if the strides cannot be numbered, or if rounding decides how many cells the player covers.
    static bool suits(const Level& level, double dt);

    Lattice(const Level& level, double dt);

    /// Bands run from 0, which is all that is far above the grid, to lastBand(), which is all below it.
    int bandOf(double y) const;
    int lastBand() const { return 2 * (m_level.height() - m_topRow); }
    double topOf(int band) const;
    double bottomOf(int band) const;
    int firstRow(int band) const { return m_topRow + band / 2; }
    int lastRow(int band) const { return firstRow(band) + m_body.y - 1 + band % 2; }

    /// The player starts at stop 0.
    double xOf(int stop) const { return m_startX + stop * m_stride; }
    /// The stops whose x may lie in this range.
    StopRange stopsWithin(double left, double right) const;
    double slack() const { return m_slack; }

    /// Where the box may be so, in one band.
    struct Masks {
        bool isBuilt = false;
        Stops open; ///< touching no wall
        Stops safe; ///< nor lava
        Stops onSpring;
        Stops offSpring;
        Stops atFinish;
    };
    const Masks& masksOf(int band);

    /// Where a vertical move from one band to another may end so.
    struct Crossing {
        Stops blocked; ///< and is safe where it was
        Stops made;    ///< and is safe where it ends
    };
    const Crossing& crossing(int from, int to);

    std::size_t bytesUsed() const { return m_bytes; }
    /// How many cells have been looked at since the last call.
    std::int64_t takeWork() { return std::exchange(m_work, 0); }

private:
    std::vector<Kinds> columnsOf(int firstRow, int lastRow);
    template <typename Test>
    Stops stopsWhere(Test test);

    const Level& m_level;
    Cell m_body;
    int m_topRow;
    double m_startX;
    double m_stride;
    double m_slack;
    std::vector<Masks> m_bands;
    std::unordered_map<int, Crossing> m_crossings;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;
};

} // namespace loopscope
