#include "core/findings/stepped_run.h"

#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

/// The loop is at its limit, or has none and is far behind.
bool isSwamped(const SteppedRun& run, std::size_t index)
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
        for (end = begin; end < run.frames.size() && isSwamped(run, end);)
            ++end;
        if (end - begin < (end == run.frames.size() ? 3U : 8U))
            continue;
        const DeltaSpan swamped = run.deltas.subspan(begin, end - begin);
        const Nanoseconds level = fromSeconds(0.95 * typicalDelta(swamped));
        const std::size_t peak =
            begin + (std::ranges::find_if(swamped, [&](auto one) { return one >= level; }) - swamped.begin());
        const auto start = startOfClimb(run.deltas, peak);
        if (!start)
            continue;
        return Finding{
            .id = "spiral",
            .firstFrame = static_cast<std::int64_t>(*start) + 1,
            .lastFrame = static_cast<std::int64_t>(end),
            .message =
                "This looks like a spiral: longer frames bring more steps, and the loop does not catch up.",
            .evidence = "Frames climb from " + wording::duration(toSeconds(run.deltas[*start])) + " to " +
                        wording::duration(toSeconds(std::ranges::max(swamped))) + " and steps from " +
                        std::to_string(run.frames[*start].steps) + " to " +
                        std::to_string(run.frames[end - 1].steps) + " a frame. The loop stays behind for " +
                        wording::count(std::ssize(swamped), "frame") + ".",
            .remedy = "Time one step. If it takes more than " + wording::duration(run.traits.step) +
                      ", make it cheaper or step less often (" + run.loop.settings.find("rate")->label() +
                      "); a higher cap makes it worse. If not, the cost is elsewhere in the frame, and no "
                      "loop can cure it."};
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
    if (cost <= run.traits.step || run.frames.empty())
        return std::nullopt;
    std::size_t first = 0;
    while (first < run.frames.size() && !isSwamped(run, first))
        ++first;
    Finding finding{.id = "spiral",
                    .firstFrame = first < run.frames.size() ? static_cast<std::int64_t>(first) + 1 : 1,
                    .lastFrame = std::ssize(run.frames),
                    .message =
                        "Steps cost more than they simulate, so catching up puts the loop further behind.",
                    .evidence = "A step takes " + wording::duration(cost) + " and simulates " +
                                wording::duration(run.traits.step) + ", so the game cannot pass " +
                                wording::percent(run.traits.step / cost) + " speed.",
                    .remedy = "No loop can cure steps this costly: make them cheaper."};
    constexpr double lowestPlayableRate = 10;
    const double rate = std::floor(0.8 / cost);
    const auto change = changeOption(run.loop, "rate", rate);
    if (rate >= lowestPlayableRate && change &&
        keepsUpUnderLoad(Stepper(change->spec), std::min(std::ranges::min(run.deltas), stepCost), stepCost)) {
        finding.remedy = change->words +
                         ", so that a step simulates more than it costs, or make steps cheaper. A higher "
                         "cap only makes the frames longer.";
        finding.suggestedLoop = change->spec;
    }
    return finding;
}

/// What was dropped. The doubles are seconds.
struct DroppedTime {
    double total = 0;
    double inStalls = 0;
    std::int64_t frames = 0;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t worst = 0;
    double longestFrame = 0;
    bool byReset = false; ///< on a frame that the cap had room for
};

DroppedTime sumDropped(const SteppedRun& run)
{
    DroppedTime sum;
    const double stall = std::max(2.5 * typicalDelta(run.deltas), 0.045);
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
        const double raw = toSeconds(run.deltas[index]);
        const SteppedRun::Frame& frame = run.frames[index];
        // Some loops start by discarding their first frame, and others shave off rounding errors.
        if (frame.dropped < 1e-4 || (index == 0 && frame.steps == 0 && raw <= stall))
            continue;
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

/// Lifts whichever limit is doing the dropping, unless the catching up would be worse than the loss.
void prescribeForDropping(Finding& finding, const SteppedRun& run, const DroppedTime& sum)
{
    constexpr double longestCatchUp = 1;
    const DeltaSpan frames = trialFrames(run.deltas, sum.worst);
    const double before = tryLoop(frames, Stepper(run.loop.text()), 0).dropped;
    const double room = std::min(sum.longestFrame, longestCatchUp);
    const double roomMs = std::ceil((room + run.traits.step) * 100) * 10;
    const double steps = run.traits.step > 0 ? std::max(std::ceil(room / run.traits.step) + 2, 5.0) : 0;
    const auto withoutGuard =
        sum.longestFrame <= longestCatchUp ? changeOption(run.loop, "smoothing", 0) : std::nullopt;
    for (const auto& change : {changeOption(run.loop, "max", steps), changeOption(run.loop, "clamp", roomMs),
                               changeOption(run.loop, "cap", roomMs), changeOption(run.loop, "cooldown", 0),
                               changeOption(run.loop, "min", std::floor(1 / room)), withoutGuard}) {
        const double after = change ? tryLoop(frames, Stepper(change->spec), 0).dropped : before;
        if (after >= before / 2)
            continue;
        finding.suggestedLoop = change->spec;
        finding.remedy =
            change->words + ". That drops " +
            (after < 1e-4 ? "nothing" : "only " + wording::duration(after)) +
            (sum.inStalls > sum.total / 2
                 ? ", but the game then jumps ahead after a stall. No loop can hide the stall itself."
                 : ".");
        return;
    }
    finding.remedy = sum.inStalls > sum.total / 2
                         ? "This is the loop's guard at work, and better than racing to catch up. No loop "
                           "can cure a stall: find its cause."
                         : "No setting of this loop keeps that time. Make the frames shorter.";
}

std::optional<Finding> droppedTimeFinding(const SteppedRun& run, bool spirals)
{
    const DroppedTime sum = sumDropped(run);
    if (sum.total < 0.005)
        return std::nullopt;
    std::string message = "The loop threw away " + wording::duration(sum.total) + " of game time";
    if (sum.inStalls > sum.total / 2)
        message += sum.frames == 1 ? " in a long frame." : " in long frames.";
    else if (sum.byReset && run.traits.maxSteps == 1)
        message += ": with at most one step a frame, the reset drops the leftover on every step.";
    else
        message += ", so the game runs slow.";
    double taken = 0;
    for (const SteppedRun::Frame& frame : run.frames)
        taken += frame.taken;
    Finding finding{
        .id = "dropped-time",
        .firstFrame = static_cast<std::int64_t>(sum.first) + 1,
        .lastFrame = static_cast<std::int64_t>(sum.last) + 1,
        .message = message,
        .evidence = "That is " + wording::percent(sum.total / std::max(taken, sum.total)) +
                    " of the run, lost in " + wording::count(sum.frames, "frame") + "; the most in one was " +
                    wording::duration(run.frames[sum.worst].dropped) + ".",
        .remedy = "Dropping time is what holds the spiral in check, so cure that and leave the cap alone."};
    if (!spirals)
        prescribeForDropping(finding, run, sum);
    return finding;
}

} // namespace

std::vector<Finding> overloadFindings(const SteppedRun& run, Nanoseconds stepCost)
{
    std::vector<Finding> findings;
    if (run.traits.accumulates && run.traits.step > 0 && run.loop.settings.find("rate") != nullptr) {
        if (auto spiral = stepCost.count() > 0 ? spiralFromCost(run, stepCost) : spiralInFrames(run))
            findings.push_back(std::move(*spiral));
    }
    if (auto dropped = droppedTimeFinding(run, !findings.empty()))
        findings.push_back(std::move(*dropped));
    return findings;
}

} // namespace loopscope
