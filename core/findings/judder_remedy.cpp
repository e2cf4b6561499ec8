#include "core/findings/stepped_run.h"

#include "core/findings/loop_change.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/limits.h"

#include <algorithm>

namespace loopscope {
namespace {

/// A spec for another kind of loop, at this one's rate.
std::string atSameRate(const std::string& id, const SteppedRun& run)
{
    return id + ":rate=" +
           formatNumber(std::clamp(std::round(1 / run.traits.step), limits::lowestRate, limits::highestRate));
}

LoopChange changeToSteady(const SteppedRun& run)
{
    return {atSameRate("steady", run), phrase("Smooth the deltas and interpolate, as the steady loop does.")};
}

/// In the order to try them. An engine's users cannot swap its loop, so all of its own settings come first.
std::vector<std::optional<LoopChange>> judderCures(const SteppedRun& run, double displayHz)
{
    const LoopSpec& loop = run.loop;
    std::optional<LoopChange> matchDisplay;
    if (displayHz > 0)
        matchDisplay = changeOption(loop, "rate", std::round(displayHz * 1000) / 1000,
                                    phraseLater("Set %1 to %2, to match this display."));
    if (loop.info->isEngine) {
        const auto varySteps = changeOption(loop, "fixed", 0,
                                            phraseLater("Turn off %1, if the game may vary with the frame "
                                                        "rate; if not, draw between the last two states."));
        return {changeToOwnInterpolation(loop), varySteps, changeToInterpolate(loop), matchDisplay,
                changeToSteady(run)};
    }
    std::optional<LoopChange> accumulate;
    if (!run.traits.accumulates)
        accumulate = {atSameRate("fixed", run) + ",interpolate=on",
                      phrase("Run fixed steps from an accumulator, and interpolate.")};
    return {accumulate, changeToInterpolate(loop), changeToSteady(run), matchDisplay};
}

/// Empty if the gain is too small to call it a cure.
std::string describeGain(const Trial& before, const Trial& after)
{
    if (after.animationError < before.animationError / 2)
        return phrase("That cuts the animation error from %1 to %2.",
                      wording::duration(before.animationError), wording::duration(after.animationError));
    if (after.irregularFrames * 4 < before.irregularFrames)
        return phrase("That cuts the irregular frames from %1 to %2.", before.irregularFrames,
                      after.irregularFrames);
    return {};
}

/// Empty unless the cure leaves an error that shows, and `steady` does much better.
std::string describeSteadyBeside(const Trial& cured, const Trial& steady)
{
    constexpr double visibleError = 1e-4;
    if (cured.animationError < visibleError || steady.animationError >= cured.animationError / 2)
        return {};
    return phrase("In a loop of your own, steady would have an animation error of %1.",
                  wording::duration(steady.animationError));
}

} // namespace

void prescribeForJudder(Finding& finding, const SteppedRun& run, const Stepper& start, double displayHz)
{
    const DeltaSpan frames = trialFrames(run.deltas, static_cast<std::size_t>(finding.firstFrame));
    const Trial before = tryLoop(frames, start, displayHz);
    const LoopChange steady = changeToSteady(run);
    for (const auto& change : judderCures(run, displayHz)) {
        if (!change)
            continue;
        const Stepper cured(change->spec);
        const Trial after = tryLoop(frames, cured, displayHz);
        const std::string gain = describeGain(before, after);
        if (gain.empty())
            continue;
        finding.suggestedLoop = cured.spec();
        finding.remedy = wording::sentences(
            {change->advice, gain,
             run.loop.info->isEngine
                 ? describeSteadyBeside(after, tryLoop(frames, Stepper(steady.spec), displayHz))
                 : ""});
        return;
    }
    finding.remedy = wording::sentences({changeToInterpolate(run.loop).value_or(steady).advice,
                                         phrase("These frames are too few or too uneven to show the gain.")});
}

} // namespace loopscope
