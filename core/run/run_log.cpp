#include "core/run/run_log.h"

#include <algorithm>

namespace loopscope {
namespace {

template <typename Change>
void eraseChangesOf(std::vector<LoggedEvent>& events, int lane)
{
    std::erase_if(events, [lane](const LoggedEvent& logged) {
        const auto* change = std::get_if<Change>(&logged.event);
        return change && change->lane == lane;
    });
}

template <typename Change>
void renumberAfter(std::vector<LoggedEvent>& events, int lane)
{
    for (LoggedEvent& logged : events) {
        if (auto* change = std::get_if<Change>(&logged.event); change && change->lane > lane)
            --change->lane;
    }
}

} // namespace

bool RunLog::isWhole() const
{
    return std::ranges::all_of(clocks, [](const auto& clock) { return clock.first() == 0; });
}

void RunLog::addLane(LaneSetup lane)
{
    setup.lanes.push_back(std::move(lane));
    clocks.resize(setup.lanes.size());
}

void RunLog::removeLane(int lane)
{
    setup.lanes.erase(setup.lanes.begin() + lane);
    clocks.erase(clocks.begin() + std::max(lane, 1));
    eraseChangesOf<event::LoopChanged>(events, lane);
    if (lane > 0)
        eraseChangesOf<event::FramesChanged>(events, lane);
    renumberAfter<event::LoopChanged>(events, lane);
    renumberAfter<event::FramesChanged>(events, lane);
}

void RunLog::replaceLoop(int lane, std::string loop)
{
    setup.lanes[lane].loop = std::move(loop);
    eraseChangesOf<event::LoopChanged>(events, lane);
}

void RunLog::replaceOwnFrames(int lane, std::optional<FramesInfo> frames)
{
    setup.lanes[lane].ownFrames = std::move(frames);
    clocks[lane] = {};
    eraseChangesOf<event::FramesChanged>(events, lane);
}

} // namespace loopscope
