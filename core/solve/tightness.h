#pragma once

#include "core/solve/check.h"
#include "core/solve/jump_gauge.h"

#include <map>

namespace loopscope {

struct Jump {
    JumpWindow window;
    double ms = 0;
    /// The steps of the route that leave the ground and that end the flight, counted from 0.
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 0;
    Cell cell;  ///< the player's, at the take-off
    Box ground; ///< with no height: what is under the middle of the player at the window's take-offs
};

/// How precisely a level must be played. docs/checking.md defines the window of a jump.
struct Tightness {
    static constexpr double mostMs = 1000;

    /// The most forgiving route that was found. It has been replayed to a win.
    std::shared_ptr<const KeyScript> route;
    double seconds = 0;
    std::vector<Jump> jumps;
    bool wasCutShort = false; ///< the search for a more forgiving route was stopped

    /// Null if the route has no jump.
    const Jump* tightest() const;
};

/// The rate at which a level's tightest jump has under half the time that it has at another, if there is one.
/// A null jump is a route that has none. Windows that differ by no more than a step do not count. Nor does
/// one that a moving actor narrows, since that depends more on which route was found than on the rate.
std::optional<double> muchTighterRate(const std::map<double, const Jump*>& byRate);

/// Measures the jumps of `route`, which wins at the options' rate, and looks for a route whose tightest jump
/// is wider. Empty if it is stopped before it has measured the first. If it ends by itself, its result
/// repeats.
std::optional<Tightness> measureTightness(const Level& level, const std::shared_ptr<const KeyScript>& route,
                                          const CheckOptions& options);

} // namespace loopscope
