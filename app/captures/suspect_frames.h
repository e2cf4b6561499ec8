#pragma once

#include "app/captures/time_unit.h"

#include <loopscope/time.h>

#include <vector>

// Signs that numbers which read well are not the frame times of a game's loop.

namespace loopscope {

struct UnitDoubt {
    QString warning;                    ///< empty if there is no doubt
    std::optional<TimeUnit> likelyUnit; ///< none for what look like timestamps
};

/// Whether `deltas`, which were read in `unit`, make more sense in another, or as timestamps.
UnitDoubt doubtAboutUnit(const std::vector<Nanoseconds>& deltas, TimeUnit unit, bool namesFlags);

/// Frame generation shows as presents that follow a real frame almost at once, again and again.
bool hasPairedPresents(const std::vector<Nanoseconds>& deltas);

} // namespace loopscope
