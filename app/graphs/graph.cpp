#include "app/graphs/graph.h"

#include <QPainter>

#include <numeric>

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

bool Graph::setParts(std::vector<GraphKind::Curve> parts)
{
    if (std::exchange(m_kind.parts, std::move(parts)) == m_kind.parts)
        return false;
    invalidate();
    return true;
}

bool Graph::fitAxis(const GraphContext& context)
{
    if (m_mode == AxisMode::Fixed)
        return false;
    const auto current = std::exchange(m_isAxisFitted, true) ? std::optional(m_axis) : std::nullopt;
    return setAxis(automaticAxis(m_kind, context.source, context.time.axis.range(),
                                 m_mode == AxisMode::Logarithmic, current));
}

bool Graph::read(const GraphContext& context, std::optional<ReadingPoint> point)
{
    const std::vector<Reading> before =
        std::exchange(m_readings, headerReadings(m_kind, context.source, context.style, point));
    return before != m_readings;
}

std::vector<double> Graph::ticks(const GraphStyle& style) const
{
    if (m_kind.shape == GraphKind::Shape::Ticks)
        return {};
    if (m_plot.height() < 3 * style.line)
        return {m_axis.low, m_axis.high};
    const double lines = m_plot.height() > 8 * style.line ? 1.8 : 1.45;
    return m_axis.ticks(std::min(lines * style.line / m_plot.height(), 0.5), m_kind.isCounted() ? 1 : 0);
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
    painter.drawText(at + QPoint(0, title.ascent()), m_kind.title);
    painter.setFont(style.font);
    at.rx() += title.horizontalAdvance(m_kind.title) + style.line / 3;
    if (!m_kind.title.endsWith('(' + m_kind.unit + ')')) {
        style.drawText(painter, at, m_kind.unit, style.faintText);
        at.rx() += style.widthOf(m_kind.unit);
    }

    // Values get room for their usual number of digits, so that they do not jostle as they change.
    const int leastValue = style.widthOf(m_kind.isCounted() ? "0" : "00.00");
    const int gap = style.line * 2 / 3;
    const auto nameWidth = [&](const Reading& reading) {
        return reading.name.isEmpty() ? 0 : style.widthOf(reading.name) + style.line / 4;
    };
    const auto valueWidth = [&](const Reading& reading) {
        return reading.value.isEmpty() && !m_kind.parts.empty()
                   ? 0
                   : std::max(style.widthOf(reading.value), leastValue);
    };
    const auto widthOf = [&](const Reading& reading) {
        return gap + swatchWidth(reading, style) + nameWidth(reading) + valueWidth(reading);
    };
    // A stack cannot be read without its legend, so the values give way first.
    std::vector<Reading> readings = m_readings;
    if (!m_kind.parts.empty() && std::transform_reduce(readings.begin(), readings.end(), at.x(), std::plus(),
                                                       widthOf) > m_plot.right()) {
        for (Reading& reading : readings)
            reading.value.clear();
    }
    // With many lanes, each is only its figure, in its own colour.
    const auto lanes = std::ranges::count(readings, Reading::Swatch::Line, &Reading::swatch);
    if (lanes > 2 && std::transform_reduce(readings.begin(), readings.begin() + lanes, at.x(), std::plus(),
                                           widthOf) > m_plot.right()) {
        const int pitch = std::min(leastValue + gap, (m_plot.right() - at.x()) / static_cast<int>(lanes));
        at.setX(m_plot.right() - pitch * static_cast<int>(lanes));
        for (const Reading& reading : std::span(readings).first(lanes)) {
            bool isNumber = false;
            const double number = reading.value.toDouble(&isNumber);
            const bool isRounded = isNumber && style.widthOf(reading.value) + 3 > pitch;
            const QString value = isRounded ? QString::number(qRound64(number)) : reading.value;
            at.rx() += pitch;
            style.drawText(painter, at - QPoint(style.widthOf(value), 0), value, reading.colour);
        }
        return;
    }
    int total = 0;
    std::size_t count = 0;
    for (; count < readings.size() && at.x() + total + widthOf(readings[count]) <= m_plot.right(); ++count)
        total += widthOf(readings[count]);
    at.setX(m_plot.right() - total);
    for (const Reading& reading : std::span(readings).first(count)) {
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
                 {m_kind, context.source, style, context.time.axis, m_axis, grid});
    paintGuideLines(painter, *this, context); // over the ring and not in it, where the dashes would crawl
    if (const QString reason = reasonForNoPlot(context.source); !reason.isEmpty()) {
        const QSize size = style.tagSize(reason);
        style.drawTag(painter, m_plot.center() - QPoint(size.width() / 2, size.height() / 2), reason,
                      style.faintText, style.plot);
    }
}

QString Graph::reasonForNoPlot(const GraphSource& source) const
{
    if (source.timeline().empty())
        return tr("No frames yet");
    if (!source.lanesIn(m_kind).empty())
        return {};
    if (source.hidden.count() == source.lanes.size())
        return tr("All lanes are hidden");
    if (!m_kind.isOfCapture && std::ranges::all_of(source.lanes, &GraphLane::playsLog) &&
        m_kind.shape == GraphKind::Shape::Sawtooth)
        return tr("This loop does not report accumulator_ms");
    return m_kind.isOfCapture ? tr("Not in this capture") : m_kind.whyEmpty;
}

