#pragma once

#include "core/game/step.h"
#include "core/run/key_script.h"
#include "core/time/units.h"

#include <cmath>

namespace loopscope::test {

/// The game under the fixed loop, written apart from the checker's own replay.
inline State replayed(const Level& level, const KeyScript& script, double rate, double seconds)
{
    State state(level);
    const double dt = 1.0 / rate;
    for (std::int64_t index = 0; index < std::llround(seconds * rate); ++index)
        step(level, state, dt, script.at(fromSeconds(static_cast<double>(index) * dt)));
    return state;
}

} // namespace loopscope::test
