#pragma once

#include <loopscope/stepper.h>

#include <cstdint>

namespace loopscope {

/// All about one frame of one lane, exactly. The doubles are seconds.
struct FrameRecord {
    std::int64_t number = 0; ///< from 1; 0 is the baseline
    Nanoseconds time{};
    FrameSteps stepping;
    double simulated = 0;      ///< the sum of all steps' lengths so far
    double shown = 0;          ///< the game time of the picture
    double animationError = 0; ///< the change in shown time less the change in display time, with its sign
};

} // namespace loopscope
