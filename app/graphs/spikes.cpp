#include "app/graphs/spikes.h"

#include <QPainter>

namespace loopscope {

std::vector<Spike> spikesOf(const Graph& graph, const GraphContext& context)
{
    std::vector<Spike> found;
    const TimeRange view = context.time.axis.range();
    const int slotColumns =
        std::clamp(qRound(4 * context.style.line * context.style.pixelRatio), 1, context.time.axis.columns);
    const Nanoseconds slot = context.time.axis.perColumn * slotColumns;
    const auto excess = [&graph](double value) {
        return std::max(value - graph.axis().high, graph.kind().isSigned() ? graph.axis().low - value : 0);
    };
    for (const int lane : context.source.lanesIn(graph.kind())) {
        const Trace& trace = *context.source.lanes[lane].trace;
        const Series& series = trace[graph.kind().curves.front().metric];
        const auto furthestIn = [&](TimeRange range) -> std::optional<Spike> {
            const FrameSpan frames = framesIn(trace, range);
            const MinMax values = series.extremes(frames.begin, frames.end);
            const float value = excess(values.max) >= excess(values.min) ? values.max : values.min;
            if (values.isEmpty() || excess(value) <= 0)
                return std::nullopt;
            const std::int64_t index = series.indexOf(value, frames.begin, frames.end);
            return Spike{{trace.startOf(index), trace.times()[index]}, value};
        };
        if (!furthestIn(view))
            continue;
        for (Nanoseconds from = view.from / slot * slot; from < view.to; from += slot) {
            if (const auto spike = furthestIn({std::max(from, view.from), std::min(from + slot, view.to)}))
                found.push_back(*spike);
        }
    }
    std::ranges::stable_sort(found, std::greater(), [&](const Spike& spike) { return excess(spike.value); });
    return found;
}

void paintSpikeLabels(QPainter& painter, const Graph& graph, const GraphContext& context)
{
    const QRect& plot = graph.plot();
    const GraphStyle& style = context.style;
    std::vector<QRect> taken;
    for (const Spike& spike : spikesOf(graph, context)) {
        const bool isAbove = spike.value > graph.axis().high;
        const QString value = graph.kind().id == GraphId::Steps
                                  ? QString::number(spike.value)
                                  : formatReading(spike.value) + ' ' + graph.kind().unit;
        const QString label = (isAbove ? "▲ " : "▼ ") + value;
        const auto xOf = [&](Nanoseconds time) {
            return std::clamp(context.time.xOf(time), plot.left(), plot.right());
        };
        QRect box({}, style.tagSize(label));
        const int middle = (xOf(spike.time.from) + xOf(spike.time.to)) / 2;
        const int left = xOf(spike.time.to) - xOf(spike.time.from) > box.width()
                             ? middle - box.width() / 2
                             : middle - style.line * 6 / 10;
        box.moveTo(std::max(std::min(left, plot.right() - box.width()), plot.left()),
                   isAbove ? plot.top() + 1 : plot.bottom() - box.height());
        if (std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(box); }))
            continue;
        taken.push_back(box.adjusted(-2, 0, 2, 0));
        style.drawTag(painter, box.topLeft(), label, style.plot, style.warning);
    }
}

} // namespace loopscope
