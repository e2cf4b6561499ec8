#include "app/live/scenario.h"

#include "core/run/run_log.h"
#include "core/text/text.h"

namespace loopscope {
namespace {

FramesChoice recordedFrames(const Column<Nanoseconds>& clock, const QString& name, const FramesInfo& info)
{
    auto deltas = std::make_shared<Deltas>();
    for (std::int64_t index = 0; index < clock.size(); ++index)
        deltas->push_back(clock[index] - (index > 0 ? clock[index - 1] : Nanoseconds(0)));
    return {.kind = FramesChoice::Captured, .deltas = deltas, .name = name, .listDisplayHz = info.displayHz};
}

} // namespace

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

Scenario Scenario::ofRecording(const RunLog& log, const QString& name)
{
    Scenario scenario{.lanes = {},
                      .frames = recordedFrames(log.clocks[0], name, log.setup.frames),
                      .boxSpeed = log.setup.boxSpeed};
    for (const LaneSetup& lane : log.setup.lanes) {
        LaneChoice choice{lane.loop};
        if (lane.ownFrames)
            choice.ownFrames = recordedFrames(log.clocks[scenario.lanes.size()],
                                              lane.ownFrames->label.c_str(), *lane.ownFrames);
        scenario.lanes.push_back(choice);
    }
    return scenario;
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
