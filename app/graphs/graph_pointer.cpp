#include "app/graphs/graph_pointer.h"

#include "app/graphs/graph_stack.h"
#include "app/graphs/time_navigator.h"
#include "core/time/units.h"

#include <QMouseEvent>
#include <QToolTip>
#include <QWidget>

namespace loopscope {

GraphPointer::GraphPointer(QWidget& widget, GraphStack& stack, TimeNavigator& navigator)
    : m_widget(widget), m_stack(stack), m_navigator(navigator)
{
    widget.setMouseTracking(true);
    widget.installEventFilter(this);
}

bool GraphPointer::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent*>(event)->pos());
        return true;
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent*>(event)->buttons() == Qt::NoButton)
            release();
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        turnWheel(*static_cast<QWheelEvent*>(event));
        event->accept();
        return true;
    case QEvent::NativeGesture: {
        const auto* pinch = static_cast<QNativeGestureEvent*>(event);
        if (pinch->gestureType() != Qt::ZoomNativeGesture)
            return false;
        zoomAt(pinch->position().toPoint(), std::exp(-pinch->value()));
        return true;
    }
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), helpAt(help->pos()), &m_widget);
        return true;
    }
    case QEvent::Leave:
        forget();
        return false;
    default:
        return false;
    }
}

void GraphPointer::forget()
{
    if (std::exchange(m_position, std::nullopt))
        emit positionChanged();
}

QString GraphPointer::helpAt(QPoint position) const
{
    const Graph* graph = m_stack.graphAt(position.y());
    if (m_stack.ruler().contains(position))
        return tr("Drag here, or Shift+drag on a graph, to select a range");
    if (graph != nullptr && graph->header().contains(position))
        return graph->kind().help;
    if (graph != nullptr && position.x() < graph->plot().left())
        return tr("Scroll to stretch this axis; double-click to make it automatic; right-click for more");
    return {};
}

void GraphPointer::press(const QMouseEvent& event)
{
    const QPoint at = event.pos();
    const bool isOnRuler = m_stack.ruler().contains(at);
    if (m_drag != Drag::None || (!m_stack.plots().contains(at) && !isOnRuler))
        return;
    m_pressedAt = at;
    m_timeAtPress = m_stack.time().timeAt(at.x());
    m_viewAtPress = m_navigator.view().range();
    const bool isLeft = event.button() == Qt::LeftButton;
    if (event.button() == Qt::MiddleButton ||
        (isLeft && event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))) {
        m_drag = Drag::Pan;
        m_widget.setCursor(Qt::ClosedHandCursor);
    } else if (isLeft) {
        if (m_navigator.view().mode() == TimeView::Mode::Live)
            m_navigator.showRange(m_viewAtPress); // or the frames would run away from under the pointer
        m_drag = isOnRuler || event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Select : Drag::Cursor;
    }
    m_navigator.setCursorDragged(m_drag == Drag::Cursor);
    dragTo(at);
}

void GraphPointer::move(QPoint position)
{
    if (m_drag != Drag::None) {
        forget();
        dragTo(position);
        return;
    }
    m_position = position;
    m_widget.setCursor(m_stack.ruler().contains(position) ? Qt::IBeamCursor : Qt::ArrowCursor);
    emit positionChanged();
}

