#include "core/findings/stepped_run.h"

#include "core/findings/wording.h"
#include "core/time/units.h"

namespace loopscope {
namespace {

/// Game time and clock time, in seconds.
struct TimeKept {
    double game = 0;
    double clock = 0;

    double speed() const { return clock > 0 ? game / clock : 1; }
};

/// Time in the accumulator counts as kept, but not if the loop has stopped paying it.
std::optional<Finding> backlogFinding(const SteppedRun& run)
{
    const auto owesLittle = [&](const SteppedRun::Frame& frame) { return frame.owed < 2 * run.traits.step; };
    const auto behind = std::find_if(run.frames.rbegin(), run.frames.rend(), owesLittle).base();
    const std::span late(behind, run.frames.end());
    if (run.traits.step <= 0 || late.size() < 30 || late.back().owed < 0.25)
        return std::nullopt;
    // Measured over the later half, so that one stall which is being paid back does not count.
    const auto half = late.last(late.size() / 2);
    double clock = 0;
    int mostSteps = 0;
    for (std::size_t index = run.frames.size() - half.size() + 1; index < run.frames.size(); ++index) {
        clock += toSeconds(run.deltas[index]);
        mostSteps = std::max(mostSteps, run.frames[index].steps);
    }
    const double growth = half.back().owed - half.front().owed;
    if (clock <= 0 || growth < std::max(0.01 * clock, 2 * run.traits.step))
        return std::nullopt;
    return Finding{.id = "wrong-speed",
                   .firstFrame = behind - run.frames.begin() + 1,
                   .lastFrame = std::ssize(run.frames),
                   .message = Phrase::tr("The game runs %1 slow, and never catches up.",
                                         wording::percent(std::min(growth / clock, 1.0))),
                   .evidence = Phrase::tr("The accumulator grows to %1, and the most steps in a frame is %2.",
                                          wording::duration(late.back().owed), mostSteps),
                   .remedy =
                       Phrase::tr("Take steps until the accumulator holds less than one. If that must have a "
                                  "limit, throw away the time that is left."),
                   .harm = late.back().owed};
}

} // namespace

std::optional<Finding> wrongSpeedFinding(const SteppedRun& run)
{
    if (auto backlog = run.isMeasured ? backlogFinding(run) : std::nullopt)
        return backlog;
    // A time scale that someone set is no fault.
    const bool isScaled =
        !run.isMeasured && run.loop.settings.find("scale") != nullptr && run.loop.settings["scale"] != 1;
    // A loop may lose time in a stall and make it up later, so both of these must show the fault.
    TimeKept all;
    TimeKept usual;

    for (std::size_t index = 0; index < run.frames.size(); ++index) {
        const TimeKept frame{run.frames[index].taken, toSeconds(run.deltas[index])};
        all = {all.game + frame.game, all.clock + frame.clock};
        const bool hasSettled =
            index >= run.frames.size() / 10; // some loops gain or lose a little as they start
        usual = run.isOrdinary[index] && hasSettled
                    ? TimeKept{usual.game + frame.game, usual.clock + frame.clock}
                    : usual;
    }
    const double rounding = 2 * std::max(run.traits.step, typicalDelta(run.deltas));
    const auto isOff = [&](const TimeKept& kept) {
        return std::abs(kept.game - kept.clock) >= std::max(0.01 * kept.clock, rounding);
    };
    // A log need not say what it threw away, or that its game was paused.
    if (isScaled || usual.clock <= 0 || !isOff(usual) ||
        (!run.isMeasured && (!isOff(all) || (all.speed() > 1) != (usual.speed() > 1))))
        return std::nullopt;

    const double speed = run.isMeasured ? usual.speed() : all.speed();
    Finding finding{.id = "wrong-speed",
                    .lastFrame = std::ssize(run.frames),
                    .message = (speed > 1 ? Phrase::trLater("The game runs %1 fast.")
                                          : Phrase::trLater("The game runs %1 slow."))
                                   .text(wording::percent(std::abs(speed - 1))),
                    .evidence = Phrase::tr("Each second of the clock simulates %1, dropped time aside.",
                                           wording::total(std::round(speed * 1000) / 1000)),
                    .remedy = Phrase::tr("Simulate as much time as the clock gives: run fixed steps from an "
                                         "accumulator. If the speed is scaled on purpose, nothing is wrong."),
                    .harm = std::abs(speed - 1) * all.clock};
    if (run.isMeasured && std::abs(speed / 1000 - 1) < 0.1) {
        finding.remedy = Phrase::tr("Its steps seem to be in milliseconds. Give them in seconds.");
    } else if (run.emptiesAccumulator() && speed < 1) {
        finding.evidence =
            Phrase::tr("Its accumulator is 0 after every step, so the time that was left over is lost.");
        finding.remedy =
            Phrase::tr("Subtract each step from the accumulator, and keep the rest for the next frame.");
    } else if (run.isMeasured && run.traits.step > 0 && run.traits.accumulates && speed > 0) {
        finding.evidence =
            Phrase::tr("It takes a step for every %1 of the clock, and each simulates %2.",
                       wording::duration(run.traits.step / speed), wording::duration(run.traits.step));
        const bool isWholeMs = std::abs(std::remainder(run.traits.step / speed, 0.001)) < 3e-5;
        finding.remedy = wording::sentences(
            {run.stretch.start.traits().accumulates
                 ? Phrase::tr("Take from the accumulator just what a step simulates, from one constant.")
                 : Phrase::tr("Wait just as long for a step as it simulates, and carry over the time that is "
                              "left, in an accumulator."),
             isWholeMs ? Phrase::tr("It seems to count in whole milliseconds, which cannot hold this step.")
                       : ""});
    }
    return finding;
}

} // namespace loopscope
