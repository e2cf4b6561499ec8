#include "app/graphs/graph_data.h"

#include <algorithm>

namespace loopscope {

std::span<const LaneSettings> GraphLane::settingsIn(TimeRange range) const
{
    const auto firstFrom = [this](Nanoseconds time) {
        return std::ranges::lower_bound(settings.begin() + 1, settings.end(), time, {}, &LaneSettings::since);
    };
    return {std::prev(firstFrom(range.from)), firstFrom(range.to)};
}

FrameSpan framesIn(const Trace& trace, TimeRange range)
{
    if (trace.empty() || range.to < trace.startOf(trace.first()))
        return {};
    return {trace.times().upperBound(range.from - Nanoseconds(1), trace.size()),
            std::min(trace.times().upperBound(range.to, trace.size()) + 1, trace.size())};
}

std::optional<std::int64_t> frameAt(const Trace& trace, Nanoseconds time)
{
    const FrameSpan frames = framesIn(trace, {time, time});
    return frames.count() > 0 ? std::optional(frames.begin) : std::nullopt;
}

void GraphSource::replace(GraphData data)
{
    std::erase_if(data.lanes, [](const GraphLane& lane) { return lane.trace == nullptr; });
    data.lanes.resize(std::min<std::size_t>(data.lanes.size(), limits::lanes));
    std::ranges::stable_sort(data.marks, {}, &GraphMark::time);
    if (data.lanes.size() != lanes.size())
        hidden.reset();
    static_cast<GraphData&>(*this) = std::move(data);
}

Timeline GraphSource::timeline() const
{
    return {static_cast<int>(lanes.size()), [this](int lane) -> const Trace& { return *lanes[lane].trace; }};
}

TimeRange GraphSource::extent() const
{
    TimeRange all{Nanoseconds::max(), Nanoseconds(0)};
    for (const GraphLane& lane : lanes) {
        if (lane.trace->empty())
            continue;
        all.from = std::min(all.from, lane.trace->startOf(lane.trace->first()));
        all.to = std::max(all.to, lane.trace->times().back());
    }
    return {std::min(all.from, all.to), all.to};
}

bool hasWhatItShows(const Trace& trace, const GraphKind& kind)
{
    const auto has = [&](const GraphKind::Curve& curve) { return trace.has(curve.series); };
    return kind.shape == GraphKind::Shape::Lines
               ? std::ranges::any_of(kind.curves, has)
               : has((kind.parts.empty() ? kind.curves : kind.parts).front());
}

const GraphKind::Curve& lastCurveOf(const Trace& trace, const GraphKind& kind)
{
    return *std::find_if(kind.curves.rbegin(), kind.curves.rend() - 1,
                         [&](const GraphKind::Curve& curve) { return trace.has(curve.series); });
}

bool GraphSource::offers(const GraphKind& kind) const
{
    return !kind.isOfCapture || std::ranges::any_of(lanes, [&](const GraphLane& lane) {
        return hasWhatItShows(*lane.trace, kind);
    });
}

bool GraphSource::isOfCapturesAlone() const
{
    return std::ranges::none_of(lanes,
                                [](const GraphLane& lane) { return lane.trace->has(seriesName::steps); });
}

std::vector<int> GraphSource::lanesIn(const GraphKind& kind) const
{
    std::vector<int> drawn;
    for (int lane = 0; lane < std::ssize(lanes); ++lane) {
        // A stack tells of the whole window's work, which goes on while its lane is hidden.
        if ((!hidden[lane] || kind.shape == GraphKind::Shape::Stack) &&
            hasWhatItShows(*lanes[lane].trace, kind) &&
            (kind.shape != GraphKind::Shape::Sawtooth ||
             std::ranges::any_of(lanes[lane].settings, &LaneSettings::accumulates)))
            drawn.push_back(lane);
    }
    if (kind.shape == GraphKind::Shape::Stack && drawn.size() > 1)
        drawn.resize(1); // one would hide another
    return drawn;
}

} // namespace loopscope
