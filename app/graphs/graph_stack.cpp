#include "app/graphs/graph_stack.h"

#include "app/graphs/annotations.h"
#include "app/graphs/flags.h"
#include "app/graphs/time_navigator.h"

#include <QGuiApplication>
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
    for (const QString& key : keys) {
        for (const GraphLane& lane : m_source.lanes) {
            const NamedSeries* series = lane.trace->find(key.toStdString());
            if (series != nullptr &&
                std::ranges::none_of(m_graphs, [&](const Graph& graph) { return graph.kind().key == key; }))
                m_graphs.emplace_back(GraphKind::of(*series));
        }
    }
    const bool namesAny =
        std::ranges::any_of(m_graphs, [&](const Graph& graph) { return keys.contains(graph.kind().key); });
    for (Graph& graph : m_graphs)
        graph.setShown(namesAny ? keys.contains(graph.kind().key) : graph.kind().isShownAtFirst);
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

int GraphStack::roomForGraphs(int height) const
{
    const int rulerAndFlags = m_style.line * 5 / 2;
    const int headerAndTwoLabels = m_style.line * 7 / 2;
    return std::max((height - rulerAndFlags) / headerAndTwoLabels, 2);
}

void GraphStack::scrollTo(int skipped, int count)
{
    int place = 0;
    for (Graph& graph : m_graphs) {
        graph.setScrolledAway(place > 0 && (place <= skipped || place >= skipped + count));
        place += graph.isShown() ? 1 : 0;
    }
}

bool GraphStack::hasGraphsOutOfView() const
{
    return std::ranges::any_of(m_graphs,
                               [](const Graph& graph) { return graph.isShown() && !graph.isInView(); });
}

void GraphStack::setData(GraphData data)
{
    m_source.replace(std::move(data));
    renewTimedParts();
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
        return graph.isInView() && y >= graph.area().top() && y <= graph.area().bottom();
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
    const int flagsHeight = hasFlags(m_source) ? m_style.line + 3 : 0;
    const int height = area.height() - m_style.line * 3 / 2 - flagsHeight;
    const auto sharesOf = [](const Graph& graph) { return graph.isInView() ? graph.kind().heightShare : 0; };
    const int stripHeight = 3 * m_style.line;
    int count = 0;
    int strips = 0;
    for (const Graph& graph : m_graphs) {
        const bool isStrip = graph.kind().shape == GraphKind::Shape::Ticks;
        strips += isStrip && graph.isInView() ? stripHeight : 0;
        count += isStrip ? 0 : sharesOf(graph);
    }
    const int labelWidth = m_style.widthOf(formatMoment(view.to, view.span() / 10)) + 2 * m_style.line;
    const double ratio = m_style.pixelRatio;
    m_time = {TimeAxis::over(view, qCeil(width * ratio), qRound(labelWidth * ratio)), left, ratio};

    bool hasChanged = std::exchange(m_area, area) != area;
    hasChanged = std::exchange(m_flagsHeight, flagsHeight) != flagsHeight || hasChanged;
    hasChanged = renewTimedParts() || hasChanged;
    m_plots = {};
    int place = 0;
    int top = area.top();
    for (Graph& graph : m_graphs) {
        if (!graph.isInView())
            continue;
        const bool isStrip = graph.kind().shape == GraphKind::Shape::Ticks;
        const int before = (height - strips) * place / std::max(count, 1);
        place += isStrip ? 0 : sharesOf(graph);
        const int tall = isStrip ? stripHeight : (height - strips) * place / count - before;
        graph.place({area.left(), top, area.width(), tall}, left, width, m_style);
        top += tall;
        m_plots |= graph.plot();
        hasChanged = graph.fitAxis(context()) || hasChanged;
    }
    return hasChanged;
}

/// A game that is being followed can begin to time another part at any frame.
bool GraphStack::renewTimedParts()
{
    const auto keyOf = [](const Graph& graph) { return graph.kind().key; };
    const GraphKind& general = *std::ranges::find(graphKinds(), QString("parts"), &GraphKind::key);
    const std::vector<int> lanes = m_source.lanesIn(general);
    return std::ranges::find(m_graphs, general.key, keyOf)
        ->setParts(lanes.empty() ? general.parts
                                 : timedPartsOf(*m_source.lanes[lanes.front()].trace->capture()));
}

QRegion GraphStack::scrollingRegion() const
{
    QRegion region(ruler());
    for (const Graph& graph : m_graphs) {
        if (graph.isInView())
            region += graph.plot();
    }
    return region;
}

std::optional<ReadingPoint> GraphStack::pick(QPoint pointer) const
{
    const Timeline timeline = m_source.timeline();
    if (timeline.empty())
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
        const Series& series = trace[kind.curves.front().series];
        const MinMax values = series.extremes(frames.begin, frames.end);
        const float extreme = values.max >= -values.min ? values.max : values.min;
        if (values.min < values.max && std::abs(extreme) > greatest) {
            greatest = std::abs(extreme);
            time = trace.times()[series.indexOf(extreme, frames.begin, frames.end)];
        }
    }
    time = std::clamp(time, timeline[timeline.first()].start, timeline[timeline.size() - 1].end.time);
    return ReadingPoint{timeline.nearest(time), time};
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
        point = ReadingPoint{*overlay.cursor, m_source.timeline()[*overlay.cursor].end.time};
    }
    for (Graph& graph : m_graphs) {
        if (graph.isInView() && graph.read(context(), point))
            changed += graph.header();
    }
    return changed;
}

