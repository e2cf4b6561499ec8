#include "app/graphs/graph_stack.h"

#include "app/graphs/marks.h"
#include "app/graphs/spikes.h"
#include "app/graphs/time_ruler.h"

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

QStringList GraphStack::shownGraphs() const
{
    QStringList keys;
    for (const Graph& graph : m_graphs) {
        if (graph.isShown())
            keys.append(graph.kind().key);
    }
    return keys;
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
    const double ratio = m_style.pixelRatio;
    m_time = {TimeAxis::over(view, qCeil(width * ratio), qRound(labelWidth * ratio)), left, ratio};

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

std::optional<ReadingPoint> GraphStack::pick(QPoint pointer) const
{
    const Trace* lead = m_source.lead();
    if (lead == nullptr)
        return std::nullopt;
    constexpr int reach = 3;
    Nanoseconds time = m_time.timeAt(pointer.x() + 0.5);
    const Graph* graph = graphAt(pointer.y());
    const GraphKind& kind = graph != nullptr ? graph->kind() : graphKinds().front();
    float greatest = -1;
    for (const int lane : m_source.lanesIn(kind)) {
        const Trace& trace = *m_source.lanes[lane].trace;
        const FrameSpan frames =
            framesIn(trace, {m_time.timeAt(pointer.x() - reach), m_time.timeAt(pointer.x() + reach + 1)});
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

std::optional<HoverBox> GraphStack::hoverAt(QPoint pointer) const
{
    const Graph* graph = graphAt(pointer.y());
    if (graph == nullptr || !m_plots.contains(pointer) ||
        m_time.timeAt(pointer.x() - 3) > m_source.extent().to)
        return std::nullopt;
    const std::optional<ReadingPoint> point = pick(pointer);
    if (!point)
        return std::nullopt;
    return HoverBox(graph->kind(), context(), *point, pointer,
                    {m_area.topLeft(), QPoint(m_area.right(), m_plots.bottom())});
}

QRegion GraphStack::read(const GraphOverlay& overlay)
{
    QRegion changed;
    if (m_hover)
        changed = scrollingRegion() + m_hover->box();
    m_hover = overlay.pointer ? hoverAt(*overlay.pointer) : std::nullopt;
    std::optional<ReadingPoint> point;
    if (m_hover) {
        changed += scrollingRegion() + m_hover->box();
        point = m_hover->point();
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
        paintTimeRuler(painter, ruler(), m_plots, context(), overlay);
    if (m_hover)
        m_hover->paint(painter, m_style);
}

void GraphStack::paintOver(QPainter& painter, const Graph& graph, const GraphOverlay& overlay) const
{
    const QRect& plot = graph.plot();
    const auto shade = [&](TimeRange range, const QColor& colour, int opacity) {
        painter.fillRect(m_time.bandOf(range, plot), translucentColour(colour, opacity));
    };
    const auto rule = [&](Nanoseconds time, const QColor& colour) {
        painter.fillRect(m_time.bandOf({time, time}, plot), colour);
    };
    const auto frameOf = [this](std::int64_t index) {
        return TimeRange{m_source.lead()->startOf(index), m_source.lead()->times()[index]};
    };
    if (overlay.selection) {
        shade(*overlay.selection, m_style.accent, 48);
        rule(overlay.selection->from, m_style.accent);
        rule(overlay.selection->to, m_style.accent);
    }
    paintMarkLines(painter, plot, context());
    if (plot.top() == m_plots.top())
        paintMarkLabels(painter, plot, context());
    if (m_hover && m_hover->point().leadIndex >= m_source.lead()->first())
        shade(frameOf(m_hover->point().leadIndex), m_style.text,
              m_time.bandOf(frameOf(m_hover->point().leadIndex), plot).width() > 2 ? 30 : 90);
    if (overlay.cursor) {
        shade(frameOf(*overlay.cursor), m_style.text, 36);
        rule(frameOf(*overlay.cursor).to, m_style.text);
    }
    paintSpikeLabels(painter, graph, context());
}

} // namespace loopscope