void GraphPointer::dragTo(QPoint position)
{
    const QRect plots = m_stack.plots();
    const int beyond = position.x() - std::clamp(position.x(), plots.left(), plots.right());
    if (beyond != 0 && (m_drag == Drag::Cursor || m_drag == Drag::Select)) {
        const TimeRange view = m_navigator.view().range();
        m_navigator.showRange(view.shifted(view.span() / 50 * (beyond > 0 ? 1 : -1)));
    }
    if (m_drag == Drag::Cursor) {
        if (const auto point = m_stack.pick({position.x() - beyond, m_pressedAt.y()}))
            m_navigator.requestCursor(point->stop);
    } else if (m_drag == Drag::Select) {
        const bool hasMoved = std::abs(position.x() - m_pressedAt.x()) > 2;
        const TimeRange range{m_timeAtPress, m_stack.time().timeAt(position.x())};
        m_navigator.setSelection(hasMoved ? std::optional(range) : std::nullopt);
    } else if (m_drag == Drag::Pan && position != m_pressedAt) {
        const double seconds =
            toSeconds(m_viewAtPress.span()) * (m_pressedAt.x() - position.x()) / plots.width();
        m_navigator.moveView(m_viewAtPress.shifted(fromSeconds(seconds)));
    }
}

void GraphPointer::release()
{
    m_navigator.setCursorDragged(false);
    m_widget.unsetCursor();
    const Drag ended = std::exchange(m_drag, Drag::None);
    if ((ended == Drag::Cursor || ended == Drag::Select) && !m_navigator.selection())
        m_navigator.stickToEnd();
}

void GraphPointer::doubleClick(const QMouseEvent& event)
{
    Graph* graph = m_stack.graphAt(event.pos().y());
    if (graph == nullptr || event.pos().x() >= graph->plot().left()) {
        press(event);
        return;
    }
    graph->setMode(AxisMode::Automatic);
    emit axisChanged();
}

void GraphPointer::turnWheel(const QWheelEvent& event)
{
    constexpr double notch = 120;
    const QPoint turn = event.angleDelta();
    const QPoint at = event.position().toPoint();
    const bool isSideways = std::abs(turn.x()) > std::abs(turn.y());
    if (isSideways || event.modifiers().testFlag(Qt::ShiftModifier)) {
        const int pixels = isSideways ? event.pixelDelta().x() : event.pixelDelta().y();
        m_navigator.panBy(pixels != 0 ? -1.0 * pixels / m_stack.plots().width()
                                      : -(isSideways ? turn.x() : turn.y()) / notch / 10);
        return;
    }
    if (turn.y() == 0)
        return;
    const double notches = -turn.y() / notch;
    Graph* graph = m_stack.graphAt(at.y());
    const bool isStillScrolling = m_scrolledAt && (at - *m_scrolledAt).manhattanLength() <= 4;
    m_scrolledAt.reset();
    if (m_stack.hasGraphsOutOfView() &&
        (isStillScrolling || (graph != nullptr && graph->header().contains(at)))) {
        m_scrolledAt = at;
        double whole = 0;
        m_notchesLeftOver = std::modf(m_notchesLeftOver + notches, &whole);
        emit scrollRequested(static_cast<int>(whole));
    } else if (at.y() > m_stack.ruler().bottom()) {
        zoom(std::pow(1.4, notches));
    } else if (at.x() >= m_stack.plots().left()) {
        zoomAt(at, std::pow(1.4, notches));
    } else if (graph != nullptr) {
        graph->stretchAxis(std::pow(1.2, notches));
        emit axisChanged();
    }
}

void GraphPointer::zoom(double factor)
{
    const QRect plots = m_stack.plots();
    m_navigator.zoomAboutCursor(
        factor, anchorAt(m_position && plots.contains(*m_position) ? *m_position : plots.center()));
}

void GraphPointer::zoomAt(QPoint position, double factor)
{
    m_navigator.zoomAbout(anchorAt(position), factor);
}

Nanoseconds GraphPointer::anchorAt(QPoint position) const
{
    const QRect plots = m_stack.plots();
    const TimeView& view = m_navigator.view();
    if (view.mode() == TimeView::Mode::Live && position.x() > plots.right() - plots.width() / 10)
        return view.range().to; // near the live edge the user means the newest frames
    // A frame and not a place, so that zooming in on a spike does not slip off it.
    const auto point = m_stack.pick(position);
    return point ? point->time : m_stack.time().timeAt(position.x());
}

} // namespace loopscope
