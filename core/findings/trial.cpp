#include "core/findings/trial.h"

namespace loopscope {
namespace {

Lane laneForTrial(const LaneStretch& stretch, const std::string& spec)
{
    if (!stretch.start.stepper() && spec == stretch.start.loopName())
        return stretch.start;
    if (stretch.start.lastFrame().number == 0 || !stretch.start.stepper()) {
        Lane fresh = wholeLane({}, spec, stretch.start.frames()).start;
        fresh.skipTo(stretch.start.lastFrame().number);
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

bool hasLessError(const Smoothness& after, const Smoothness& before, double share)
{
    // An error that a table rounds to nothing cannot be seen to fall.
    constexpr double leastShown = 1e-6;
    const double error = before.animationError().value_or(0);
    return error >= leastShown && after.animationError().value_or(error) < share * error;
}

} // namespace loopscope
