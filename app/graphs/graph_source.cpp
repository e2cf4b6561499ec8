#include "app/graphs/graph_source.h"

namespace loopscope {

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

std::vector<int> GraphSource::lanesIn(const GraphKind& kind) const
{
    if (kind.id == GraphId::Cost)
        return costs != nullptr && !lanes.empty() ? std::vector{0} : std::vector<int>();
    std::vector<int> drawn;
    drawn.reserve(lanes.size());
    for (int lane = 0; lane < std::ssize(lanes); ++lane) {
        if (!hidden[lane] && (kind.id != GraphId::Accumulator ||
                              std::ranges::any_of(lanes[lane].settings, &LaneSettings::accumulates)))
            drawn.push_back(lane);
    }
    return drawn;
}

} // namespace loopscope
