#include "core/findings/stepped_run.h"

#include "core/findings/cadence.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/limits.h"
#include "core/time/units.h"

#include <algorithm>
#include <map>

namespace loopscope {
namespace {

/// A spec for another kind of loop, which interpolates, at this one's rate.
std::string atSameRate(const std::string& id, const SteppedRun& run)
{
    const double rate = run.traits.step > 0 ? std::round(1 / run.traits.step) : 60;
    const std::string text = formatNumber(std::clamp(rate, limits::lowestRate, limits::highestRate));
    return LoopSpec::parse(id + ":interpolate=on,rate=" + text).text();
}

TriedLoop bestSmoothingFor(const SteppedRun& run)
{
    return bestSmoothing(run.stretch, run.traits.step > 0 ? std::round(1 / run.traits.step) : 60);
}

std::optional<LoopChange> changeToMatchFrames(const SteppedRun& run, const LoopSpec& loop)
{
    if (run.frameHz <= 0 || loop.settings.find("rate") == nullptr)
        return std::nullopt;
    const double rate = run.frameHz * run.clockStep * loop.settings["rate"];
    return changeOption(loop, "rate", std::round(rate * 1000) / 1000,
                        Phrase::trLater("Set %1 to %2, to match these frames."));
}

/// Changes to `loop`, in the order to try them. An engine's users cannot swap its loop, so all of its own
/// settings come first.
std::vector<std::optional<LoopChange>> judderRemedies(const SteppedRun& run, const LoopSpec& loop,
                                                      const TriedLoop& smoothed)
{
    const LoopChange smoothing{
        smoothed.spec, Phrase::tr("Smooth the deltas and interpolate, as the loop %1 does.", smoothed.spec)};
    if (loop.info->isEngine) {
        const auto varySteps =
            changeOption(loop, "fixed", 0,
                         Phrase::trLater("Turn off %1, if the game may vary with the frame "
                                         "rate; if not, draw between the last two states."));
        return {changeToOwnInterpolation(loop), varySteps, changeToInterpolate(loop),
                changeToMatchFrames(run, loop), smoothing};
    }
    std::optional<LoopChange> accumulate;
    if (!run.traits.accumulates)
        accumulate = {atSameRate("fixed", run),
                      Phrase::tr("Run fixed steps from an accumulator, and interpolate.")};
    return {accumulate, changeToInterpolate(loop), smoothing, changeToMatchFrames(run, loop)};
}

/// The changes to try, in order: `first` alone, and then each remedy on top of it.
std::vector<LoopChange> changesToTry(const SteppedRun& run, const std::optional<LoopChange>& first,
                                     const TriedLoop& smoothed)
{
    std::vector<LoopChange> changes;
    if (first)
        changes.push_back(*first);
    for (const auto& remedy :
         judderRemedies(run, first ? LoopSpec::parse(first->spec) : run.loop, smoothed)) {
        if (remedy)
            changes.push_back(
                {remedy->spec, wording::sentences({first ? first->advice : "", remedy->advice})});
    }
    return changes;
}

/// Empty if the gain is too small to call it a remedy.
std::string describeGain(const SteppedRun& run, const Smoothness& after)
{
    const Smoothness& before = run.totals;
    // Much of the error on a real display arises after the loop, so no loop can halve it.
    if (hasLessError(after, before, run.stretch.start.display().basis == LaneDisplay::Measured ? 0.85 : 0.5))
        return Phrase::tr("That cuts the animation error from %1 to %2.",
                          wording::total(*before.animationError()), wording::total(*after.animationError()));
    if (after.animationError() && after.irregularFrames() * 4 < before.irregularFrames())
        return Phrase::tr("That cuts the irregular frames from %1 to %2.", before.irregularFrames(),
                          after.irregularFrames());
    return {};
}

/// Whether a remedy leaves an error that shows, and smoothing does clearly better.
bool beats(const TriedLoop& smoothed, const Smoothness& remedied)
{
    constexpr double visibleError = 1e-4;
    return remedied.animationError().value_or(0) >= visibleError &&
           hasLessError(smoothed.totals, remedied, 0.9);
}

/// Says what the usual remedy does on these frames, when it does not help enough to be suggested.
std::string describeNoGain(const SteppedRun& run, const LoopChange& usual)
{
    const auto error = tryLoop(run.stretch, usual.spec).animationError();
    if (!error || !run.totals.animationError())
        return Phrase::tr("These frames are too long to measure the gain.");
    return Phrase::tr("On these frames, though, %1 has an animation error of %2, against %3 now.", usual.spec,
                      wording::total(*error), wording::total(*run.totals.animationError()));
}

/// How steps fall on the ordinary frames: not hitches, not the first, whose leftover is unknown, and not
/// those that a limiter skips or makes up for, or in which a measured game was paused.
struct StepPattern {
    double frameHz = 0; ///< 0 if it varies
    double period = 0;
    bool isEven = false; ///< the frames are all about as long, whether or not they keep to a display
    std::int64_t frames = 0;
    double stepsPerFrame = 0;
    int whole = 0; ///< the nearest whole number to that
    std::map<int, std::int64_t> framesBySteps;
    /// Frames that undo one shortly before: one step too many after one too few, or the reverse.
    std::int64_t reversals = 0;
    std::size_t firstReversal = 0;
    std::size_t lastReversal = 0;
    std::optional<std::size_t> firstOdd;
};

StepPattern findStepPattern(const SteppedRun& run)
{
    StepPattern pattern{.frameHz = run.frameHz};
    const double typical = pattern.frameHz > 0 ? 1 / pattern.frameHz : typicalDelta(run.deltas);
    const double reach = std::max(typical * (pattern.frameHz > 0 ? 0.5 : 1), 1.1 * coarseTick(run.deltas));

    const auto isOrdinary = [&](std::size_t index) {
        return (!run.isMeasured || run.isOrdinary[index]) &&
               std::abs(toSeconds(run.deltas[index]) - typical) <= reach && !run.frames[index].skipped &&
               !run.frames[index - 1].skipped;
    };
    double time = 0;
    double taken = 0;
    double spread = 0;
    for (std::size_t index = 1; index < run.frames.size(); ++index) {
        if (!isOrdinary(index))
            continue;
        ++pattern.frames;
        ++pattern.framesBySteps[run.frames[index].steps];
        time += toSeconds(run.deltas[index]);
        taken += run.frames[index].taken;
        spread += std::abs(toSeconds(run.deltas[index]) - typical);
    }
    if (pattern.frames == 0)
        return pattern;
    const auto frames = static_cast<double>(pattern.frames);
    pattern.period = pattern.frameHz > 0 ? typical : time / frames;
    pattern.isEven = pattern.frameHz > 0 || spread < 0.08 * time;
    pattern.stepsPerFrame = taken / run.traits.step / frames;
    pattern.whole = static_cast<int>(std::min(std::round(pattern.stepsPerFrame), 1e6));

    constexpr std::size_t soon = 30;
    std::size_t lastOdd = 0;
    int lastSurplus = 0;
    for (std::size_t index = 1; index < run.frames.size(); ++index) {
        const int surplus = run.frames[index].steps - pattern.whole;
        if (surplus == 0 || !isOrdinary(index))
            continue;
        pattern.firstOdd = pattern.firstOdd.value_or(index);
        if (std::int64_t{surplus} * lastSurplus < 0 && index - lastOdd <= soon) {
            pattern.firstReversal = pattern.reversals++ == 0 ? lastOdd : pattern.firstReversal;
            pattern.lastReversal = index;
        }
        lastOdd = index;
        lastSurplus = surplus;
    }
    return pattern;
}

/// "Of 600 frames, 200 ran 0 steps, 200 ran 1 and 200 ran 2."
std::string describeStepCounts(const StepPattern& pattern)
{
    std::vector<std::string> parts;
    parts.reserve(pattern.framesBySteps.size());
    for (const auto& [steps, frames] : pattern.framesBySteps) {
        const Phrase first =
            steps == 1 ? Phrase::trLater("%1 ran %2 step") : Phrase::trLater("%1 ran %2 steps");
        parts.push_back((parts.empty() ? first : Phrase::trLater("%1 ran %2")).text(frames, steps));
    }
    const std::string last = parts.back();
    parts.pop_back();
    return parts.empty() ? Phrase::tr("Of %1 frames, %2.", pattern.frames, last)
                         : Phrase::tr("Of %1 frames, %2 and %3.", pattern.frames, joined(parts), last);
}

Finding boundaryJudderFinding(const StepPattern& pattern)
{
    return {.id = "boundary-judder",
            .firstFrame = static_cast<std::int64_t>(pattern.firstReversal) + 1,
            .lastFrame = static_cast<std::int64_t>(pattern.lastReversal) + 1,
            .message =
                Phrase::tr("Frames land on the step boundary, so they run %1 and %2 steps by turns, where "
                           "each should run %3.",
                           pattern.whole - 1, pattern.whole + 1, pattern.whole)};
}

std::optional<Finding> beatFinding(const SteppedRun& run, const StepPattern& pattern)
{
    // The frames must be off the step rate, and the loop must not snap the difference away.
    const double stepHz = 1 / run.clockStep;
    const double slip = pattern.period * stepHz - pattern.whole;
    const double seenSlip = pattern.stepsPerFrame - pattern.whole;
    if (pattern.frameHz == 0 || std::abs(slip) * static_cast<double>(pattern.frames) < 0.25 ||
        seenSlip / slip < 0.5)
        return std::nullopt;
    const Phrase message =
        slip > 0 ? Phrase::trLater(
                       "Steps at %1 beat against frames at %2: every %3 a frame runs one step too many.")
                 : Phrase::trLater(
                       "Steps at %1 beat against frames at %2: every %3 a frame runs one step too few.");
    return Finding{.id = "beat",
                   .firstFrame = static_cast<std::int64_t>(pattern.firstOdd.value_or(0)) + 1,
                   .lastFrame = std::ssize(run.frames),
                   .message = message.text(wording::rate(stepHz), wording::rate(pattern.frameHz),
                                           wording::duration(pattern.period / std::abs(slip)))};
}

Finding rateMismatchFinding(const SteppedRun& run, const StepPattern& pattern)
{
    const std::string stepRate = wording::rate(1 / run.clockStep);
    const std::string cause =
        pattern.frameHz > 0 ? Phrase::tr("Steps are made for %1 but frames come at %2.", stepRate,
                                         wording::rate(pattern.frameHz))
                            : Phrase::tr("Steps are made for %1 but frames come at a varying rate, about %2.",
                                         stepRate, wording::rate(1 / pattern.period, 0));
    const std::string effect = run.traits.accumulates
                                   ? Phrase::tr("Without interpolation, motion is uneven.")
                                   : Phrase::tr("With one step a frame, the game runs at %1 speed.",
                                                wording::percent(run.traits.step / pattern.period));
    return {.id = "rate-mismatch",
            .lastFrame = std::ssize(run.frames),
            .message = wording::sentences({cause, effect})};
}

} // namespace

void addJudderRemedy(Finding& finding, const SteppedRun& run, const std::optional<LoopChange>& first)
{
    const auto mismatch = displayMismatchFinding(run.deltas, run.stretch.displayHz());
    const std::string vsync =
        mismatch ? wording::sentences({mismatch->message, mismatch->evidence, mismatch->remedy}) : "";
    const TriedLoop smoothed = bestSmoothingFor(run);
    const std::vector<LoopChange> changes = changesToTry(run, first, smoothed);
    // On real display times the best loop is suggested. An engine's users cannot swap theirs, and are only
    // told.
    const bool prefersBest =
        !run.loop.info->isEngine && run.stretch.start.display().basis == LaneDisplay::Measured && !first;
    for (const LoopChange& change : changes) {
        const Smoothness after = tryLoop(run.stretch, change.spec);
        const std::string gain = describeGain(run, after);
        if (gain.empty() ||
            (prefersBest && beats(smoothed, after) && !describeGain(run, smoothed.totals).empty()))
            continue;
        finding.suggestedLoop = change.spec;
        const Phrase beside =
            run.loop.info->isEngine
                ? Phrase::trLater("In a loop of your own, %1 would have an animation error of %2.")
                : Phrase::trLater("If the deltas are smoothed too, as by %1, the error is %2.");
        finding.remedy = wording::sentences(
            {change.advice, gain, describePrice(run.totals, after),
             beats(smoothed, after)
                 ? beside.text(smoothed.spec, wording::total(*smoothed.totals.animationError()))
                 : "",
             vsync});
        finding.statesPrice = true;
        return;
    }
    const LoopChange& usual = changes.front();
    finding.remedy = wording::sentences(
        {vsync, Phrase::tr("The loop's usual cure is this: %1", usual.advice), describeNoGain(run, usual)});
}

std::vector<Finding> judderFindings(const SteppedRun& run)
{
    if (run.traits.step <= 0 || run.traits.interpolates)
        return {};
    const StepPattern pattern = findStepPattern(run);
    // From four steps a frame, one more or less is under the quarter frame that counts as irregular.
    if (pattern.frames < 20 || pattern.period <= 0 || pattern.stepsPerFrame > 3.95 ||
        pattern.stepsPerFrame <= 0)
        return {};

    std::vector<Finding> findings;
    if (!run.traits.accumulates) {
        if (std::abs(run.traits.step / pattern.period - 1) > 0.02)
            findings.push_back(rateMismatchFinding(run, pattern));
    } else if (pattern.isEven && pattern.whole > 0 &&
               std::abs(pattern.stepsPerFrame - pattern.whole) < 0.05) {
        if (pattern.reversals >= 4)
            findings.push_back(boundaryJudderFinding(pattern));
        if (auto beat = beatFinding(run, pattern))
            findings.push_back(std::move(*beat));
    } else if (pattern.framesBySteps.size() > 1) {
        findings.push_back(rateMismatchFinding(run, pattern));
    }
    for (Finding& finding : findings) {
        finding.evidence = describeStepCounts(pattern);
        addJudderRemedy(finding, run);
    }
    return findings;
}

} // namespace loopscope
