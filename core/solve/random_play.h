#pragma once

#include "core/game/state.h"
#include "core/solve/key_table.h"
#include "core/solve/route.h"

#include <deque>
#include <random>

namespace loopscope {

/// Plays random keys, each time from a place that it has seldom started from. It knows nothing of where the
/// targets are, so it is not misled. The idea is that of Go-Explore, by Ecoffet and others.
class RandomPlay {
public:
    RandomPlay(const Level& level, double rate);

    /// Goes on from the last call.
    std::optional<Route> run(WorkBudget& budget);

private:
    struct Hold {
        std::uint32_t before = 0; ///< the hold that it follows; 0 is the start
        int steps = 0;
        Keys keys;
    };
    struct Place {
        State state;
        std::uint32_t hold = 0;
        int starts = 0;
    };

    std::size_t below(std::size_t limit) { return m_random() % limit; }
    Place& choosePlace();
    bool notePlace(const State& state);
    Route routeSoFar() const;

    const Level& m_level;
    double m_rate;
    std::mt19937_64 m_random{1}; // NOLINT(bugprone-random-generator-seed): a check must repeat
    std::deque<Hold> m_holds{{}};
    std::deque<Place> m_places;
    KeyTable m_numbers;
};

} // namespace loopscope