void GraphStack::paint(QPainter& painter, const QRegion& region, const GraphOverlay& overlay)
{
    painter.setFont(m_style.font);
    for (Graph& graph : m_graphs) {
        if (!graph.isInView())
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
    if (region.intersects(ruler())) {
        paintTimeRuler(painter, ruler().adjusted(0, 0, 0, -m_flagsHeight), m_plots, context(), overlay);
        if (m_flagsHeight > 0)
            paintFlags(painter, ruler().adjusted(0, ruler().height() - m_flagsHeight, 0, 0), m_plots,
                       context());
    }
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
    const Timeline timeline = m_source.timeline();
    const auto frameOf = [&](std::int64_t stop) {
        return TimeRange{timeline[stop].start, timeline[stop].end.time};
    };
    if (overlay.selection) {
        shade(*overlay.selection, m_style.accent, 48);
        rule(overlay.selection->from, m_style.accent);
        rule(overlay.selection->to, m_style.accent);
    }
    paintMarkLines(painter, plot, context());
    if (plot.top() == m_plots.top())
        paintMarkLabels(painter, plot, context());
    if (m_hover && m_hover->point().stop >= timeline.first())
        shade(frameOf(m_hover->point().stop), m_style.text,
              m_time.bandOf(frameOf(m_hover->point().stop), plot).width() > 2 ? 30 : 90);
    if (overlay.cursor) {
        shade(frameOf(*overlay.cursor), m_style.text, 36);
        rule(frameOf(*overlay.cursor).to, m_style.text);
    }
    paintSpikeLabels(painter, graph, context());
    if (const Nanoseconds start = m_source.extent().from;
        start > Nanoseconds(0) && plot.top() == m_plots.top() && m_time.axis.range().from <= start)
        m_style.drawTag(painter, {plot.left(), plot.bottom() - m_style.line},
                        Graph::tr("◂ earlier frames were dropped"), m_style.plot, m_style.warning);
}

namespace {

constexpr int graphStateVersion = 1;

} // namespace

QVariantMap savedGraphSettings(const GraphStack& stack)
{
    QVariantMap axes;
    for (const Graph& graph : stack.graphs()) {
        if (graph.mode() == AxisMode::Fixed)
            axes[graph.kind().key] = QVariantList{graph.axis().low, graph.axis().high};
        else if (graph.mode() == AxisMode::Logarithmic)
            axes[graph.kind().key] = "log";
    }
    return {{"version", graphStateVersion}, {"graphs", stack.shownGraphs()}, {"axes", axes}};
}

void restoreGraphSettings(GraphStack& stack, const QVariantMap& state)
{
    const QVariantMap known = state.value("version").toInt() == graphStateVersion ? state : QVariantMap();
    const QVariantMap axes = known.value("axes").toMap();
    for (Graph& graph : stack.graphs()) {
        const QVariant axis = axes.value(graph.kind().key);
        graph.setMode(axis.toString() == "log" ? AxisMode::Logarithmic : AxisMode::Automatic);
        if (const QVariantList range = axis.toList(); range.size() == 2)
            graph.fixAxis(range[0].toDouble(), range[1].toDouble());
    }
    stack.showGraphs(known.value("graphs").toStringList());
}

namespace {

/// Returns the height that it took.
int paintImageLegend(QPainter& painter, const GraphStack& stack, int width)
{
    const GraphStyle& style = stack.style();
    const int margin = style.line / 2;
    QPoint at(margin, margin);
    for (std::size_t lane = 0; lane < stack.source().lanes.size(); ++lane) {
        const QString name = QFontMetrics(style.font)
                                 .elidedText(stack.source().lanes[lane].name.simplified(), Qt::ElideRight,
                                             width - 2 * style.line);
        const Reading entry{Reading::Swatch::Area, style.lanes[lane], name, {}};
        const int wide = swatchWidth(entry, style) + style.widthOf(name);
        if (lane > 0 && at.x() + wide > width - margin)
            at = {margin, at.y() + style.line};
        paintSwatch(painter, at, entry, style);
        style.drawText(painter, at + QPoint(swatchWidth(entry, style), 0), name, style.text);
        at.rx() += wide + style.line;
    }
    return at.y() + style.line;
}

} // namespace

QImage renderGraphs(const GraphData& data, QSize size, const QPalette& palette, const QStringList& graphs)
{
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        return image;
    GraphStack stack(GraphStyle(palette, QGuiApplication::font(), 1));
    stack.setData(data);
    stack.showGraphs(graphs);
    TimeView view;
    view.follow(stack.source(), false);
    view.fit();

    image.fill(stack.style().window);
    QPainter painter(&image);
    painter.setFont(stack.style().font);
    const QRect area = image.rect().adjusted(0, paintImageLegend(painter, stack, size.width()), 0, 0);
    stack.arrange(area, view.range());
    stack.read({});
    stack.paint(painter, area, {});
    painter.end();
    return image;
}

} // namespace loopscope
