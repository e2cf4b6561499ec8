#include "app/live/scenario.h"

#include "core/text/text.h"

namespace loopscope {

FramesInfo FramesChoice::info() const
{
    if (isList())
        return {name.toStdString(), listDisplayHz, listDisplayHz};
    const std::string rate = formatRounded(hz(), 3) + " Hz";
    if (kind == Live)
        return {pacer.toStdString() + " " + rate, hz()};
    Settings faults = display;
    faults.set("hz", faults.find("hz")->initial);
    return {std::string(trimmed("simulated " + rate + " " + faults.text())), hz(),
            SimulatedDisplay::vsyncRate(display)};
}

std::shared_ptr<FrameFeed> FramesChoice::makeFeed(std::int64_t first) const
{
    if (isList())
        return std::make_shared<ListedFrames>(deltas, first);
    return kind == Simulated ? std::make_shared<SimulatedDisplay>(display) : nullptr;
}

LaneSetup Scenario::laneSetup(int lane) const
{
    const LaneChoice& choice = lanes[lane];
    return {choice.loop, choice.ownFrames ? std::optional(choice.ownFrames->info()) : std::nullopt};
}

Setup Scenario::setup() const
{
    Setup setup{.lanes = {}, .frames = frames.info(), .boxSpeed = boxSpeed};
    for (int lane = 0; lane < std::ssize(lanes); ++lane)
        setup.lanes.push_back(laneSetup(lane));
    return setup;
}

} // namespace loopscope
