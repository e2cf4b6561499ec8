#include "app/panels/accumulator_gauge.h"

#include <QPainter>

namespace loopscope {

AccumulatorGauge::AccumulatorGauge()
{
    setAccessibleName(tr("Accumulator gauge"));
    setToolTip(tr("Solid: time in the accumulator. Hatched: what this frame's steps have taken out."));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void AccumulatorGauge::present(const FrameSteps& frame, int stepsRun, bool accumulates, const QColor& colour)
{
    m_frame = frame;
    m_stepsRun = stepsRun;
    m_accumulates = accumulates;
    m_colour = colour;
    update();
}

/// A loop without an accumulator is shown with the time that it has to run.
double AccumulatorGauge::full() const
{
    return m_accumulates ? m_frame.accumulatorBefore : m_frame.simulated();
}

double AccumulatorGauge::level() const
{
    return m_stepsRun >= m_frame.steps ? m_frame.accumulator : full() - m_stepsRun * m_frame.step;
}

QSize AccumulatorGauge::sizeHint() const
{
    return {160, fontMetrics().height() * 3};
}

void AccumulatorGauge::paintEvent(QPaintEvent* /*event*/)
{
    const double step = m_frame.step > 0 ? m_frame.step : 1.0 / 60;
    const double stepsAcross = std::max(2.0, std::ceil(full() / step));
    const int textHeight = fontMetrics().height();
    const QRect bar = rect().adjusted(0, 0, -1, -textHeight - 3);
    const auto upTo = [&](double seconds) {
        return QRect(bar.topLeft(),
                     QSize(qRound(std::max(seconds, 0.0) / step / stepsAcross * bar.width()), bar.height()));
    };
    QPainter painter(this);
    painter.fillRect(bar, palette().base());
    painter.fillRect(upTo(full()), QBrush(m_colour, Qt::BDiagPattern));
    painter.fillRect(upTo(level()), m_colour);
    painter.setPen(palette().placeholderText().color());
    painter.drawRect(bar);

    const int labelWidth = fontMetrics().horizontalAdvance("0000.0 ms ");
    const double every = std::ceil(stepsAcross * labelWidth / std::max(bar.width(), 1));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, "0");
    for (int mark = 1; mark * every <= stepsAcross; ++mark) {
        const double seconds = mark * every * step;
        const int x = upTo(seconds).width();
        painter.drawLine(x, 0, x, bar.bottom() + 3);
        const bool isAtEdge = x + labelWidth / 2 > width();
        painter.drawText(QRect(x - (isAtEdge ? labelWidth : labelWidth / 2), 0, labelWidth, height()),
                         Qt::AlignBottom | (isAtEdge ? Qt::AlignRight : Qt::AlignHCenter),
                         tr("%1 ms").arg(seconds * 1000, 0, 'f', 1));
    }
}

} // namespace loopscope
