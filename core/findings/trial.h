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

/// What smoothing is measured against. It interpolates and never drops time, so all its error is the clock's.
constexpr const char* trustingLoop = "fixed:max=100,interpolate=on";

/// Pictures appear at whole refreshes of `displayHz`, or at their frames' times if it is 0. The figures are
/// those of Smoothness, unless the timestamps leave the refreshes, as a stall can make them: then refreshes
/// are counted frame by frame, so that a cure still shows.
Trial tryLoop(DeltaSpan deltas, Stepper stepper, double displayHz);

/// Enough frames to try a loop on, starting a little before `index`.
DeltaSpan trialFrames(DeltaSpan deltas, std::size_t index);

} // namespace loopscope
