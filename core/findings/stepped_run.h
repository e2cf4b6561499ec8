#pragma once

#include "core/findings/trial.h"

namespace loopscope {

/// What one loop made of the frames: the evidence for its findings. The floats are seconds of game time.
struct SteppedRun {
    struct Frame {
        float taken = 0; ///< simulated, dropped, or added to the accumulator
        float dropped = 0;
        int steps = 0;
    };

    DeltaSpan deltas;
    LoopSpec loop;
    StepperTraits traits;
    std::vector<Frame> frames;
};

/// boundary-judder, beat and rate-mismatch: steps that do not fit the frames.
std::vector<Finding> judderFindings(const SteppedRun& run, const Stepper& start);

/// spiral and dropped-time: a loop that cannot keep up.
std::vector<Finding> overloadFindings(const SteppedRun& run, Nanoseconds stepCost);

} // namespace loopscope
