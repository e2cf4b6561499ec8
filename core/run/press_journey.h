#pragma once

#include "core/run/run.h"

namespace loopscope {

/// One key press on its way to the screen, in one lane. Frames are numbered from 1, and 0 is not yet.
struct PressJourney {
    std::int64_t seenIn = 0;
    std::int64_t usedIn = 0; ///< by that frame's first step
    std::int64_t shownIn = 0;
    double latency = 0;  ///< in seconds, from the reading of the keys to the screen
    bool isLost = false; ///< the key was let go before any step had run
};

struct KeyPress {
    Moment moment;
    Keys pressed; ///< those that went down
    std::optional<Moment> released;
};

/// The player's latest that a frame up to `moment` has seen.
std::optional<KeyPress> latestPress(const Run& run, Moment moment);

/// Follows a press that came just after `moment`.
PressJourney followPress(const Run& run, int lane, const KeyPress& press);

} // namespace loopscope
