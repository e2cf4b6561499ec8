#pragma once

#include "core/game/state.h"

namespace loopscope {

/// A stretch of ground: floor cells side by side, with room for the player above each. A spring ends it.
struct Stretch {
    int row = 0;
    int first = 0;
    int last = -1; ///< included

    bool exists() const { return first <= last; }
    bool operator==(const Stretch&) const = default;
};

/// The one under a player whose fall has just been stopped.
Stretch stretchUnder(const Level& level, const Player& player);

/// What a jump is for. Another take-off is as good if its flight does the same.
struct Errand {
    Stretch from;
    Stretch to; ///< none if it wins instead
    /// Those that it takes, less any that could as well be had by walking on either stretch.
    std::vector<std::size_t> coins;
    bool usesSpring = false;
    /// For a hop along one stretch: the movers that it gets past, and which way.
    std::vector<std::size_t> passed;
    int passingDirection = 0;

    /// `after` is the state in which the flight lands or wins.
    static Errand between(const Level& level, Stretch from, const State& before, const State& after,
                          bool usesSpring);

    /// Equal for errands that are the same but for the movers.
    std::uint64_t key() const;
};

/// 1 if the player is to the right of that mover, and otherwise -1.
int sideOf(const Level& level, const State& state, std::size_t mover);

} // namespace loopscope
