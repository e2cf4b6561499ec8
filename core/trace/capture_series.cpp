#include "core/trace/capture_series.h"

#include "core/trace/trace.h"

namespace loopscope {
namespace {

const Channel* channelOfSeries(const Measurements& capture, std::string_view name)
{
    using enum Channel::Role;
    if (name == seriesName::cpuTime)
        return capture.channelFor({CpuBusy, GameThread});
    for (const auto& [alias, role] : {std::pair(seriesName::renderTime, RenderThread),
                                      {seriesName::gpuTime, GpuBusy},
                                      {seriesName::cpuLoad, CpuLoad},
                                      {seriesName::gpuLoad, GpuLoad}}) {
        if (name == alias)
            return capture.channelFor({role});
    }
    const auto firstThat = [&](const auto& fits) {
        const auto found = std::ranges::find_if(capture.channels, [&](const Channel& channel) {
            return channel.values.size() > 0 && fits(channel);
        });
        return found != capture.channels.end() ? &*found : nullptr;
    };
    for (const auto& alias : {std::pair(seriesName::running, Running),
                              {seriesName::blocked, Blocked},
                              {seriesName::preempted, Preempted},
                              {seriesName::presenting, Presenting}}) {
        if (name == alias.first)
            return firstThat([&](const Channel& channel) { return channel.role == alias.second; });
    }
    if (name == seriesName::timedPart)
        return firstThat(std::mem_fn(&Channel::isTimedPart));
    if (!name.starts_with(seriesName::channelPrefix))
        return nullptr;
    return firstThat([&](const Channel& channel) {
        return channel.name == name.substr(seriesName::channelPrefix.size());
    });
}

/// A series that compares each shown frame with the one shown before it.
CaptureSeries betweenPictures(const DisplayTimes& times,
                              double (*valueOf)(FrameTimes before, FrameTimes after))
{
    return {"ms", [&times, valueOf](std::int64_t index) {
                const auto before = times[index].isShown() ? times.shownBefore(index) : std::nullopt;
                return before ? static_cast<float>(valueOf(times[*before], times[index]))
                              : PackedValues::missing;
            }};
}

std::optional<CaptureSeries> displaySeries(const DisplayTimes& times, std::string_view name)
{
    if (name == seriesName::shown)
        return betweenPictures(
            times, [](FrameTimes before, FrameTimes after) { return toMs(after.shown - before.shown); });
    if (name == seriesName::animationError)
        return betweenPictures(times, [](FrameTimes before, FrameTimes after) -> double {
            return before.hasStart() && after.hasStart() ? animationErrorMs(before, after)
                                                         : PackedValues::missing;
        });
    if (name == seriesName::neverShown)
        return CaptureSeries{"",
                             [&times](std::int64_t index) { return times[index].isShown() ? 0.0F : 1.0F; }};
    if (name == seriesName::latency)
        return CaptureSeries{"ms", [&times](std::int64_t index) {
                                 const FrameTimes frame = times[index];
                                 return frame.isShown() && frame.hasStart()
                                            ? static_cast<float>(toMs(frame.shown - frame.start))
                                            : PackedValues::missing;
                             }};
    return std::nullopt;
}

} // namespace

std::optional<CaptureSeries> captureSeries(const Measurements& capture, std::string_view name)
{
    if (name == seriesName::made)
        return CaptureSeries{"ms", [&deltas = capture.deltas](std::int64_t index) {
                                 return index < std::ssize(deltas)
                                            ? static_cast<float>(
                                                  toMs(deltas[static_cast<std::size_t>(index)]))
                                            : PackedValues::missing;
                             }};
    if (const Channel* channel = channelOfSeries(capture, name))
        return CaptureSeries{channel->unit, [channel](std::int64_t index) { return channel->values[index]; }};
    return capture.times.isSound() ? displaySeries(capture.times, name) : std::nullopt;
}

} // namespace loopscope
