#include "core/findings/stepped_run.h"

#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/limits.h"

#include <algorithm>

namespace loopscope {
namespace {

/// A spec for another kind of loop, which interpolates, at this one's rate.
std::string atSameRate(const std::string& id, const SteppedRun& run)
{
    const double rate = run.traits.step > 0 ? std::round(1 / run.traits.step) : 60;
    const std::string text = formatNumber(std::clamp(rate, limits::lowestRate, limits::highestRate));
    return LoopSpec::parse(id + ":interpolate=on,rate=" + text).text();
}

LoopChange changeToSteady(const SteppedRun& run)
{
    return {atSameRate("steady", run), phrase("Smooth the deltas and interpolate, as the steady loop does.")};
}

std::optional<LoopChange> changeToMatchFrames(const SteppedRun& run, const LoopSpec& loop)
{
    if (run.frameHz <= 0 || loop.settings.find("rate") == nullptr)
        return std::nullopt;
    const double rate = run.frameHz * run.clockStep * loop.settings["rate"];
    return changeOption(loop, "rate", std::round(rate * 1000) / 1000,
                        phraseLater("Set %1 to %2, to match these frames."));
}

/// Changes to `loop`, in the order to try them. An engine's users cannot swap its loop, so all of its own
/// settings come first.
std::vector<std::optional<LoopChange>> judderCures(const SteppedRun& run, const LoopSpec& loop)
{
    if (loop.info->isEngine) {
        const auto varySteps = changeOption(loop, "fixed", 0,
                                            phraseLater("Turn off %1, if the game may vary with the frame "
                                                        "rate; if not, draw between the last two states."));
        return {changeToOwnInterpolation(loop), varySteps, changeToInterpolate(loop),
                changeToMatchFrames(run, loop), changeToSteady(run)};
    }
    std::optional<LoopChange> accumulate;
    if (!run.traits.accumulates)
        accumulate = {atSameRate("fixed", run),
                      phrase("Run fixed steps from an accumulator, and interpolate.")};
    return {accumulate, changeToInterpolate(loop), changeToSteady(run), changeToMatchFrames(run, loop)};
}

/// All that there is to try: `first` alone, and then each cure on top of it.
std::vector<LoopChange> changesToTry(const SteppedRun& run, const std::optional<LoopChange>& first)
{
    std::vector<LoopChange> changes;
    if (first)
        changes.push_back(*first);
    for (const auto& cure : judderCures(run, first ? LoopSpec::parse(first->spec) : run.loop)) {
        if (cure)
            changes.push_back({cure->spec, wording::sentences({first ? first->advice : "", cure->advice})});
    }
    return changes;
}

/// Empty if the gain is too small to call it a cure.
std::string describeGain(const Smoothness& before, const Smoothness& after)
{
    if (hasLessError(after, before, 0.5))
        return phrase("That cuts the animation error from %1 to %2.",
                      wording::total(*before.animationError()), wording::total(*after.animationError()));
    if (after.animationError() && after.irregularFrames() * 4 < before.irregularFrames())
        return phrase("That cuts the irregular frames from %1 to %2.", before.irregularFrames(),
                      after.irregularFrames());
    return {};
}

/// Empty unless an engine's cure leaves an error that shows, and `steady` does much better.
std::string describeSteadyBeside(const SteppedRun& run, const Smoothness& cured)
{
    constexpr double visibleError = 1e-4;
    if (!run.loop.info->isEngine || cured.animationError().value_or(0) < visibleError)
        return {};
    const std::string spec = atSameRate("steady", run);
    const Smoothness steady = tryLoop(run.stretch, spec);
    return hasLessError(steady, cured, 0.5)
               ? phrase("In a loop of your own, %1 would have an animation error of %2.", spec,
                        wording::total(*steady.animationError()))
               : "";
}

/// For the usual cure, where these frames do not bear it out.
std::string describeNoGain(const SteppedRun& run, const LoopChange& usual)
{
    const auto error = tryLoop(run.stretch, usual.spec).animationError();
    if (!error || !run.totals.animationError())
        return phrase("These frames are too long to measure the gain.");
    return phrase("On these frames, though, %1 has an animation error of %2, against %3 now.", usual.spec,
                  wording::total(*error), wording::total(*run.totals.animationError()));
}

} // namespace

void prescribeForJudder(Finding& finding, const SteppedRun& run, const std::optional<LoopChange>& first)
{
    const auto mismatch = displayMismatchFinding(run.deltas, run.stretch.displayHz());
    const std::string vsync =
        mismatch ? wording::sentences({mismatch->message, mismatch->evidence, mismatch->remedy}) : "";
    const std::vector<LoopChange> changes = changesToTry(run, first);
    for (const LoopChange& change : changes) {
        const Smoothness after = tryLoop(run.stretch, change.spec);
        const std::string gain = describeGain(run.totals, after);
        if (gain.empty())
            continue;
        finding.suggestedLoop = change.spec;
        finding.remedy = wording::sentences({change.advice, gain, describeSteadyBeside(run, after), vsync});
        return;
    }
    const LoopChange& usual = changes.front();
    finding.remedy = wording::sentences(
        {vsync, phrase("The loop's usual cure is this: %1", usual.advice), describeNoGain(run, usual)});
}

} // namespace loopscope
