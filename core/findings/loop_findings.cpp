#include "core/findings/findings.h"

#include "core/findings/stepped_run.h"
#include "core/findings/trial.h"
#include "core/loop/step_rule.h"

#include <algorithm>

namespace loopscope {
namespace {

SteppedRun stepThrough(const LaneStretch& stretch)
{
    const Stepper& stepper = *stretch.start.stepper();
    const LoopSpec loop = LoopSpec::parse(stepper.spec());
    SteppedRun run{.stretch = stretch,
                   .deltas = stretch.deltas,
                   .loop = loop,
                   .traits = stepper.traits(),
                   .clockStep = loop.info->make(loop.settings)->clockStep(),
                   .frameHz = steadyFrameRate(stretch.deltas)};
    run.frames.reserve(stretch.deltas.size());
    double leftOver = stretch.start.lastFrame().stepping.accumulator;
    run.totals = tryLoop(stretch, stepper.spec(), [&](const FrameSteps& frame) {
        const double taken = frame.simulated() + frame.dropped + frame.accumulator - leftOver;
        run.frames.push_back(
            {static_cast<float>(taken), static_cast<float>(frame.dropped), frame.steps, frame.skipped});
        leftOver = frame.accumulator;
    });
    return run;
}

} // namespace

std::vector<Finding> loopFindings(const LaneStretch& stretch)
{
    const SteppedRun run = stepThrough(stretch);
    std::vector<Finding> findings;
    const std::optional<Finding> spiral = spiralFinding(run);
    if (spiral)
        findings.push_back(*spiral);
    if (auto dropped = droppedTimeFinding(run, spiral.has_value()))
        findings.push_back(std::move(*dropped));
    // Beside a spiral, uneven steps are a symptom, and advice on them would mislead.
    if (spiral)
        return findings;
    if (auto limit = frameLimitFinding(run))
        findings.push_back(std::move(*limit));
    std::ranges::move(judderFindings(run), std::back_inserter(findings));
    return findings;
}

} // namespace loopscope
