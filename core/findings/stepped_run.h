#pragma once

#include "core/findings/deltas.h"
#include "core/findings/findings.h"
#include "core/loop/registry.h"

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

/// Gives one of those its remedy. `displayHz` is 0 for a variable refresh.
void prescribeForJudder(Finding& finding, const SteppedRun& run, const Stepper& start, double displayHz);

/// spiral: a loop that cannot keep up. `stepCost` is 0 if it is not known.
std::optional<Finding> spiralFinding(const SteppedRun& run, Nanoseconds stepCost);

/// dropped-time. Beside a spiral it offers no cure of its own.
std::optional<Finding> droppedTimeFinding(const SteppedRun& run, bool spirals);

} // namespace loopscope
