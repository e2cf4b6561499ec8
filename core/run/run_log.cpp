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

Deltas deltasOf(const Clock& clock, std::int64_t begin, std::int64_t end)
{
    Deltas deltas;
    deltas.reserve(static_cast<std::size_t>(std::max<std::int64_t>(end - begin, 0)));
    for (std::int64_t index = begin; index < end; ++index)
        deltas.push_back(clock[index] - (index > 0 ? clock[index - 1] : Nanoseconds(0)));
    return deltas;
}

void RunLog::addLane(LaneChoice lane)
{
    scenario.lanes.push_back(std::move(lane));
    clocks.resize(scenario.lanes.size());
}

void RunLog::removeLane(int lane)
{
    scenario.lanes.erase(scenario.lanes.begin() + lane);
    clocks.erase(clocks.begin() + std::max(lane, 1));
    eraseChangesOf<event::LoopChanged>(events, lane);
    if (lane > 0)
        eraseChangesOf<event::FramesChanged>(events, lane);
    renumberAfter<event::LoopChanged>(events, lane);
    renumberAfter<event::FramesChanged>(events, lane);
}

void RunLog::replaceLoop(int lane, std::string loop)
{
    scenario.lanes[lane].loop = std::move(loop);
    eraseChangesOf<event::LoopChanged>(events, lane);
}

void RunLog::replaceOwnFrames(int lane, std::optional<Frames> frames)
{
    scenario.lanes[lane].ownFrames = std::move(frames);
    clocks[lane] = {};
    eraseChangesOf<event::FramesChanged>(events, lane);
}

} // namespace loopscope
