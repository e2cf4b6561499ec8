#include "core/frames/measurements.h"

#include "core/limits.h"

#include <algorithm>
#include <cmath>

namespace loopscope {
namespace {

void keepPrintedNearLongFrames(std::vector<FrameText>& printed, const Deltas& deltas)
{
    const auto longestNear = [&](const FrameText& line) {
        return *std::max_element(deltas.begin() + std::max<std::int64_t>(line.frame - 1, 0),
                                 deltas.begin() + std::min(line.frame + 2, std::ssize(deltas)));
    };
    std::ranges::stable_sort(printed, std::greater(), longestNear);
    printed.resize(printed.size() / 2);
    std::ranges::stable_sort(printed, {}, &FrameText::frame);
}

} // namespace

std::span<const FrameText> textsIn(std::span<const FrameText> texts, std::int64_t begin, std::int64_t end)
{
    return {std::ranges::lower_bound(texts, begin, {}, &FrameText::frame),
            std::ranges::lower_bound(texts, std::max(begin, end), {}, &FrameText::frame)};
}

bool Measurements::addMark(std::string text)
{
    if (std::ssize(marks) >= limits::marks)
        return false;
    marks.push_back({std::ssize(deltas) - 1, std::move(text)});
    return true;
}

void Measurements::addPrinted(std::string text)
{
    printed.push_back({std::ssize(deltas) - 1, std::move(text)});
    if (std::ssize(printed) > limits::printedLines)
        keepPrintedNearLongFrames(printed, deltas);
}

const Channel* Measurements::channelFor(std::initializer_list<Channel::Role> roles) const
{
    // A machine with two GPUs has a channel for each, and the busier one runs the game.
    const Channel* best = nullptr;
    for (const Channel& channel : channels) {
        const bool fits =
            std::ranges::count(roles, channel.role) > 0 && channel.values.size() > 0 && channel.max > 0;
        if (fits && (best == nullptr || channel.mean() > best->mean()))
            best = &channel;
    }
    return best;
}

Nanoseconds Measurements::startDelta(std::int64_t index) const
{
    const FrameTimes before = index > 0 ? times[index - 1] : FrameTimes();
    const FrameTimes frame = times[index];
    return before.hasStart() && frame.hasStart()
               ? std::clamp(frame.start - before.start, Nanoseconds(0), limits::delta)
               : deltas[static_cast<std::size_t>(index)];
}

Deltas Measurements::startDeltas() const
{
    Deltas starts(deltas.size());
    for (std::int64_t index = 0; index < std::ssize(deltas); ++index)
        starts[static_cast<std::size_t>(index)] = startDelta(index);
    return starts;
}

void Measurements::append(const Measurements& other, std::int64_t begin, std::int64_t end,
                          bool withAllChannels)
{
    const std::int64_t shift = std::ssize(deltas) - begin;
    for (std::int64_t index = begin; index < std::min(end, other.times.size()); ++index) {
        while (times.size() < index + shift)
            times.append({});
        times.append(other.times[index]);
    }
    for (const Channel& from : other.channels) {
        if (!withAllChannels && from.role == Channel::Role::Other)
            continue;
        auto to = std::ranges::find(channels, from.name, &Channel::name);
        for (std::int64_t index = begin; index < std::min(end, from.values.size()); ++index) {
            const float value = from.values[index];
            if (std::isnan(value) || (to == channels.end() && std::ssize(channels) == limits::channels))
                continue;
            if (to == channels.end())
                to = channels.insert(to, {from.name, from.unit, from.role});
            to->values.set(index + shift, value);
            to->tally(value);
        }
    }
    deltas.insert(deltas.end(), other.deltas.begin() + begin, other.deltas.begin() + end);
    for (std::int64_t index = begin; index < std::min(end, std::ssize(other.loop.frames())); ++index)
        loop.set(index + shift, other.loop[index]);
    for (const auto& [frame, text] : textsIn(other.marks, begin, end)) {
        if (std::ssize(marks) < limits::marks)
            marks.push_back({frame + shift, text});
    }
    for (const auto& [frame, text] : textsIn(other.printed, begin, end))
        printed.push_back({frame + shift, text});
    while (std::ssize(printed) > limits::printedLines)
        keepPrintedNearLongFrames(printed, deltas);
    isSampled = isSampled || other.isSampled;
    isGameLog = isGameLog || other.isGameLog;
    loop.isTable = loop.isTable || other.loop.isTable;
}

Measurements Measurements::slice(std::int64_t begin, std::int64_t end, bool withAllChannels) const
{
    Measurements part{.warnings = warnings};
    part.append(*this, begin, end, withAllChannels);
    for (auto before = static_cast<std::size_t>(begin); before > 0 && loop.has(&LoggedFrame::step);
         --before) {
        if (const double step = loop[before - 1].step; !std::isnan(step)) {
            part.loop.beginWithStep(step);
            break;
        }
    }
    return part;
}

} // namespace loopscope
