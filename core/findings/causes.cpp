#include "core/findings/causes.h"

#include "core/findings/deltas.h"
#include "core/findings/wording.h"

#include <cmath>
#include <map>
#include <set>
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

bool isOfThread(Channel::Role role)
{
    using enum Channel::Role;
    return role == Running || role == Blocked || role == Preempted || role == Presenting;
}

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
    return role == CpuBusy || role == Wait || isOfThread(role) ? 1 : 0;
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

/// "70 of these 83 ms".
std::string shareOfFrame(double part, double frame)
{
    const int decimals = frame < 0.02 ? 1 : 0;
    return Phrase::tr("%1 of these %2 ms", formatRounded(std::min(part, frame) * 1000, decimals),
                      formatRounded(frame * 1000, decimals));
}

/// What else `record` counted in that frame, if there was much of it.
std::string describeThreadsWork(const Measurements& capture, std::int64_t frame)
{
    const auto countOf = [&](Channel::Role role) {
        const Channel* channel = capture.channelFor({role});
        const double count = channel != nullptr ? channel->values[frame] : 0;
        return count > 0 && count > 5 * middleValue(*channel, frame - 40, frame + 40) * 1000 ? count : 0;
    };
    const double kilobytes = countOf(Channel::Role::DiskRead);
    const double faults = countOf(Channel::Role::PageFaults);
    return wording::sentences(
        {kilobytes >= 1000 ? Phrase::tr("It read %1 MB from the disk.", wording::number(kilobytes / 1000))
         : kilobytes > 0   ? Phrase::tr("It read %1 kB from the disk.", wording::number(kilobytes))
                           : "",
         faults >= 500
             ? Phrase::tr("It had %1 page faults, as when memory is first used.", wording::number(faults))
             : ""});
}

Cause causeInThread(const Suspect& suspect, double frame)
{
    const std::string& name = suspect.channel->name;
    const std::string share = shareOfFrame(suspect.slow, frame);
    if (suspect.channel->role == Channel::Role::Running)
        return {
            name, Phrase::tr("The thread was running for %1.", share),
            Phrase::tr(
                "The time went into the game's own work. Time its parts in the log, or profile it there.")};
    if (suspect.channel->role == Channel::Role::Blocked)
        return {name, Phrase::tr("The thread was asleep or blocked for %1.", share),
                Phrase::tr("Look for a wait: on a file, the network, a lock, another thread or the GPU.")};
    if (suspect.channel->role == Channel::Role::Preempted)
        return {name, Phrase::tr("The thread was ready, but waited for a processor, for %1.", share),
                Phrase::tr("Other programs, or the game's other threads, kept the processors busy.")};
    return {name, Phrase::tr("The present call took %1.", share),
            Phrase::tr("The game was waiting for the GPU, its driver or the compositor.")};
}

Cause causeInFrame(const Suspect& suspect, double frame)
{
    if (isOfThread(suspect.channel->role))
        return causeInThread(suspect, frame);
    if (suspect.channel->role != Channel::Role::Cost)
        return causeFrom(suspect);
    const std::string& name = suspect.channel->name;
    const std::string part = suspect.channel->isTimedPart() ? name.substr(0, name.size() - 3) : name;
    const std::string share = shareOfFrame(suspect.slow, frame);
    return {
        name,
        suspect.usual >= 0.0005
            ? Phrase::tr("%1 took %2, and usually takes %3.", part, share, wording::duration(suspect.usual))
            : Phrase::tr("%1 took %2.", part, share),
        Phrase::tr("Make %1 quicker, spread it over several frames, or move it to another thread.", part)};
}

/// Lines that differ only in their numbers say the same.
std::string withoutFigures(std::string text)
{
    std::erase_if(text, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
    return text;
}

/// The first few that differ, each in quotes.
std::string quotedTexts(std::span<const FrameText> texts, const std::set<std::string>& routine)
{
    constexpr std::size_t mostQuoted = 5;
    std::vector<std::string> quoted;
    std::size_t others = 0;
    for (const FrameText& line : texts) {
        const std::string text = Phrase::tr("“%1”", line.text);
        if (routine.contains(withoutFigures(line.text)) || std::ranges::count(quoted, text) > 0)
            continue;
        if (quoted.size() < mostQuoted)
            quoted.push_back(text);
        else
            ++others;
    }
    return others > 0 ? Phrase::tr("%1, and %2 more", joined(quoted), others) : joined(quoted);
}

} // namespace

std::string describeGamesWords(const Measurements& capture, std::size_t first, std::size_t last)
{
    // A line can reach the log a frame before or after the one that it was printed in.
    const std::int64_t begin = static_cast<std::int64_t>(first) - 1;
    const std::int64_t end = static_cast<std::int64_t>(last) + 2;
    constexpr std::int64_t reach = 20;
    std::map<std::string, std::set<std::int64_t>> framesWith;
    for (const std::int64_t from : {begin - reach, end}) {
        for (const FrameText& line : textsIn(capture.printed, from, from + reach))
            framesWith[withoutFigures(line.text)].insert(line.frame);
    }
    std::set<std::string> routine;
    for (const auto& [text, frames] : framesWith) {
        if (std::ssize(frames) >= reach / 2)
            routine.insert(text);
    }
    const std::string marks = quotedTexts(textsIn(capture.marks, begin, end - 1), {});
    const std::string printed = quotedTexts(textsIn(capture.printed, begin, end), routine);
    return wording::sentences(
        {marks.empty() ? "" : Phrase::tr("The game marked it %1.", marks),
         printed.empty() ? "" : Phrase::tr("Around it, the game printed %1.", printed)});
}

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
        if (const std::vector<double> near = isOfThread(channel.role) ? sampleOf(channel, at, at + 1)
                                                                      : sampleOf(channel, at - lead, at + 2);
            !near.empty())
            suspects.push_back({&channel, std::ranges::max(near),
                                middleValue(channel, std::max<std::int64_t>(at - neighbours, 0),
                                            std::min(at + neighbours, std::ssize(capture.deltas)))});
    }
    const double frame = toSeconds(capture.deltas[longest]);
    const auto suspect = likeliest(suspects, frame, usual);
    if (!suspect)
        return std::nullopt;
    Cause cause = causeInFrame(*suspect, frame);
    // Whether a part of the game was working or waiting says how to mend it.
    std::erase_if(suspects, [](const Suspect& one) { return !isOfThread(one.channel->role); });
    if (const auto state = likeliest(suspects, frame, usual))
        cause.sentence = wording::sentences(
            {cause.sentence, state->channel != suspect->channel ? causeInThread(*state, frame).sentence : "",
             describeThreadsWork(capture, at)});
    const Channel* disk = capture.channelFor({Channel::Role::DiskRead});
    if (suspect->channel->role == Channel::Role::Blocked && disk != nullptr && disk->values[at] >= 1000)
        cause.advice = Phrase::tr("Read those files earlier, or on another thread.");
    return cause;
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
