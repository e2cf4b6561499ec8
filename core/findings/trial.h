#pragma once

#include "core/findings/cadence.h"
#include "core/findings/findings.h"
#include "core/loop/registry.h"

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

/// A change to a loop.
struct LoopChange {
    std::string spec;
    std::string words; ///< "Set Time.fixedDeltaTime to 0.01 s", by the engine's own name where it has one
};

/// Empty if the loop has no such option, or already has that value. A value out of range is brought in.
std::optional<LoopChange> changeOption(const LoopSpec& loop, std::string_view key, double value);

/// Turns interpolation on, by the engine's own setting if it has one.
std::optional<LoopChange> changeToInterpolate(const LoopSpec& loop);

} // namespace loopscope
