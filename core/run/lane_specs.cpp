#include "core/run/lane_specs.h"

#include "core/run/measured_loop.h"
#include "core/text/text.h"

namespace loopscope {
namespace {

bool isMeasuredSpec(std::string_view spec)
{
    return equalsIgnoringCase(trimmed(spec.substr(0, spec.find(':'))), measuredId);
}

} // namespace

LaneChoice laneOfSpec(std::string_view spec)
{
    if (!isMeasuredSpec(spec))
        return {spec.empty() ? std::string() : Stepper(spec).spec()};
    measuredSettings(spec, {});
    const std::string_view options = spec.substr(std::min(spec.find(':'), spec.size()));
    return {.loop = "",
            .givenSteps = std::make_shared<const GivenSteps>(
                GivenSteps{.name = std::string(measuredId).append(options)})};
}

void chooseLoop(LaneChoice& lane, std::string_view spec)
{
    const LaneChoice chosen = laneOfSpec(spec);
    lane.loop = chosen.loop;
    lane.givenSteps = chosen.givenSteps;
}

void giveLoggedSteps(LaneChoice& lane, const Frames& frames)
{
    const Measurements none;
    if (playsLoggedSteps(lane) && lane.givenSteps->frames.size() == 0)
        lane.givenSteps = MeasuredLoop(lane.spec(), frames.measured ? *frames.measured : none).steps();
}

std::string offeredLoopOf(const Frames& frames)
{
    const bool lacksLength =
        frames.measured && frames.measured->loop.hasSteps() && !frames.measured->loop.isComplete();
    return lacksLength ? std::string(measuredId) + ":rate=60" : ownLoopOf(frames);
}

bool playsLoggedSteps(const LaneChoice& lane)
{
    return lane.loop.empty() && isMeasuredSpec(lane.spec());
}

std::string ownLoopOf(const Frames& frames)
{
    return std::string(frames.measured && frames.measured->loop.isComplete() ? measuredId : "");
}

} // namespace loopscope
