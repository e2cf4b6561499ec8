#pragma once

#include "core/game/step.h"
#include "core/solve/guide.h"
#include "core/solve/route.h"

namespace loopscope {

/// Follows the jumps of a search, and may forbid some.
class JumpWatch {
public:
    virtual ~JumpWatch() = default;

    /// After each step. `takeOff` is the watch's own note of the flight, which the search keeps with each
    /// state. It is 0 at first.
    virtual bool allows(std::uint32_t& takeOff, const State& state, Footing footing) = 0;
};

/// How one attempt searches. Lengths are in cells.
struct SearchStyle {
    int hold = 4;            ///< steps for which keys are held
    double grainX = 1.0 / 3; ///< states nearer than a grain are merged
    double grainY = 1.0 / 3;
    double timeCost = 0.5;     ///< the cost of the time to run a cell; a cell still to go costs 1
    double revisitCost = 0.5;  ///< what each earlier state in the same cell costs
    double moverRange = 5;     ///< movers further away than this do not tell states apart
    int statesPerTurn = 2000;  ///< states to try before an earlier choice of coins gets another turn
    std::uint64_t shuffle = 0; ///< if not 0, seeds a little disorder
    std::vector<bool> urgent;  ///< coins to fetch before the others; may be empty
    Route opening;             ///< played before the search begins
    std::size_t memoryBytes = std::size_t{64} << 20;
    JumpWatch* jumpWatch = nullptr;
};

/// What all the attempts so far have achieved.
struct SearchProgress {
    explicit SearchProgress(const Level& level);

    Area touched;
    std::vector<bool> everTaken;
    /// The last attempt's route to the place on the ground where it had most coins, and the coins left there.
    Route checkpoint;
    std::vector<std::size_t> leftAtCheckpoint;
};

/// A series of searches, each learning from the one before: coarse ones cross a level quickly, and fine ones
/// go on from where those got stuck.
class RouteFinder {
public:
    RouteFinder(const Level& level, double rate, std::size_t memoryBytes, WorkCounter& counter);

    /// The next search of the series, and its route tidied. `reach` guides it, and may be null.
    std::optional<Route> attempt(const Reach* reach);

    /// From now on, routes begin with `opening`, have only jumps that `watch` allows, and are not tidied.
    /// Each `variant` searches a little differently.
    void confine(JumpWatch& watch, Route opening, int variant);
    /// Whether the last attempt ended because it had nothing left to try.
    bool hasRunDry() const { return m_hasRunDry; }

    const SearchProgress& progress() const { return m_progress; }

private:
    SearchStyle nextStyle() const;
    Route polished(Route route, const Guide& guide, SearchStyle style);

    const Level& m_level;
    double m_rate;
    std::size_t m_memoryBytes;
    WorkCounter& m_counter;
    SearchProgress m_progress;
    std::size_t m_preset = 0;
    std::size_t m_attempts = 0;
    bool m_hasRunDry = false;
    JumpWatch* m_watch = nullptr;
    Route m_opening;
    std::size_t m_variant = 0;
};

} // namespace loopscope
