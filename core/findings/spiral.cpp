#include "core/findings/stepped_run.h"

#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Whether the loop hit its limit on steps in this frame, or has no limit and ran a great many.
bool isFarBehind(const SteppedRun& run, std::size_t index)
{
    const SteppedRun::Frame& frame = run.frames[index];
    return frame.steps >= 2 &&
           (frame.dropped > 0 || frame.steps >= run.traits.maxSteps || frame.steps * run.traits.step > 0.3);
}

/// Where the frames began to climb to the one at `peak`, if they did so by stages and not in one jump.
std::optional<std::size_t> startOfClimb(DeltaSpan deltas, std::size_t peak)
{
    std::size_t start = peak;
    int stages = 0;
    Nanoseconds lowest = deltas[peak];
    constexpr std::size_t longestStage = 300;
    for (std::size_t index = peak;
         index > 0 && start - index < longestStage && deltas[index - 1] * 4 <= lowest * 5; --index) {
        lowest = std::min(lowest, deltas[index - 1]);
        if (deltas[index - 1] * 20 < deltas[start] * 17) {
            start = index - 1;
            ++stages;
        }
    }
    const std::size_t calm = std::min<std::size_t>(start, 10);
    const bool wasCalm = typicalDelta(deltas.subspan(start - calm, calm + 1)) * 2.5 < toSeconds(deltas[peak]);
    return stages >= 3 && wasCalm ? std::optional(start) : std::nullopt;
}

std::optional<Finding> spiralInFrames(const SteppedRun& run)
{
    for (std::size_t begin = 0, end = 0; begin < run.frames.size(); begin = end + 1) {
        for (end = begin; end < run.frames.size() && isFarBehind(run, end);)
            ++end;
        if (end - begin < (end == run.frames.size() ? 3U : 8U))
            continue;
        const DeltaSpan behind = run.deltas.subspan(begin, end - begin);
        const Nanoseconds level = fromSeconds(0.95 * typicalDelta(behind));
        const std::size_t peak =
            begin + (std::ranges::find_if(behind, [&](auto one) { return one >= level; }) - behind.begin());
        const auto start = startOfClimb(run.deltas, peak);
        if (!start)
            continue;
        return Finding{
            .id = "spiral",
            .firstFrame = static_cast<std::int64_t>(*start) + 1,
            .lastFrame = static_cast<std::int64_t>(end),
            .message = Phrase::tr(
                "This looks like a spiral: longer frames bring more steps, and the loop does not catch up."),
            .evidence =
                Phrase::tr("Frames climb from %1 to %2 and steps from %3 to %4 a frame. The loop stays "
                           "behind for %5 frames.",
                           wording::duration(toSeconds(run.deltas[*start])),
                           wording::duration(toSeconds(std::ranges::max(behind))), run.frames[*start].steps,
                           run.frames[end - 1].steps, behind.size()),
            .remedy = Phrase::tr(
                "Time one step. If it takes more than %1, make it cheaper or step less often (%2); a higher "
                "cap makes it worse. If not, the cost is elsewhere in the frame, and no loop can cure it.",
                wording::duration(run.clockStep), run.loop.settings.find("rate")->label())};
    }
    return std::nullopt;
}

/// Runs a loop whose frames last as long as their steps cost, or `shortest`.
bool keepsUpUnderLoad(Stepper stepper, Nanoseconds shortest, Nanoseconds stepCost)
{
    Nanoseconds delta = shortest;
    for (int count = 0; count < 600; ++count) {
        const FrameSteps frame = stepper.advance(delta);
        delta = std::max(shortest, stepCost * frame.steps);
        if (frame.steps > 3 && delta > shortest)
            return false;
    }
    return true;
}

std::optional<Finding> spiralFromCost(const SteppedRun& run, Nanoseconds stepCost)
{
    const double cost = toSeconds(stepCost);
    if (cost <= run.clockStep || run.frames.empty())
        return std::nullopt;
    std::size_t first = 0;
    while (first < run.frames.size() && !isFarBehind(run, first))
        ++first;
    Finding finding{
        .id = "spiral",
        .firstFrame = first < run.frames.size() ? static_cast<std::int64_t>(first) + 1 : 1,
        .lastFrame = std::ssize(run.frames),
        .message =
            Phrase::tr("Steps cost more than they simulate, so catching up puts the loop further behind."),
        .evidence = Phrase::tr("A step takes %1 and simulates %2, so the game cannot pass %3 speed.",
                               wording::duration(cost), wording::duration(run.traits.step),
                               wording::percent(run.traits.step / cost)),
        .remedy = Phrase::tr("No loop can cure steps this costly: make them cheaper.")};
    constexpr double lowestPlayableRate = 10;
    // Under a time scale, a step is not due every 1 / rate seconds.
    const double rate = std::floor(0.8 / cost * run.clockStep * run.loop.settings["rate"] + 1e-3);
    const auto change = changeOption(
        run.loop, "rate", rate,
        Phrase::trLater("Set %1 to %2, so that a step simulates more than it costs, or make steps "
                        "cheaper. A higher cap only makes the frames longer."));
    if (rate >= lowestPlayableRate && change &&
        keepsUpUnderLoad(Stepper(change->spec), std::min(std::ranges::min(run.deltas), stepCost), stepCost)) {
        finding.remedy = change->advice;
        finding.suggestedLoop = change->spec;
    }
    return finding;
}

} // namespace

std::optional<Finding> spiralFinding(const SteppedRun& run)
{
    const Nanoseconds stepCost = run.stretch.stepCost;
    if (!run.traits.accumulates || run.traits.step <= 0 || run.loop.settings.find("rate") == nullptr)
        return std::nullopt;
    return stepCost.count() > 0 ? spiralFromCost(run, stepCost) : spiralInFrames(run);
}

} // namespace loopscope
