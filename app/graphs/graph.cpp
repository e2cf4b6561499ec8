#include "app/graphs/graph.h"

#include "app/graphs/auto_range.h"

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
    return setAxis(automaticAxis(*m_kind, context.source, context.time.range(),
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
                 {*m_kind, context.source, style, context.time, m_axis, grid});
    paintGuides(painter, context);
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

/// Over the ring and not in it, where the dashes would crawl.
void Graph::paintGuides(QPainter& painter, const GraphContext& context) const
{
    const GraphStyle& style = context.style;
    const std::vector<int> lanes = context.source.lanesIn(*m_kind);
    const auto guideOf = [&](int lane) { return m_kind->guideOf(context.source.lanes[lane]); };
    for (const int lane : lanes) {
        const double guide = guideOf(lane);
        const auto isSame = [&](int other) { return guideOf(other) == guide; };
        if (guide <= 0 || guide < m_axis.low || guide > m_axis.high ||
            *std::ranges::find_if(lanes, isSame) != lane)
            continue;
        const bool isOwn = lanes.size() > 1 && std::ranges::count_if(lanes, isSame) == 1;
        const int y = qRound(yOf(guide));
        const int dash = std::max(style.line / 3, 2);
        for (int x = m_plot.left(); x + dash <= m_plot.right(); x += 2 * dash)
            painter.fillRect(x, y, dash, 1, isOwn ? style.lanes[lane] : style.guide);
    }
}

std::vector<Graph::Spike> Graph::spikes(const GraphContext& context) const
{
    std::vector<Spike> found;
    const TimeRange view = context.time.range();
    const int slotColumns =
        std::clamp(qRound(4 * context.style.line * context.style.pixelRatio), 1, context.time.columns);
    const Nanoseconds slot = context.time.perColumn * slotColumns;
    const auto excess = [this](double value) {
        return std::max(value - m_axis.high, m_kind->isSigned() ? m_axis.low - value : 0);
    };
    for (const int lane : context.source.lanesIn(*m_kind)) {
        const Trace& trace = *context.source.lanes[lane].trace;
        const Series& series = trace[m_kind->curves.front().metric];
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

void Graph::paintSpikeLabels(QPainter& painter, const GraphContext& context) const
{
    const GraphStyle& style = context.style;
    std::vector<QRect> taken;
    for (const Spike& spike : spikes(context)) {
        const bool isAbove = spike.value > m_axis.high;
        const QString value = m_kind->id == GraphId::Steps ? QString::number(spike.value)
                                                           : formatReading(spike.value) + ' ' + m_kind->unit;
        const QString label = (isAbove ? "▲ " : "▼ ") + value;
        const auto xOf = [&](Nanoseconds time) {
            return m_plot.left() + qRound(std::clamp(context.time.offsetOf(time), 0, context.time.columns) /
                                          style.pixelRatio);
        };
        QRect box({}, style.tagSize(label));
        const int middle = (xOf(spike.time.from) + xOf(spike.time.to)) / 2;
        const int left = xOf(spike.time.to) - xOf(spike.time.from) > box.width()
                             ? middle - box.width() / 2
                             : middle - style.line * 6 / 10;
        box.moveTo(std::max(std::min(left, m_plot.right() - box.width()), m_plot.left()),
                   isAbove ? m_plot.top() + 1 : m_plot.bottom() - box.height());
        if (std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(box); }))
            continue;
        taken.push_back(box.adjusted(-2, 0, 2, 0));
        style.drawTag(painter, box.topLeft(), label, style.plot, style.warning);
    }
}

} // namespace loopscope
