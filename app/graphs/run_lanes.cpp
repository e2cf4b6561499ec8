#include "app/graphs/run_lanes.h"

#include "core/run/run.h"

namespace loopscope {
namespace {

LaneSettings settingsOfLane(const Lane& lane, Nanoseconds since)
{
    const StepperTraits& traits = lane.stepper().traits();
    const double hz = lane.frames().nominalHz;
    const bool hasCap = traits.accumulates || traits.maxSteps > 1;
    return {since, hz > 0 ? 1000 / hz : 0, traits.step * 1000, hasCap ? traits.maxSteps : 0,
            traits.accumulates};
}

} // namespace

std::vector<GraphLane> graphLanesOf(const Run& run)
{
    // Not from the set-up: the events that followed it may have been dropped with the oldest frames.
    World world = run.at(run.firstFrame());
    std::vector<GraphLane> lanes;
    lanes.reserve(world.lanes().size());
    for (int lane = 0; lane < run.laneCount(); ++lane)
        lanes.push_back({&run.trace(lane),
                         QString::fromStdString(run.now().lanes()[lane].stepper().spec()),
                         {settingsOfLane(world.lanes()[lane], {})},
                         run.log().setup.lanes[lane].ownFrames.has_value()});
    for (const auto& [frame, change] : run.log().events) {
        if (!std::holds_alternative<event::LoopChanged>(change) &&
            !std::holds_alternative<event::FramesChanged>(change))
            continue;
        world.apply(change);
        for (int lane = 0; lane < run.laneCount(); ++lane) {
            std::vector<LaneSettings>& history = lanes[lane].settings;
            if (history.back() == settingsOfLane(world.lanes()[lane], history.back().since))
                continue;
            if (history.back().since == run.timeOf(frame))
                history.pop_back(); // no frame ran that way
            history.push_back(settingsOfLane(world.lanes()[lane], run.timeOf(frame)));
        }
    }
    return lanes;
}

} // namespace loopscope
