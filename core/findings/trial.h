#pragma once

#include "core/findings/deltas.h"

#include <loopscope/stepper.h>

#include <cstdint>

// Trying a loop on the frames, so that no finding suggests what would not help.
namespace loopscope {

struct Trial {
    double animationError = 0; ///< the mean, in seconds
    std::int64_t irregularFrames = 0;
    double dropped = 0;
};

/// Pictures appear at whole refreshes of `displayHz`, or at their frames' times if it is 0. Refreshes are
/// counted frame by frame, so that a stall of any length does not put the rest out of phase.
Trial tryLoop(DeltaSpan deltas, Stepper stepper, double displayHz);

/// Enough frames to try a loop on, starting a little before `index`.
DeltaSpan trialFrames(DeltaSpan deltas, std::size_t index);

} // namespace loopscope
