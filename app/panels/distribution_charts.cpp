#include "app/panels/distribution_charts.h"

#include "app/graphs/value_axis.h"

#include <QLocale>
#include <QPainter>

namespace loopscope {
namespace {

/// From 0 at 0 percent to 1 at 99.99 and above.
double ninesFraction(double percent)
{
    return -std::log10(std::max(1 - percent / 100, 1e-4)) / 4;
}

/// Frames past the last bin get a bar of their own.
int barCountOf(const Histogram& histogram)
{
    return static_cast<int>(histogram.counts.size()) + (histogram.beyond > 0 ? 1 : 0);
}

} // namespace

DistributionCharts::DistributionCharts(const GraphStyle& style, const QRect& area)
    : m_style(style),
      m_area(area),
      m_plot(
          area.adjusted(style.widthOf("0000") + style.line / 4, style.line * 5 / 4, -1, -style.line * 5 / 4))
{
}

void DistributionCharts::paintFrame(QPainter& painter, const QString& title, const QString& unit) const
{
    painter.fillRect(m_plot.adjusted(-1, -1, 1, 1), m_style.border);
    painter.fillRect(m_plot, m_style.plot);
    const int width = m_style.widthOf(title) + m_style.line / 3;
    const bool fits = width + m_style.widthOf(unit) <= m_plot.width();
    const QPoint at(fits ? m_plot.left() : m_area.left(), m_area.top());
    m_style.drawText(painter, at, title, m_style.text);
    m_style.drawText(
        painter, at + QPoint(width, 0),
        QFontMetrics(m_style.font).elidedText(unit, Qt::ElideRight, m_area.right() + 1 - at.x() - width),
        m_style.faintText);
}

void DistributionCharts::labelLeft(QPainter& painter, double fraction, const QString& text) const
{
    const int y = m_plot.bottom() - qRound(fraction * (m_plot.height() - 1));
    painter.fillRect(m_plot.left(), y, m_plot.width(), 1, m_style.grid);
    const int top =
        std::max(std::min(y - m_style.line / 2, m_plot.bottom() - m_style.line + 3), m_plot.top() - 2);
    m_style.drawText(painter, QPoint(m_plot.left() - m_style.line / 4 - m_style.widthOf(text), top), text,
                     m_style.faintText);
}

void DistributionCharts::labelBelow(QPainter& painter, double fraction, const QString& text, int& free) const
{
    const int x = m_plot.left() + qRound(fraction * (m_plot.width() - 1));
    const int width = m_style.widthOf(text);
    const int left = std::min(x - width / 2, m_area.right() - width);
    painter.fillRect(x, m_plot.top(), 1, m_plot.height(), m_style.grid);
    if (left < free)
        return;
    painter.fillRect(x, m_plot.bottom() + 2, 1, m_style.line / 6, m_style.faintText);
    m_style.drawText(painter, QPoint(left, m_plot.bottom() + m_style.line / 4 + 1), text, m_style.faintText);
    free = left + width + m_style.line / 3;
}

void DistributionCharts::paint(QPainter& painter, const Histogram& histogram) const
{
    paintFrame(painter, tr("Histogram"), tr("frames by ms"));
    if (histogram.counts.empty() || histogram.binMs <= 0)
        return;
    const double top = roundStepAbove(static_cast<double>(
        std::max<std::int64_t>({std::ranges::max(histogram.counts), histogram.beyond, 1})));
    for (const double count :
         {top, top >= 10 && m_plot.height() > 4 * m_style.line ? roundStepAbove(top / 10) : 0.0, 0.0})
        labelLeft(painter, std::sqrt(count / top), formatTick(count));
    const int bars = barCountOf(histogram);
    const ValueAxis across{histogram.firstMs, histogram.firstMs + bars * histogram.binMs};
    int free = m_area.left();
    for (const double ms : across.ticks(std::min(2.5 * m_style.line / m_plot.width(), 0.5), histogram.binMs))
        labelBelow(painter, across.fractionOf(ms), formatTick(ms), free);
    for (int bar = 0; bar < bars; ++bar) {
        const bool isBeyond = bar == std::ssize(histogram.counts);
        const std::int64_t count = isBeyond ? histogram.beyond : histogram.counts[bar];
        if (count == 0)
            continue;
        const int left = m_plot.width() * bar / bars;
        const int width = m_plot.width() * (bar + 1) / bars - left;
        const int height = std::max(qRound(std::sqrt(static_cast<double>(count) / top) * m_plot.height()), 2);
        painter.fillRect(m_plot.left() + left, m_plot.bottom() + 1 - height,
                         m_plot.width() >= 4 * bars ? width - 1 : std::max(width, 1), height,
                         isBeyond ? m_style.warning : m_style.lanes[0]);
    }
    if (histogram.beyond > 0) {
        const QString note = tr("%1 longer").arg(QLocale().toString(qint64{histogram.beyond})) + " ▸";
        m_style.drawText(painter, QPoint(m_plot.right() - m_style.widthOf(note) - 2, m_plot.top() + 1), note,
                         m_style.warning);
    }
}

void DistributionCharts::paint(QPainter& painter, const std::vector<PercentilePoint>& curve) const
{
    paintFrame(painter, tr("Percentiles"), tr("ms by %"));
    if (curve.empty())
        return;
    const double longest = std::max(curve.back().ms, 0.01);
    const ValueAxis up{0, roundLimitAbove(longest * 1.05),
                       longest > 20 * curve[std::min<std::size_t>(50, curve.size() - 1)].ms};
    for (const double ms : up.ticks(std::min(1.3 * m_style.line / m_plot.height(), 0.5)))
        labelLeft(painter, up.fractionOf(ms), formatTick(ms));
    int free = m_area.left();
    for (const double percent : {50.0, 90.0, 99.0, 99.9, 99.99})
        labelBelow(painter, ninesFraction(percent), formatTick(percent), free);

    QPolygonF line;
    for (const PercentilePoint& point : curve) {
        const QPointF at(m_plot.left() + 0.5 + ninesFraction(point.percent) * (m_plot.width() - 1),
                         m_plot.bottom() + 0.5 - up.fractionOf(point.ms) * (m_plot.height() - 1));
        // Antialiased strokes are dear, and most points fall within a pixel of the last.
        if (line.isEmpty() || (at - line.back()).manhattanLength() >= 2 || &point == &curve.back())
            line.append(at);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucentColour(m_style.lanes[0], 40));
    painter.drawPolygon(QPolygonF(line) << QPointF(m_plot.bottomRight() + QPoint(1, 1))
                                        << QPointF(m_plot.bottomLeft() + QPoint(0, 1)));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_style.lanes[0], m_style.line / 10.0));
    painter.drawPolyline(line);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QString DistributionCharts::describe(const Histogram& histogram, int x) const
{
    if (histogram.counts.empty() || x < m_plot.left() || x > m_plot.right())
        return {};
    const int bar = (x - m_plot.left()) * barCountOf(histogram) / m_plot.width();
    const double from = histogram.firstMs + bar * histogram.binMs;
    if (bar >= std::ssize(histogram.counts))
        return tr("Frames of %1 ms or more: %2")
            .arg(formatTick(from), QLocale().toString(qint64{histogram.beyond}));
    return tr("Frames of %1 to %2 ms: %3")
        .arg(formatTick(from), formatTick(from + histogram.binMs),
             QLocale().toString(qint64{histogram.counts[bar]}));
}

QString DistributionCharts::describe(const std::vector<PercentilePoint>& curve, int x) const
{
    if (curve.empty() || x < m_plot.left() || x > m_plot.right())
        return {};
    const double fraction = 1.0 * (x - m_plot.left()) / m_plot.width();
    const PercentilePoint nearest = std::ranges::min(curve, {}, [fraction](const PercentilePoint& point) {
        return std::abs(ninesFraction(point.percent) - fraction);
    });
    return tr("%1% of frames took %2 ms or less").arg(formatTick(nearest.percent), formatReading(nearest.ms));
}

} // namespace loopscope
