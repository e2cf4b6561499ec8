#include "app/live/scenario_change.h"

namespace loopscope {

ScenarioChange gentlestChange(const Scenario& current, const Scenario& wanted, RunSituation run)
{
    const bool framesChange = wanted.frames != current.frames;
    if (wanted.boxSpeed != current.boxSpeed || wanted.lanes.size() < current.lanes.size() ||
        (framesChange && (wanted.frames.isList() || current.frames.isList())))
        return ScenarioChange::NewRun;

    // An event comes at the end of the run, where someone who looks at its past would not see it.
    const bool eventIsSeen = !run.isInPast && current.frames.kind != FramesChoice::Captured;
    bool needsReplay = wanted.lanes.size() > current.lanes.size();
    for (std::size_t lane = 0; lane < wanted.lanes.size(); ++lane) {
        const LaneChoice before = lane < current.lanes.size() ? current.lanes[lane] : LaneChoice{};
        const LaneChoice& after = wanted.lanes[lane];
        if (after.ownFrames != before.ownFrames && after.hasOwnPacer())
            return ScenarioChange::NewRun; // a live pacer has no past
        if (after.ownFrames != before.ownFrames || (after.loop != before.loop && !eventIsSeen))
            needsReplay = true;
    }
    if (!needsReplay)
        return ScenarioChange::Events;
    return run.isWhole && !framesChange ? ScenarioChange::Replay : ScenarioChange::NewRun;
}

} // namespace loopscope
