#include "app/graphs/overview_strip.h"

#include "app/graphs/pixel_columns.h"

#include <QElapsedTimer>
#include <QMouseEvent>
#include <QPainter>

namespace loopscope {

OverviewStrip::OverviewStrip(const GraphStack& stack, QWidget* parent) : QWidget(parent), m_stack(stack)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setAccessibleName(tr("Overview of the whole run"));
    setToolTip(tr("The whole run. Click or drag to move the view; drag its edges to zoom"));
}

void OverviewStrip::showState(TimeRange view, const GraphOverlay& overlay, bool hasNewFrames)
{
    const TimeRange extent = m_stack.source().extent();
    const TimeRange whole{extent.from, std::max(extent.to, view.to)};
    m_isRunStale = std::exchange(m_whole, whole) != whole || hasNewFrames || m_isRunStale;
    m_view = view;
    m_overlay = overlay;
    update();
}

TimeScale OverviewStrip::scale() const
{
    const double ratio = m_stack.style().pixelRatio;
    return {TimeAxis::over(m_whole, qCeil(inside().width() * ratio), 1), inside().left(), ratio};
}

QRect OverviewStrip::handle() const
{
    constexpr int leastWidth = 7;
    const int span = scale().xOf(m_view.to) - scale().xOf(m_view.from) + 3;
    const int wide = std::min(std::max(span, leastWidth), width());
    return {std::clamp(scale().xOf(m_view.from) - 1 - (wide - span) / 2, 0, width() - wide), 0, wide,
            height()};
}

/// On a logarithmic axis, so that a stall and a missed refresh both show in so little height.
void OverviewStrip::drawRun()
{
    const GraphStyle& style = m_stack.style();
    const GraphSource& source = m_stack.source();
    const TimeAxis time = scale().axis;
    m_run.fill(style.plot);
    const std::vector<int> lanes = source.lanesIn(graphKinds().front());
    float longest = 0.01F;
    for (const int lane : lanes) {
        const Trace& trace = *source.lanes[lane].trace;
        const MinMax all = trace[seriesName::rawDt].extremes(0, trace.size());
        longest = std::max({longest, all.max, all.isEmpty() ? 0 : 8 * all.min});
    }
    PixelColumns pixels(m_run, 0, {0, longest * 1.1, true});
    const Trace* drawn = nullptr;
    for (const int lane : lanes) {
        const Trace& trace = *source.lanes[lane].trace;
        if (trace.empty() || (drawn != nullptr && drawn->size() == trace.size() &&
                              drawn->times().back() == trace.times().back()))
            continue; // it shares its frames
        drawn = &trace;
        const Series& lengths = trace[seriesName::rawDt];
        const QRgb colour = style.lanes[lane].rgb();
        std::int64_t begin = trace.first();
        std::int64_t perColumn = 0;
        for (int x = 0; x < time.columns && begin < trace.size(); ++x) {
            const std::int64_t end = trace.times().upperBound(time.timeAt(x + 1), begin + perColumn);
            const MinMax deltas = lengths.extremes(begin, end + 1);
            const float top = pixels.yOf(deltas.max);
            pixels.blend(x, top, static_cast<float>(pixels.height()), colour, 70);
            pixels.blend(x, top, pixels.yOf(deltas.min) + static_cast<float>(style.stroke), colour);
            perColumn = end - std::exchange(begin, end);
        }
    }
}

void OverviewStrip::paintEvent(QPaintEvent* /*event*/)
{
    QElapsedTimer clock;
    clock.start();
    const GraphStyle& style = m_stack.style();
    const QSize size(scale().axis.columns, std::max(qCeil(inside().height() * style.pixelRatio), 2));
    if (m_run.size() != size) {
        m_run = QImage(size, QImage::Format_RGB32);
        m_isRunStale = true;
    }
    m_run.setDevicePixelRatio(style.pixelRatio);
    if (std::exchange(m_isRunStale, false))
        drawRun();

    QPainter painter(this);
    painter.fillRect(rect(), style.border);
    painter.drawImage(inside().topLeft(), m_run);
    if (const auto& selection = m_overlay.selection)
        painter.fillRect(
            QRect(QPoint(scale().xOf(selection->from), 1), QPoint(scale().xOf(selection->to), 3)),
            style.accent);
    const QRect view = handle();
    painter.fillRect(inside() & QRect(0, 0, view.left(), height()), translucentColour(style.window, 110));
    painter.fillRect(inside() & QRect(view.right() + 1, 0, width(), height()),
                     translucentColour(style.window, 110));
    for (const QRect& edge : QRegion(view) - view.adjusted(2, 1, -2, -1))
        painter.fillRect(edge, style.guide);
    const Timeline timeline = m_stack.source().timeline();
    if (const auto& cursor = m_overlay.cursor;
        cursor && *cursor >= timeline.first() && *cursor < timeline.size())
        painter.fillRect(scale().xOf(timeline[*cursor].end.time), 0, 1, height(), style.text);
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

OverviewStrip::Grip OverviewStrip::gripAt(int x) const
{
    constexpr int reach = 4;
    const QRect view = handle();
    if (view.width() < 4 * reach)
        return Grip::Whole;
    if (std::abs(x - view.left()) <= reach)
        return Grip::Start;
    return std::abs(x - view.right()) <= reach ? Grip::End : Grip::Whole;
}

void OverviewStrip::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_grip = gripAt(event->pos().x());
    m_timeAtPress = scale().timeAt(event->position().x());
    m_viewAtPress = m_view;
    if (m_grip == Grip::Whole && !handle().contains(event->pos())) {
        const Nanoseconds from = m_timeAtPress - m_view.span() / 2;
        m_viewAtPress = {from, from + m_view.span()};
        emit viewRequested(m_viewAtPress);
    }
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        setCursor(gripAt(event->pos().x()) == Grip::Whole ? Qt::ArrowCursor : Qt::SizeHorCursor);
        return;
    }
    const Nanoseconds time = scale().timeAt(event->position().x());
    const Nanoseconds least = scale().axis.perColumn;
    const TimeRange& view = m_viewAtPress;
    if (m_grip == Grip::Start)
        emit viewRequested({std::min(time, view.to - least), view.to});
    else if (m_grip == Grip::End)
        emit viewRequested({view.from, std::max(time, view.from + least)});
    else
        emit viewRequested(view.shifted(time - m_timeAtPress));
}

} // namespace loopscope
