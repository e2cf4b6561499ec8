#include "app/graphs/graph_stack.h"

#include <QPainter>

namespace loopscope {

GraphStack::GraphStack(GraphStyle style) : m_style(std::move(style))
{
    for (const GraphKind& kind : graphKinds())
        m_graphs.emplace_back(kind);
    showGraphs({});
}

void GraphStack::showGraphs(const QStringList& keys)
{
    const bool namesAny =
        std::ranges::any_of(graphKinds(), [&](const GraphKind& kind) { return keys.contains(kind.key); });
    for (Graph& graph : m_graphs)
        graph.setShown(namesAny ? keys.contains(graph.kind().key) : graph.kind().id <= GraphId::Steps);
    invalidate();
}

void GraphStack::setData(GraphData data)
{
    m_source.replace(std::move(data));
    m_hover.reset();
    invalidate();
}

void GraphStack::setLaneHidden(int lane, bool hidden)
{
    m_source.hidden[lane] = hidden;
    invalidate();
}

void GraphStack::setStyle(GraphStyle style)
{
    m_style = std::move(style);
    invalidate();
}

void GraphStack::invalidate()
{
    std::ranges::for_each(m_graphs, &Graph::invalidate);
}

const Graph* GraphStack::graphAt(int y) const
{
    const auto found = std::ranges::find_if(m_graphs, [y](const Graph& graph) {
        return graph.isShown() && y >= graph.area().top() && y <= graph.area().bottom();
    });
    return found != m_graphs.end() ? &*found : nullptr;
}

/// It depends on which graphs are shown and not on their values, so that the plots hold still.
int GraphStack::gutterWidth() const
{
    const bool hasSigns = std::ranges::any_of(
        m_graphs, [](const Graph& graph) { return graph.isShown() && graph.kind().isSigned(); });
    return m_style.widthOf(hasSigns ? "−000.0k" : "0000") + m_style.line / 2;
}

bool GraphStack::arrange(const QRect& area, TimeRange view)
{
    const int left = area.left() + gutterWidth();
    const int width = std::max(area.right() - m_style.line / 2 - left, 8);
    const int height = area.height() - m_style.line * 3 / 2;
    const int count = static_cast<int>(std::ranges::count_if(m_graphs, &Graph::isShown));
    const int labelWidth = m_style.widthOf(formatMoment(view.to, view.span() / 10)) + 2 * m_style.line;
    m_time = TimeAxis::over(view, qCeil(width * m_style.pixelRatio), qRound(labelWidth * m_style.pixelRatio));

    bool hasChanged = std::exchange(m_area, area) != area;
    m_plots = {};
    int place = 0;
    for (Graph& graph : m_graphs) {
        if (!graph.isShown())
            continue;
        const int top = height * place / count;
        ++place;
        graph.place({area.left(), area.top() + top, area.width(), height * place / count - top}, left, width,
                    m_style);
        m_plots |= graph.plot();
        hasChanged = graph.fitAxis(context()) || hasChanged;
    }
    return hasChanged;
}

QRegion GraphStack::scrollingRegion() const
{
    QRegion region(ruler());
    for (const Graph& graph : m_graphs) {
        if (graph.isShown())
            region += graph.plot();
    }
    return region;
}

int GraphStack::xOf(Nanoseconds time) const
{
    return m_plots.left() + qFloor(m_time.offsetOf(time) / m_style.pixelRatio);
}

Nanoseconds GraphStack::timeAt(double x) const
{
    return m_time.timeAt((x - m_plots.left()) * m_style.pixelRatio);
}

std::optional<ReadingPoint> GraphStack::pick(QPoint pointer) const
{
    const Trace* lead = m_source.lead();
    if (lead == nullptr)
        return std::nullopt;
    constexpr int reach = 3;
    Nanoseconds time = timeAt(pointer.x() + 0.5);
    const Graph* graph = graphAt(pointer.y());
    const GraphKind& kind = graph != nullptr ? graph->kind() : graphKinds().front();
    float greatest = -1;
    for (const int lane : m_source.lanesIn(kind)) {
        const Trace& trace = *m_source.lanes[lane].trace;
        const FrameSpan frames =
            framesIn(trace, {timeAt(pointer.x() - reach), timeAt(pointer.x() + reach + 1)});
        if (frames.count() <= 2 * reach)
            continue;
        const Series& series = trace[kind.curves.front().metric];
        const MinMax values = series.extremes(frames.begin, frames.end);
        const float extreme = values.max >= -values.min ? values.max : values.min;
        if (values.min < values.max && std::abs(extreme) > greatest) {
            greatest = std::abs(extreme);
            time = trace.times()[series.indexOf(extreme, frames.begin, frames.end)];
        }
    }
    time = std::clamp(time, lead->startOf(lead->first()), lead->times().back());
    return ReadingPoint{frameAt(*lead, time).value_or(lead->first()), time};
}

QRegion GraphStack::read(const GraphOverlay& overlay)
{
    QRegion changed;
    if (m_hover)
        changed = scrollingRegion() + m_hover->box;
    m_hover = overlay.pointer ? hoverAt(*overlay.pointer) : std::nullopt;
    std::optional<ReadingPoint> point;
    if (m_hover) {
        changed += scrollingRegion() + m_hover->box;
        point = m_hover->point;
    } else if (overlay.cursor) {
        point = ReadingPoint{*overlay.cursor, m_source.lead()->times()[*overlay.cursor]};
    }
    for (Graph& graph : m_graphs) {
        if (graph.isShown() && graph.read(context(), point))
            changed += graph.header();
    }
    return changed;
}

void GraphStack::paint(QPainter& painter, const QRegion& region, const GraphOverlay& overlay)
{
    painter.setFont(m_style.font);
    for (Graph& graph : m_graphs) {
        if (!graph.isShown())
            continue;
        if (region.intersects(graph.header()))
            graph.paintHeader(painter, m_style);
        const QRegion margins = region & (QRegion(graph.area()) - graph.header() - graph.plot());
        for (const QRect& margin : margins)
            painter.fillRect(margin, m_style.window);
        if (!margins.isEmpty())
            graph.paintAxis(painter, m_style);
        if (!region.intersects(graph.plot()))
            continue;
        painter.setClipRect(graph.plot());
        graph.paintPlot(painter, context());
        paintOver(painter, graph, overlay);
        painter.setClipping(false);
    }
    if (region.intersects(ruler()))
        paintRuler(painter, overlay);
    if (m_hover)
        paintHover(painter);
}

} // namespace loopscope
