#include "core/findings/findings.h"

#include "core/findings/stepped_run.h"

#include <algorithm>

namespace loopscope {

std::vector<Finding> loopFindings(DeltaSpan deltas, std::string_view spec, Nanoseconds stepCost)
{
    return loopFindings(deltas, Stepper(spec), stepCost);
}

std::vector<Finding> loopFindings(DeltaSpan deltas, const Stepper& start, Nanoseconds stepCost)
{
    SteppedRun run{deltas, LoopSpec::parse(start.spec()), start.traits(), {}};
    run.frames.reserve(deltas.size());
    Stepper stepper = start;
    double leftOver = 0;
    for (const Nanoseconds delta : deltas) {
        const FrameSteps frame = stepper.advance(delta);
        const double taken = frame.simulated() + frame.dropped + frame.accumulator - leftOver;
        run.frames.push_back({static_cast<float>(taken), static_cast<float>(frame.dropped), frame.steps});
        leftOver = frame.accumulator;
    }
    std::vector<Finding> findings;
    const std::optional<Finding> spiral = spiralFinding(run, stepCost);
    if (spiral)
        findings.push_back(*spiral);
    if (auto dropped = droppedTimeFinding(run, spiral.has_value()))
        findings.push_back(std::move(*dropped));
    // Beside a spiral, uneven steps are a symptom, and advice on them would mislead.
    if (!spiral)
        std::ranges::move(judderFindings(run, start), std::back_inserter(findings));
    return findings;
}

} // namespace loopscope
