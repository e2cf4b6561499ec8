#include "core/findings/causes.h"

#include "core/findings/deltas.h"
#include "core/findings/wording.h"

#include <cmath>
#include <utility>

namespace loopscope {
namespace {

/// A channel's value at the slow frames and at ordinary ones, in seconds.
struct Suspect {
    const Channel* channel = nullptr;
    double slow = 0;
    double usual = 0;

    double rise() const { return slow - usual; }
};

/// A channel that is more particular names the cause better. The CPU also waits for a GPU that is late, so
/// it comes last. 0 for a channel that is not time spent.
int particularity(Channel::Role role)
{
    using enum Channel::Role;
    if (role == Cost)
        return 4;
    if (role == GpuBusy)
        return 3;
    if (role == GameThread || role == RenderThread)
        return 2;
    return role == CpuBusy || role == Wait ? 1 : 0;
}

/// Of a sample of the frames from `begin` up to `end`, in seconds. Those with no value are left out.
std::vector<double> sampleOf(const Channel& channel, std::int64_t begin, std::int64_t end)
{
    const double perSecond = channel.unit == "ns" ? 1e9 : channel.unit == "us" ? 1e6 : 1e3;
    std::vector<double> values;
    for (std::int64_t index = std::max<std::int64_t>(begin, 0); index < end;
         index += 1 + (end - begin) / 500) {
        if (const float value = channel.values[index]; !std::isnan(value))
            values.push_back(value / perSecond);
    }
    return values;
}

/// A part of the game that writes no value in a frame took no time there.
double middleValue(const Channel& channel, std::int64_t begin, std::int64_t end)
{
    const std::vector<double> values = sampleOf(channel, begin, end);
    const bool isRare = channel.role == Channel::Role::Cost &&
                        std::ssize(values) * 4 < std::min<std::int64_t>(end - begin, 250);
    return values.empty() || isRare ? 0 : quantileOf(values, 0.5);
}

/// A user's column can be named like a cost and be a clock, or the frame time over again.
bool isPartOfFrame(const Suspect& suspect, double slowFrame, double usualFrame)
{
    if (suspect.channel->role != Channel::Role::Cost)
        return true;
    const bool isCopy = suspect.usual > 0.97 * usualFrame;
    return !isCopy && suspect.slow <= 1.1 * slowFrame + 0.001;
}

std::optional<Suspect> likeliest(std::vector<Suspect> suspects, double slowFrame, double usualFrame)
{
    std::erase_if(suspects, [&](const Suspect& one) {
        return one.rise() <= (slowFrame - usualFrame) / 2 || !isPartOfFrame(one, slowFrame, usualFrame);
    });
    if (suspects.empty())
        return std::nullopt;
    const auto rank = [](const Suspect& one) {
        return std::pair(particularity(one.channel->role), one.rise());
    };
    const Suspect greatest = std::ranges::max(suspects, {}, rank);
    // One cost can include another. If both rose alike, the smaller is the nearer to the cause.
    std::erase_if(suspects, [&](const Suspect& one) {
        return rank(one).first < rank(greatest).first || one.rise() < 0.8 * greatest.rise();
    });
    return std::ranges::min(suspects, {}, &Suspect::usual);
}

Cause causeFrom(const Suspect& suspect)
{
    const std::string& name = suspect.channel->name;
    const std::string slow = wording::duration(suspect.slow);
    const std::string usual = wording::duration(suspect.usual);
    if (suspect.channel->role == Channel::Role::CpuBusy)
        return {name, Phrase::tr(
                          "%1 rose from %2 to %3: the game was working, or waiting outside the present call.",
                          name, usual, slow)};
    if (suspect.channel->role == Channel::Role::Wait)
        return {name, Phrase::tr("%1 rose from %2 to %3: the game was waiting.", name, usual, slow)};
    return {name, Phrase::tr("%1 rose from %2 to %3.", name, usual, slow)};
}

} // namespace

std::optional<Cause> causeOfHitch(const Measurements& capture, std::size_t longest, double usual)
{
    constexpr std::int64_t neighbours = 40;
    const auto at = static_cast<std::int64_t>(longest);
    std::vector<Suspect> suspects;
    for (const Channel& channel : capture.channels) {
        if (particularity(channel.role) == 0)
            continue;
        // Tools differ in which row gets the work that made a frame late, and the GPU lags by a few frames.
        const std::int64_t lead = channel.role == Channel::Role::GpuBusy ? std::int64_t{queuedFrames} : 1;
        if (const std::vector<double> near = sampleOf(channel, at - lead, at + 2); !near.empty())
            suspects.push_back({&channel, std::ranges::max(near),
                                middleValue(channel, std::max<std::int64_t>(at - neighbours, 0),
                                            std::min(at + neighbours, std::ssize(capture.deltas)))});
    }
    const auto suspect = likeliest(std::move(suspects), toSeconds(capture.deltas[longest]), usual);
    return suspect ? std::optional(causeFrom(*suspect)) : std::nullopt;
}

std::optional<Cause> causeOfStretch(const Measurements& capture, std::size_t first, std::size_t last,
                                    double excess)
{
    const auto begin = static_cast<std::int64_t>(first);
    const auto end = static_cast<std::int64_t>(last) + 1;
    const std::int64_t size = std::ssize(capture.deltas);
    std::vector<Suspect> suspects;
    for (const Channel& channel : capture.channels) {
        if (particularity(channel.role) > 0)
            suspects.push_back(
                {&channel, middleValue(channel, begin, end),
                 begin > size - end ? middleValue(channel, 0, begin) : middleValue(channel, end, size)});
    }
    const double slow = typicalDelta(DeltaSpan(capture.deltas).subspan(first, last + 1 - first));
    const auto suspect = likeliest(std::move(suspects), slow, slow - excess);
    return suspect ? std::optional(causeFrom(*suspect)) : std::nullopt;
}

std::optional<double> longestPicture(const Measurements& capture, std::size_t first, std::size_t last)
{
    const DisplayTimes& times = capture.times;
    const auto begin = static_cast<std::int64_t>(first - std::min(first, queuedFrames));
    // A capture's first frame began before it did, and so did any stall of the screen.
    if (!times.isSound() || !times.shownBefore(static_cast<std::int64_t>(last)))
        return std::nullopt;
    std::optional<std::int64_t> before = times.shownBefore(begin);
    std::optional<double> longest;
    for (std::int64_t index = begin; index < times.size() && (!before || std::cmp_less(*before, last + 1));
         ++index) {
        if (!times[index].isShown())
            continue;
        if (before)
            longest = std::max(longest.value_or(0), toSeconds(times[index].shown - times[*before].shown));
        before = index;
    }
    return longest;
}

} // namespace loopscope
