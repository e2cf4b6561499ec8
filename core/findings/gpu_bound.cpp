#include "core/findings/findings.h"
#include "core/findings/wording.h"

#include <cmath>
#include <utility>

namespace loopscope {
namespace {

struct BusyShare {
    double share = 0; ///< of the time of the frames that have a value
    std::int64_t frames = 0;
};

/// `isFull` is given the channel's value and the frame's length, both as means over a few frames, since the
/// GPU's work for one frame is spread over the next ones.
BusyShare shareWhere(const Measurements& capture, const Channel& channel, const auto& isFull)
{
    constexpr std::size_t together = 8;
    BusyShare busy;
    double full = 0;
    double all = 0;
    for (std::size_t begin = 0; begin < capture.deltas.size(); begin += together) {
        double sum = 0;
        double ms = 0;
        int count = 0;
        for (std::size_t index = begin; index < std::min(begin + together, capture.deltas.size()); ++index) {
            if (const float value = channel.values[static_cast<std::int64_t>(index)]; !std::isnan(value)) {
                sum += value;
                ms += toMs(capture.deltas[index]);
                ++count;
            }
        }
        busy.frames += count;
        all += ms;
        full += count > 0 && isFull(sum / count, ms / count) ? ms : 0;
    }
    busy.share = all > 0 ? full / all : 0;
    return busy;
}

} // namespace

std::optional<Finding> gpuBoundFinding(const Measurements& capture)
{
    // The load is of the whole GPU, other programs included, so the game's own GPU time is the better
    // witness.
    const Channel* time = capture.channelFor({Channel::Role::GpuBusy});
    const Channel* channel = time != nullptr ? time : capture.channelFor({Channel::Role::GpuLoad});
    if (channel == nullptr)
        return std::nullopt;
    const BusyShare busy = shareWhere(capture, *channel, [&](double value, double frameMs) {
        return time != nullptr ? value >= 0.9 * frameMs : value >= 95;
    });
    if (busy.share <= 0.5 || std::cmp_less(busy.frames, framesToFindHitches))
        return std::nullopt;
    return Finding{
        .id = "gpu-bound",
        .lastFrame = std::ssize(capture.deltas),
        .message =
            Phrase::tr("The GPU limits the frame rate for %1 of the capture.", wording::percent(busy.share)),
        .evidence =
            time != nullptr
                ? Phrase::tr("In that time, %1 is 90% of the frame time or more. Its mean over all is %2.",
                             channel->name, wording::duration(channel->mean() / 1000))
                : Phrase::tr("In that time, %1 is 95% or more. Its mean over all is %2%.", channel->name,
                             wording::number(channel->mean())),
        .remedy = Phrase::tr(
            "For more frames, lower the resolution or the graphics settings; faster game code will not help. "
            "For less latency, limit the frame rate to a little below this one."),
        .cause = channel->name};
}

} // namespace loopscope