namespace {

/// The greatest magnitude that is no outlier. The usual one is the median of the peaks of equal parts.
double ordinaryPeak(const Series& series, FrameSpan frames, double leastUsual, double outlierFactor)
{
    std::array<float, 24> peaks{};
    const std::int64_t parts = std::min<std::int64_t>(frames.count(), peaks.size());
    for (std::int64_t part = 0; part < parts; ++part) {
        const MinMax values = series.extremes(frames.begin + frames.count() * part / parts,
                                              frames.begin + frames.count() * (part + 1) / parts);
        peaks[part] = values.isEmpty() ? 0 : std::max(-values.min, values.max);
    }
    std::sort(peaks.begin(), peaks.begin() + parts);
    const double limit = outlierFactor * std::max<double>(peaks[(parts - 1) / 2], leastUsual);
    return *std::prev(std::upper_bound(peaks.begin(), peaks.begin() + parts, limit));
}

/// What the axis must hold.
MinMax neededRange(const GraphKind& kind, const GraphSource& source, TimeRange view, bool showsAll)
{
    // Overlaid captures are read by their running means, which spikes would flatten.
    const bool isOverlay = source.lanesIn(kind).size() > 1 && source.isOfCapturesAlone();
    const double outlierFactor = isOverlay ? 1.5 : kind.outlierFactor;
    MinMax needed;
    for (const int index : source.lanesIn(kind)) {
        const GraphLane& lane = source.lanes[index];
        // A cap of hundreds of steps would flatten the bars; the header still names it.
        constexpr double highestCapShown = 12;
        double guide = 0;
        for (const LaneSettings& settings : lane.settingsIn(view))
            guide = std::max(guide, kind.guideOf(settings));
        const auto shownGuide = static_cast<float>(kind.isCounted() && guide > highestCapShown ? 0 : guide);
        if (!kind.isSigned())
            needed.include({0, shownGuide});
        const FrameSpan frames = framesIn(*lane.trace, view);
        if (frames.count() <= 0)
            continue;
        const double leastUsual = kind.leastUsual > 0 ? kind.leastUsual : guide;
        for (const GraphKind::Curve& curve : kind.curves) {
            const Series& series = (*lane.trace)[curve.series];
            MinMax values = series.extremes(frames.begin, frames.end);
            if (!showsAll && std::max(-values.min, values.max) > outlierFactor * leastUsual) {
                const auto peak = static_cast<float>(ordinaryPeak(series, frames, leastUsual, outlierFactor));
                values = {std::max(values.min, -peak), std::min(values.max, peak)};
            }
            needed.include(values);
        }
    }
    return needed.isEmpty() || !std::isfinite(needed.max - needed.min) ? MinMax{0, 0} : needed;
}

ValueAxis roundedAxis(const GraphKind& kind, double low, double high)
{
    constexpr double headroom = 1.12;
    if (kind.isCounted())
        return {0, high < 10 ? std::max(high, 2.0) + 1 : roundLimitAbove(high * headroom)};
    if (kind.range == GraphKind::Range::AroundZero) {
        const double reach = roundLimitAbove(std::max({-low, high, 0.8}) * headroom);
        return {-reach, reach};
    }
    if (kind.range == GraphKind::Range::Free) {
        // A channel can be of any size, while under 2 ms of game time is only rounding.
        const double leastSpan = kind.isOfCapture && high > low ? 0.004 : 2.0;
        const double step = roundStepAbove(std::max({high - low, leastSpan, std::abs(high) * 1e-4}) / 4);
        return {(std::round(low / step) - 1) * step, (std::round(high / step) + 1) * step};
    }
    return {low < -high / 20 ? -roundLimitAbove(-low * headroom) : 0,
            high > 0 ? roundLimitAbove(high * headroom) : 20};
}

} // namespace

ValueAxis automaticAxis(const GraphKind& kind, const GraphSource& source, TimeRange view, bool isLogarithmic,
                        const std::optional<ValueAxis>& current)
{
    const MinMax needed =
        neededRange(kind, source, view, isLogarithmic || kind.range == GraphKind::Range::Free);
    ValueAxis wanted = roundedAxis(kind, needed.min, needed.max);
    wanted.isLogarithmic = isLogarithmic;
    const bool stillSuits = current && current->isLogarithmic == isLogarithmic &&
                            current->low <= wanted.low && current->high >= wanted.high &&
                            wanted.high - wanted.low > 0.6 * (current->high - current->low);
    return stillSuits ? *current : wanted;
}

void paintGuideLines(QPainter& painter, const Graph& graph, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    const std::vector<int> lanes = context.source.lanesIn(graph.kind());
    const int dash = std::max(style.line / 3, 2);
    std::vector<double> guides(lanes.size());
    for (int x = graph.plot().left(); x + dash <= graph.plot().right(); x += 2 * dash) {
        const Nanoseconds time = context.time.timeAt(x + dash / 2.0);
        std::ranges::transform(lanes, guides.begin(), [&](int lane) {
            return graph.kind().guideOf(context.source.lanes[lane].settingsAt(time));
        });
        for (std::ptrdiff_t index = 0; index < std::ssize(guides); ++index) {
            const double guide = guides[index];
            const bool isDrawnAlready = std::ranges::find(guides, guide) - guides.begin() < index;
            if (guide <= 0 || guide < graph.axis().low || guide > graph.axis().high || isDrawnAlready)
                continue;
            const bool isOwn = lanes.size() > 1 && std::ranges::count(guides, guide) == 1;
            painter.fillRect(x, qRound(graph.yOf(guide)), dash, 1,
                             isOwn ? style.lanes[lanes[index]] : style.guide);
        }
    }
}

} // namespace loopscope
