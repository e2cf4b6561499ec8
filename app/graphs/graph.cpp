#include "app/graphs/graph.h"

#include "app/graphs/auto_range.h"
#include "app/graphs/guide_lines.h"

#include <QPainter>

namespace loopscope {

void Graph::setMode(AxisMode mode)
{
    m_mode = mode;
    m_isAxisFitted = false;
    if (mode == AxisMode::Fixed)
        setAxis({m_axis.low, m_axis.high});
}

void Graph::fixAxis(double low, double high)
{
    constexpr double furthest = 1e12;
    if (low >= -furthest && high <= furthest && high - low >= 1e-3) {
        m_mode = AxisMode::Fixed;
        setAxis({low, high});
    }
}

void Graph::stretchAxis(double factor)
{
    const double pivot = m_axis.low <= 0 && m_axis.high >= 0 ? 0 : (m_axis.low + m_axis.high) / 2;
    fixAxis(pivot + (m_axis.low - pivot) * factor, pivot + (m_axis.high - pivot) * factor);
}

bool Graph::setAxis(const ValueAxis& axis)
{
    if (std::exchange(m_axis, axis) == axis)
        return false;
    m_ring.invalidate();
    return true;
}

void Graph::place(const QRect& area, int plotLeft, int plotWidth, const GraphStyle& style)
{
    m_area = area;
    const int headerHeight = style.line * 3 / 2;
    m_plot =
        QRect(plotLeft, area.top() + headerHeight, plotWidth, std::max(area.height() - headerHeight - 1, 2));
}

void Graph::invalidate()
{
    m_ring.invalidate();
    m_isAxisFitted = false;
}

bool Graph::fitAxis(const GraphContext& context)
{
    if (m_mode == AxisMode::Fixed)
        return false;
    const auto current = std::exchange(m_isAxisFitted, true) ? std::optional(m_axis) : std::nullopt;
    return setAxis(automaticAxis(*m_kind, context.source, context.time.axis.range(),
                                 m_mode == AxisMode::Logarithmic, current));
}

bool Graph::read(const GraphContext& context, std::optional<ReadingPoint> point)
{
    const std::vector<Reading> before =
        std::exchange(m_readings, headerReadings(*m_kind, context.source, context.style, point));
    return before != m_readings;
}

std::vector<double> Graph::ticks(const GraphStyle& style) const
{
    const double lines = m_plot.height() > 8 * style.line ? 1.8 : 1.45;
    return m_axis.ticks(std::min(lines * style.line / m_plot.height(), 0.5),
                        m_kind->id == GraphId::Steps ? 1 : 0);
}

double Graph::yOf(double value) const
{
    return m_plot.top() + (1 - m_axis.fractionOf(value)) * (m_plot.height() - 1);
}

void Graph::paintHeader(QPainter& painter, const GraphStyle& style) const
{
    painter.fillRect(header(), style.window);
    QPoint at(m_area.left() + style.line / 2, m_plot.top() - style.line * 5 / 4);
    painter.setFont(style.titleFont);
    painter.setPen(style.text);
    const QFontMetrics title(style.titleFont);
    painter.drawText(at + QPoint(0, title.ascent()), m_kind->title);
    painter.setFont(style.font);
    at.rx() += title.horizontalAdvance(m_kind->title) + style.line / 3;
    style.drawText(painter, at, m_kind->unit, style.faintText);
    at.rx() += style.widthOf(m_kind->unit);

    // Values get room for their usual number of digits, so that they do not jostle as they change.
    const int leastValue = style.widthOf(m_kind->id == GraphId::Steps ? "0" : "00.00");
    const int gap = style.line * 2 / 3;
    const auto nameWidth = [&](const Reading& reading) {
        return reading.name.isEmpty() ? 0 : style.widthOf(reading.name) + style.line / 4;
    };
    const auto valueWidth = [&](const Reading& reading) {
        return std::max(style.widthOf(reading.value), leastValue);
    };
    const auto widthOf = [&](const Reading& reading) {
        return gap + swatchWidth(reading, style) + nameWidth(reading) + valueWidth(reading);
    };
    int total = 0;
    std::size_t count = 0;
    for (; count < m_readings.size() && at.x() + total + widthOf(m_readings[count]) <= m_plot.right();
         ++count)
        total += widthOf(m_readings[count]);
    at.setX(m_plot.right() - total);
    for (const Reading& reading : std::span(m_readings).first(count)) {
        paintSwatch(painter, at + QPoint(gap, 0), reading, style);
        const QPoint words = at + QPoint(gap + swatchWidth(reading, style), 0);
        style.drawText(painter, words, reading.name, style.faintText);
        style.drawText(painter, words + QPoint(nameWidth(reading), 0), reading.value, style.text);
        at.rx() += widthOf(reading);
    }
}

void Graph::paintAxis(QPainter& painter, const GraphStyle& style) const
{
    const QRect frame = m_plot.adjusted(-1, -1, 1, 1);
    painter.fillRect(frame.left(), frame.top(), frame.width(), 1, style.border);
    painter.fillRect(frame.left(), frame.bottom(), frame.width(), 1, style.border);
    painter.fillRect(frame.left(), frame.top(), 1, frame.height(), style.border);
    painter.fillRect(frame.right(), frame.top(), 1, frame.height(), style.border);
    for (const double value : ticks(style)) {
        const QString label = formatTick(value);
        const int top = std::max(
            std::min(qRound(yOf(value)) - style.line / 2, frame.bottom() + 1 - style.line), frame.top());
        style.drawText(painter, QPoint(frame.left() - style.line / 4 - style.widthOf(label), top), label,
                       style.faintText);
    }
}

void Graph::paintPlot(QPainter& painter, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    const std::vector<double> grid = ticks(style);
    m_ring.paint(painter, m_plot.topLeft(), qCeil(m_plot.height() * style.pixelRatio),
                 {*m_kind, context.source, style, context.time.axis, m_axis, grid});
    paintGuideLines(painter, *this, context); // over the ring and not in it, where the dashes would crawl
    if (const QString reason = reasonForNoPlot(context.source); !reason.isEmpty()) {
        const QSize size = style.tagSize(reason);
        style.drawTag(painter, m_plot.center() - QPoint(size.width() / 2, size.height() / 2), reason,
                      style.faintText, style.plot);
    }
}

QString Graph::reasonForNoPlot(const GraphSource& source) const
{
    if (source.lead() == nullptr)
        return tr("No frames yet");
    if (m_kind->id == GraphId::Cost) {
        const bool isMeasured = source.costs != nullptr &&
                                !source.costs->update.extremes(0, source.costs->update.size()).isEmpty();
        return isMeasured ? QString() : tr("Measured on live frames only");
    }
    if (source.hidden.count() == source.lanes.size())
        return tr("All lanes are hidden");
    return source.lanesIn(*m_kind).empty() ? tr("No accumulator in this loop") : QString();
}

} // namespace loopscope
