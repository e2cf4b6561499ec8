#include "core/findings/trial.h"

#include "core/loop/registry.h"
#include "core/text/text.h"

namespace loopscope {
namespace {

Lane laneForTrial(const LaneStretch& stretch, const std::string& spec)
{
    if (!stretch.start.stepper() && spec == stretch.start.loopName())
        return stretch.start;
    if (stretch.start.lastFrame().number == 0 || !stretch.start.stepper()) {
        Lane fresh = wholeLane({}, spec, stretch.start.frames()).start;
        fresh.skipTo(stretch.start.lastFrame().number);
        fresh.roundAs(stretch.start);
        return fresh;
    }
    Lane lane = stretch.start;
    if (spec != lane.loopName())
        lane.setLoop(spec);
    return lane;
}

} // namespace

Smoothness tryLoop(const LaneStretch& stretch, const std::string& spec,
                   const std::function<void(const FrameRecord&)>& visit)
{
    const bool hasOtherFrames = stretch.framesUnder && spec != stretch.start.loopName();
    const auto otherFrames = hasOtherFrames ? stretch.framesUnder(spec) : std::vector<Nanoseconds>();
    Lane lane = laneForTrial(stretch, spec);
    Smoothness totals; // the lane's own would include what came before the stretch
    auto refocus = stretch.refocuses.begin();
    for (const Nanoseconds delta : hasOtherFrames ? DeltaSpan(otherFrames) : stretch.deltas) {
        for (; refocus != stretch.refocuses.end() && *refocus < lane.lastFrame().time + delta; ++refocus)
            lane.refocus();
        if (lane.lastFrame().number % 65'536 == 0 && stretch.checkpoint)
            stretch.checkpoint();
        lane.advance(delta);
        totals.add(lane.lastFrame(), lane.display());
        if (visit)
            visit(lane.lastFrame());
    }
    return totals;
}

TriedLoop bestSmoothing(const LaneStretch& stretch, double rate)
{
    std::optional<TriedLoop> best;
    for (const std::string id : {"smooth", "steady", "glaiel"}) {
        LoopSpec loop = LoopSpec::parse(id);
        const Option& option = *loop.settings.find("rate");
        loop.settings.set("rate", std::clamp(rate, option.least, option.most));
        const TriedLoop tried{loop.text(), tryLoop(stretch, loop.text())};
        if (!best || hasLessError(tried.totals, best->totals, 0.98))
            best = tried;
    }
    return *best;
}

std::string describePrice(const Smoothness& before, const Smoothness& after)
{
    if (!before.latency().mean() || !after.latency().mean())
        return {};
    const double added = *after.latency().mean() - *before.latency().mean();
    if (std::abs(added) < 0.0005)
        return Phrase::tr("It adds no latency.");
    const std::string ms = formatRounded(std::abs(added) * 1000, std::abs(added) < 0.01 ? 1 : 0);
    return added > 0 ? Phrase::tr("It adds %1 ms of latency.", ms)
                     : Phrase::tr("It also saves %1 ms of latency.", ms);
}

bool hasLessError(const Smoothness& after, const Smoothness& before, double share)
{
    // An error that a table rounds to nothing cannot be seen to fall.
    constexpr double leastShown = 1e-6;
    const double error = before.animationError().value_or(0);
    return error >= leastShown && after.animationError().value_or(error) < share * error;
}

} // namespace loopscope
