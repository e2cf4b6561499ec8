// What GraphStack draws over and beside its graphs: marks, the selection, the cursor, the ruler and the hover
// box.
#include "app/graphs/graph_stack.h"

#include <QLocale>
#include <QPainter>

namespace loopscope {

std::optional<GraphStack::Hover> GraphStack::hoverAt(QPoint pointer) const
{
    const Graph* graph = graphAt(pointer.y());
    if (graph == nullptr || !m_plots.contains(pointer) || timeAt(pointer.x() - 3) > m_source.extent().to)
        return std::nullopt;
    const std::optional<ReadingPoint> point = pick(pointer);
    if (!point)
        return std::nullopt;
    Hover hover{*point, hoverReadings(graph->kind(), m_source, m_style, *point)};
    const Nanoseconds time = m_source.lead()->times()[point->leadIndex];
    hover.lines.insert(hover.lines.begin(),
                       {{},
                        {},
                        tr("Frame %1").arg(QLocale().toString(qint64{point->leadIndex + 1})),
                        formatMoment(time, std::chrono::milliseconds(1))});
    const int line = m_style.line;
    const Nanoseconds last = timeAt(pointer.x() + line / 2.0);
    auto mark =
        std::ranges::lower_bound(m_source.marks, timeAt(pointer.x() - line / 2.0), {}, &GraphMark::time);
    for (int listed = 0; listed < 4 && mark != m_source.marks.end() && mark->time <= last; ++listed, ++mark)
        hover.lines.push_back(
            {{},
             {},
             QFontMetrics(m_style.font)
                 .elidedText(mark->text.simplified(), Qt::ElideRight, m_plots.width() - line),
             {}});

    int width = 0;
    for (const Reading& reading : hover.lines)
        width = std::max(width, swatchWidth(reading, m_style) + m_style.widthOf(reading.name) + line +
                                    m_style.widthOf(reading.value));
    const QSize size(width + line, static_cast<int>(hover.lines.size()) * line + line / 2);
    const int left = pointer.x() + line + size.width() <= m_area.right() ? pointer.x() + line
                                                                         : pointer.x() - line - size.width();
    const int top = std::min(pointer.y() + line, m_plots.bottom() - size.height());
    hover.box = QRect(QPoint(std::max(left, m_area.left()), std::max(top, m_area.top())), size);
    return hover;
}

void GraphStack::paintHover(QPainter& painter) const
{
    const QRect& box = m_hover->box;
    const int line = m_style.line;
    painter.fillRect(box, m_style.guide);
    painter.fillRect(box.adjusted(1, 1, -1, -1), m_style.plot);
    QPoint at = box.topLeft() + QPoint(line / 2, line / 4);
    for (const Reading& reading : m_hover->lines) {
        paintSwatch(painter, at, reading, m_style);
        m_style.drawText(painter, at + QPoint(swatchWidth(reading, m_style), 0), reading.name,
                         reading.swatch == Reading::Swatch::None ? m_style.text : m_style.faintText);
        m_style.drawText(painter, QPoint(box.right() - line / 2 - m_style.widthOf(reading.value), at.y()),
                         reading.value, m_style.text);
        at.ry() += line;
    }
}

QRect GraphStack::bandOf(TimeRange range, const QRect& within) const
{
    return QRect(QPoint(xOf(range.from), within.top()), QPoint(xOf(range.to), within.bottom())) & within;
}

void GraphStack::paintOver(QPainter& painter, const Graph& graph, const GraphOverlay& overlay) const
{
    const QRect& plot = graph.plot();
    const auto shade = [&](TimeRange range, QColor colour, int opacity) {
        colour.setAlpha(opacity);
        painter.fillRect(bandOf(range, plot), colour);
    };
    const auto rule = [&](Nanoseconds time, const QColor& colour) {
        painter.fillRect(bandOf({time, time}, plot), colour);
    };
    const auto frameOf = [this](std::int64_t index) {
        return TimeRange{m_source.lead()->startOf(index), m_source.lead()->times()[index]};
    };
    if (overlay.selection) {
        shade(*overlay.selection, m_style.accent, 48);
        rule(overlay.selection->from, m_style.accent);
        rule(overlay.selection->to, m_style.accent);
    }
    paintMarks(painter, plot);
    if (m_hover && m_hover->point.leadIndex >= m_source.lead()->first())
        shade(frameOf(m_hover->point.leadIndex), m_style.text,
              bandOf(frameOf(m_hover->point.leadIndex), plot).width() > 2 ? 30 : 90);
    if (overlay.cursor) {
        shade(frameOf(*overlay.cursor), m_style.text, 36);
        rule(frameOf(*overlay.cursor).to, m_style.text);
    }
    graph.paintSpikeLabels(painter, context());
}

void GraphStack::paintMarks(QPainter& painter, const QRect& plot) const
{
    const auto& marks = m_source.marks;
    const TimeRange view = m_time.range();
    const QColor colour = mixedColour(m_style.plot, m_style.text, 0.55);
    const int line = m_style.line;
    // Labels go in the first plot, under the row that spikes' labels use. The later of two close marks wins.
    int labelsEnd = plot.top() == m_plots.top() ? plot.right() : plot.left();
    const int top = plot.top() + (plot.height() > 3 * line ? line + 3 : 1);
    auto next = std::ranges::upper_bound(marks, view.to, {}, &GraphMark::time);
    while (next != marks.begin() && std::prev(next)->time >= view.from) {
        const GraphMark& mark = *std::prev(next);
        const int x = xOf(mark.time);
        painter.fillRect(x, plot.top(), 1, plot.height(), colour);
        const bool isLatest = labelsEnd == plot.right();
        if (const int room = labelsEnd - (isLatest ? plot.left() : x); room > 2 * line) {
            QString text = mark.text.simplified();
            if (m_style.tagSize(text).width() > room)
                text = QFontMetrics(m_style.font).elidedText(text, Qt::ElideRight, room - line);
            labelsEnd = std::min(x, labelsEnd - m_style.tagSize(text).width());
            m_style.drawTag(painter, {labelsEnd, top}, text, m_style.text,
                            mixedColour(m_style.plot, m_style.text, 0.16));
        }
        // However many marks there are, one is drawn in every few pixels.
        next = std::lower_bound(marks.begin(), std::prev(next), timeAt(x - 2),
                                [](const GraphMark& other, Nanoseconds time) { return other.time < time; });
    }
}

void GraphStack::paintRuler(QPainter& painter, const GraphOverlay& overlay) const
{
    const QRect strip = ruler();
    const QRect under(m_plots.left(), strip.top(), m_plots.width(), strip.height());
    const int top = strip.top() + m_style.line / 4;
    painter.fillRect(strip, m_style.window);
    const auto boxAt = [&](int x, const QString& text) {
        const QSize size = m_style.tagSize(text);
        return QRect(
            QPoint(std::max(std::min(x - size.width() / 2, strip.right() - size.width()), strip.left()), top),
            size);
    };
    QRegion taken;
    const auto tag = [&](TimeRange range, const QString& text, const QColor& ink, const QColor& paper) {
        const QRect band = bandOf(range, under);
        const QRect box = boxAt(band.center().x(), text);
        if (band.isEmpty() || taken.intersects(box))
            return;
        m_style.drawTag(painter, box.topLeft(), text, ink, paper);
        taken += box;
    };
    if (overlay.cursor) {
        const Nanoseconds time = m_source.lead()->times()[*overlay.cursor];
        tag({time, time}, tr("frame %1").arg(QLocale().toString(qint64{*overlay.cursor + 1})), m_style.window,
            m_style.text);
    }
    if (overlay.selection) {
        painter.fillRect(bandOf(*overlay.selection, {under.left(), under.top(), under.width(), 3}),
                         m_style.accent);
        tag(*overlay.selection, formatSpan(overlay.selection->span()), m_style.onAccent, m_style.accent);
    }
    const TimeRange view = m_time.range();
    for (Nanoseconds time = (view.from + m_time.tick - Nanoseconds(1)) / m_time.tick * m_time.tick;
         time < view.to; time += m_time.tick) {
        const int x = xOf(time);
        painter.fillRect(x, strip.top(), 1, m_style.line / 5, m_style.faintText);
        const QString text = formatMoment(time, m_time.tick);
        const int width = m_style.widthOf(text);
        const QRect box(x - width / 2, top, width, m_style.line);
        if (box.left() >= strip.left() && box.right() <= strip.right() && !taken.intersects(box))
            m_style.drawText(painter, box.topLeft(), text, m_style.faintText);
    }
}

} // namespace loopscope
