#include "core/findings/stepped_run.h"

#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

/// In seconds. A smaller drop is only a loop's rounding, and is not counted.
constexpr double leastDrop = 1e-4;

/// What was dropped. The doubles are seconds.
struct DroppedTime {
    double total = 0;
    double atStart = 0; ///< apart from the total: some loops always discard their first frame
    double inStalls = 0;
    std::int64_t frames = 0;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t worst = 0;
    double longestFrame = 0;
    bool byReset = false; ///< the accumulator was emptied in a frame that the cap had room for

    bool isMostlyInStalls() const { return inStalls > total / 2; }
};

DroppedTime sumDropped(const SteppedRun& run)
{
    DroppedTime sum;
    const double stall = std::max(2.5 * typicalDelta(run.deltas), 0.045);
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
        const double raw = toSeconds(run.deltas[index]);
        const SteppedRun::Frame& frame = run.frames[index];
        if (frame.dropped < leastDrop)
            continue;
        if (index == 0 && frame.steps == 0 && raw <= stall) {
            sum.atStart = frame.dropped;
            continue;
        }
        if (sum.frames++ == 0)
            sum.first = sum.worst = index;
        sum.last = index;
        sum.worst = frame.dropped > run.frames[sum.worst].dropped ? index : sum.worst;
        sum.total += frame.dropped;
        sum.inStalls += raw > stall ? frame.dropped : 0;
        sum.longestFrame = std::max({sum.longestFrame, raw, static_cast<double>(frame.taken)});
        sum.byReset =
            sum.byReset || (frame.steps == run.traits.maxSteps && raw < 1.01 * run.traits.step * frame.steps);
    }
    return sum;
}

std::string describeDropping(const SteppedRun& run, const DroppedTime& sum)
{
    const std::string total = wording::total(run.totals.dropped());
    if (sum.isMostlyInStalls())
        return sum.frames == 1 ? Phrase::tr("The loop threw away %1 of game time in a long frame.", total)
                               : Phrase::tr("The loop threw away %1 of game time in long frames.", total);
    if (sum.byReset && run.traits.maxSteps == 1)
        return Phrase::tr(
            "The loop threw away %1 of game time: with at most one step a frame, the reset drops "
            "the leftover on every step.",
            total);
    return Phrase::tr("The loop threw away %1 of game time, so the game runs slow.", total);
}

std::string describeWhatStillDrops(double dropped, const DroppedTime& before)
{
    const std::string amount = wording::total(dropped);
    const bool isNothing = amount == wording::total(0);
    if (!before.isMostlyInStalls())
        return isNothing ? Phrase::tr("That drops nothing.") : Phrase::tr("That drops only %1.", amount);
    return wording::sentences(
        {isNothing ? Phrase::tr("That drops nothing, but the game then jumps ahead after a stall.")
                   : Phrase::tr("That drops only %1, but the game then jumps ahead after a stall.", amount),
         Phrase::tr("No loop can hide the stall itself.")});
}

/// Suggests raising the limit that drops the time, but never so far that the loop would catch up on more than
/// a second at once.
void addDroppingRemedy(Finding& finding, const SteppedRun& run, const DroppedTime& sum)
{
    constexpr double longestCatchUp = 1;
    const double before = run.totals.dropped();
    const double room = std::min(sum.longestFrame, longestCatchUp);
    const double roomMs = std::ceil((room + run.traits.step) * 100) * 10;
    const double steps = run.traits.step > 0 ? std::max(std::ceil(room / run.traits.step) + 2, 5.0) : 0;
    const auto withoutGuard =
        sum.longestFrame <= longestCatchUp ? changeOption(run.loop, "smoothing", 0) : std::nullopt;
    for (const auto& change : {changeOption(run.loop, "max", steps), changeOption(run.loop, "clamp", roomMs),
                               changeOption(run.loop, "cap", roomMs), changeOption(run.loop, "cooldown", 0),
                               changeOption(run.loop, "min", std::floor(1 / room)), withoutGuard}) {
        const double after = change ? tryLoop(run.stretch, change->spec).dropped() : before;
        if (after >= before / 2)
            continue;
        finding.suggestedLoop = change->spec;
        finding.remedy = wording::sentences({change->advice, describeWhatStillDrops(after, sum)});
        return;
    }
    finding.remedy =
        sum.isMostlyInStalls()
            ? Phrase::tr("This is the loop's guard at work, and better than racing to catch up. No "
                         "loop can cure a stall: find its cause.")
            : Phrase::tr("No setting of this loop keeps that time. Make the frames shorter.");
}

} // namespace

std::optional<Finding> droppedTimeFinding(const SteppedRun& run, bool spirals)
{
    const DroppedTime sum = sumDropped(run);
    if (sum.total < 0.005)
        return std::nullopt;
    double taken = 0;
    for (const SteppedRun::Frame& frame : run.frames)
        taken += frame.taken;
    const Phrase evidence =
        sum.frames == 1
            ? Phrase::trLater("That is %1 of the run, lost in %2 frame; the most in one was %3.")
            : Phrase::trLater("That is %1 of the run, lost in %2 frames; the most in one was %3.");
    Finding finding{.id = "dropped-time",
                    .firstFrame = static_cast<std::int64_t>(sum.first) + 1,
                    .lastFrame = static_cast<std::int64_t>(sum.last) + 1,
                    .message = describeDropping(run, sum),
                    .evidence = evidence.text(wording::percent(sum.total / std::max(taken, sum.total)),
                                              sum.frames, wording::duration(run.frames[sum.worst].dropped))};
    if (sum.atStart > 0)
        finding.evidence = wording::sentences(
            {finding.evidence,
             Phrase::tr("That leaves out %1 in the first frame, which this loop always discards.",
                        wording::duration(sum.atStart))});
    if (spirals)
        finding.remedy = Phrase::tr(
            "Dropping time is what holds the spiral in check, so cure that and leave the cap alone.");
    else
        addDroppingRemedy(finding, run, sum);
    return finding;
}

} // namespace loopscope
