#pragma once

#include "core/findings/findings.h"
#include "core/findings/loop_change.h"

namespace loopscope {

/// What one loop made of the frames: the evidence for its findings. The floats are seconds of game time.
struct SteppedRun {
    struct Frame {
        float taken = 0; ///< simulated, dropped, or added to the accumulator
        float dropped = 0;
        float owed = 0; ///< left in the accumulator
        int steps = 0;
        bool skipped = false; ///< by the loop's frame limiter
        bool isUnlogged = false;
    };

    const LaneStretch& stretch;
    DeltaSpan deltas;
    LoopSpec loop; ///< for measured steps, the `fixed` loop that is nearest to them
    StepperTraits traits;
    double clockStep = 0; ///< the seconds of the clock that earn one step
    double frameHz = 0;   ///< 0 if it varies
    std::vector<Frame> frames;
    Smoothness totals;
    bool isMeasured = false;
    /// For each frame, whether it shows the loop's usual pace: it is not the first, a long one, in a pause,
    /// or at a measured loop's limit on steps.
    std::vector<bool> isOrdinary;

    /// Whether a game's own loop throws away what its steps leave over.
    bool emptiesAccumulator() const
    {
        return isMeasured && stretch.start.traits().accumulates && traits.step > 0 &&
               !totals.knowsDropped() && std::ranges::all_of(frames, [](const Frame& frame) {
                   return frame.steps == 0 || frame.owed == 0;
               });
    }
};

/// For measured steps: the spec of a built-in loop that takes the same ones in all but one frame in a
/// hundred. Empty if none does.
std::string equivalentLoop(const SteppedRun& run);

/// wrong-speed: game time gains or loses 1% or more on the clock.
std::optional<Finding> wrongSpeedFinding(const SteppedRun& run);

/// boundary-judder, beat and rate-mismatch: steps that do not fit the frames.
std::vector<Finding> judderFindings(const SteppedRun& run);

/// Gives a finding of uneven motion its remedy. Each remedy that is tried starts with `first`, if given.
void addJudderRemedy(Finding& finding, const SteppedRun& run, const std::optional<LoopChange>& first = {});

/// frame-limit: the loop's own limiter skips frames.
std::optional<Finding> frameLimitFinding(const SteppedRun& run);

/// spiral: a loop that cannot keep up.
std::optional<Finding> spiralFinding(const SteppedRun& run);

/// dropped-time. Beside a spiral it offers no remedy of its own.
std::optional<Finding> droppedTimeFinding(const SteppedRun& run, bool spirals);

} // namespace loopscope
