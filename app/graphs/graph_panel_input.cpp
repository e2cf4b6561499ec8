// GraphPanel's mouse, trackpad and keys.
#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "core/time/units.h"

#include <QKeyEvent>
#include <QToolTip>

namespace loopscope {

bool GraphPanel::event(QEvent* event)
{
    if (m_overview == nullptr)
        return QWidget::event(event);
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::Show:
        layOut();
        break;
    case QEvent::PaletteChange:
    case QEvent::FontChange:
        restyle();
        break;
    case QEvent::Leave:
        if (std::exchange(m_pointer, std::nullopt))
            refreshReadings(false);
        break;
    case QEvent::ToolTip:
        showHelp(static_cast<QHelpEvent*>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            zoomAt(std::exp(-pinch->value()), pinch->position().toPoint());
            return true;
        }
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void GraphPanel::showHelp(QHelpEvent* event)
{
    const Graph* graph = m_stack->graphAt(event->pos().y());
    QString help;
    if (m_stack->ruler().contains(event->pos()))
        help = tr("Drag here, or Shift+drag on a graph, to select a range");
    else if (graph != nullptr && graph->header().contains(event->pos()))
        help = graph->kind().help;
    else if (graph != nullptr && event->pos().x() < graph->plot().left())
        help = tr("Scroll to stretch this axis; double-click to make it automatic; right-click for more");
    QToolTip::showText(event->globalPos(), help, this);
}

void GraphPanel::moveView(TimeRange range)
{
    m_view.show(range);
    if (!m_cursorFrame)
        m_view.stickToEnd();
    refresh();
}

void GraphPanel::panBy(double share)
{
    const TimeRange view = m_view.range();
    const Nanoseconds shift = fromSeconds(toSeconds(view.span()) * std::clamp(share, -1.0, 1.0));
    moveView({view.from + shift, view.to + shift});
}

void GraphPanel::zoomAt(double factor, QPoint pointer)
{
    const QRect plots = m_stack->plots();
    Nanoseconds anchor = m_stack->timeAt(pointer.x());
    if (m_view.mode() == TimeView::Mode::Live && pointer.x() > plots.right() - plots.width() / 10)
        anchor = m_view.range().to; // near the live edge the user means the newest frames
    else if (const auto point = m_stack->pick(pointer))
        anchor = point->time; // so that zooming in on a spike does not slip off it
    m_view.zoom(factor, anchor);
    if (!m_cursorFrame)
        m_view.stickToEnd();
    refresh();
}

void GraphPanel::zoomByKey(double factor)
{
    const QRect plots = m_stack->plots();
    const Trace* lead = m_stack->source().lead();
    const TimeRange view = m_view.range();
    if (const auto cursor = overlay().cursor;
        cursor && lead->times()[*cursor] >= view.from && lead->times()[*cursor] <= view.to) {
        m_view.zoom(factor, lead->times()[*cursor]);
        refresh();
    } else if (m_view.mode() == TimeView::Mode::Live) {
        zoomAt(factor, plots.topRight());
    } else {
        zoomAt(factor, m_pointer && plots.contains(*m_pointer) ? *m_pointer : plots.center());
    }
}

void GraphPanel::zoomToSelection()
{
    if (m_selection)
        showRange(m_selection->from - m_selection->span() / 20, m_selection->to + m_selection->span() / 20);
}

void GraphPanel::requestCursor(qint64 frame)
{
    const Trace* lead = m_stack->source().lead();
    if (lead == nullptr)
        return;
    frame = std::clamp<qint64>(frame, lead->first() + 1, lead->size());
    if (frame == m_cursorFrame)
        return;
    setCursorFrame(frame);
    refreshReadings(false);
    emit cursorRequested(frame);
}

void GraphPanel::requestLive()
{
    m_cursorFrame.reset();
    followLive();
    emit liveRequested();
}

void GraphPanel::mousePressEvent(QMouseEvent* event)
{
    const QPoint at = event->pos();
    const QRect plots = m_stack->plots();
    const bool isOnRuler = m_stack->ruler().contains(at);
    if (m_drag != Drag::None || (!plots.contains(at) && !isOnRuler))
        return;
    m_pressedAt = at;
    m_viewAtPress = m_view.range();
    const bool isLeft = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton ||
        (isLeft && event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))) {
        m_drag = Drag::Pan;
        setCursor(Qt::ClosedHandCursor);
    } else if (isLeft) {
        if (m_view.mode() == TimeView::Mode::Live)
            m_view.show(m_viewAtPress); // or the frames would run away from under the pointer
        m_drag = isOnRuler || event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Select : Drag::Cursor;
        m_selectionAnchor = m_stack->timeAt(at.x());
    }
    dragTo(at);
}

void GraphPanel::dragTo(QPoint position)
{
    const QRect plots = m_stack->plots();
    const int beyond = position.x() - std::clamp(position.x(), plots.left(), plots.right());
    if (beyond != 0 && (m_drag == Drag::Cursor || m_drag == Drag::Select)) {
        const Nanoseconds shift = m_view.range().span() / 50 * (beyond > 0 ? 1 : -1);
        showRange(m_view.range().from + shift, m_view.range().to + shift);
    }
    if (m_drag == Drag::Cursor) {
        if (const auto point = m_stack->pick({position.x() - beyond, m_pressedAt.y()}))
            requestCursor(point->leadIndex + 1);
    } else if (m_drag == Drag::Select) {
        const bool hasMoved = std::abs(position.x() - m_pressedAt.x()) > 2;
        setSelection(hasMoved ? std::optional(TimeRange{m_selectionAnchor, m_stack->timeAt(position.x())})
                              : std::nullopt);
    } else if (m_drag == Drag::Pan && position != m_pressedAt) {
        const Nanoseconds shift =
            fromSeconds(toSeconds(m_viewAtPress.span()) * (m_pressedAt.x() - position.x()) / plots.width());
        moveView({m_viewAtPress.from + shift, m_viewAtPress.to + shift});
    }
}

void GraphPanel::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag != Drag::None) {
        m_pointer.reset();
        dragTo(event->pos());
        return;
    }
    m_pointer = event->pos();
    setCursor(m_stack->ruler().contains(*m_pointer) ? Qt::IBeamCursor : Qt::ArrowCursor);
    update(m_stack->read(overlay()));
}

void GraphPanel::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton)
        return;
    if (std::exchange(m_drag, Drag::None) != Drag::Pan && !m_selection && !m_cursorFrame)
        m_view.stickToEnd();
    unsetCursor();
    refresh();
}

void GraphPanel::mouseDoubleClickEvent(QMouseEvent* event)
{
    const Graph* graph = m_stack->graphAt(event->pos().y());
    if (graph == nullptr || event->pos().x() >= graph->plot().left()) {
        mousePressEvent(event);
        return;
    }
    m_stack->graphs()[static_cast<std::size_t>(graph->kind().id)].setMode(AxisMode::Automatic);
    refresh();
}

void GraphPanel::stretchAxis(double factor, int y)
{
    if (const Graph* graph = m_stack->graphAt(y)) {
        const ValueAxis axis = graph->axis();
        const double pivot = axis.low <= 0 && axis.high >= 0 ? 0 : (axis.low + axis.high) / 2;
        m_stack->graphs()[static_cast<std::size_t>(graph->kind().id)].fixAxis(
            pivot + (axis.low - pivot) * factor, pivot + (axis.high - pivot) * factor);
        refresh();
    }
}

void GraphPanel::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    const QPoint turn = event->angleDelta();
    const QPointF at = event->position();
    const bool isSideways = std::abs(turn.x()) > std::abs(turn.y());
    if (isSideways || event->modifiers().testFlag(Qt::ShiftModifier)) {
        const int pixels = isSideways ? event->pixelDelta().x() : event->pixelDelta().y();
        panBy(pixels != 0 ? -1.0 * pixels / m_stack->plots().width()
                          : -(isSideways ? turn.x() : turn.y()) / notch / 10);
    } else if (turn.y() != 0 && at.x() < m_stack->plots().left()) {
        stretchAxis(std::pow(1.2, -turn.y() / notch), qRound(at.y()));
    } else if (turn.y() != 0 && at.y() > m_stackArea.bottom()) {
        zoomByKey(std::pow(1.4, -turn.y() / notch));
    } else if (turn.y() != 0) {
        zoomAt(std::pow(1.4, -turn.y() / notch), at.toPoint());
    }
    event->accept();
}

void GraphPanel::moveCursorByKey(int key, bool selects)
{
    const Trace* lead = m_stack->source().lead();
    if (lead == nullptr)
        return;
    const qint64 from = overlay().cursor.value_or(lead->size() - 1) + 1;
    const qint64 page = std::max<qint64>(framesIn(*lead, m_view.range()).count() / 2, 1);
    const Nanoseconds timeBefore = lead->times()[from - 1];
    qint64 to = key == Qt::Key_Home ? 0 : lead->size();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        to = from + (key == Qt::Key_Left ? -1 : 1);
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        to = from + (key == Qt::Key_PageUp ? -page : page);
    to = std::clamp<qint64>(to, lead->first() + 1, lead->size());
    m_pointer.reset(); // the read-outs are now the cursor's
    if (selects) {
        Nanoseconds anchor = timeBefore;
        if (m_selection && (m_selection->from == timeBefore || m_selection->to == timeBefore))
            anchor = m_selection->from == timeBefore ? m_selection->to : m_selection->from;
        setSelection(TimeRange{anchor, lead->times()[to - 1]});
    }
    requestCursor(to);
}

void GraphPanel::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isShifted = event->modifiers().testFlag(Qt::ShiftModifier);
    const auto isAny = [key](std::initializer_list<int> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
        QWidget::keyPressEvent(event);
        return;
    }
    if (isAny({Qt::Key_Left, Qt::Key_Right, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Home}) ||
        (key == Qt::Key_End && isShifted))
        moveCursorByKey(key, isShifted);
    else if (isAny({Qt::Key_End, Qt::Key_L}))
        requestLive();
    else if (isAny({Qt::Key_Plus, Qt::Key_Equal, Qt::Key_W, Qt::Key_Up}))
        zoomByKey(0.5);
    else if (isAny({Qt::Key_Minus, Qt::Key_S, Qt::Key_Down}))
        zoomByKey(2);
    else if (isAny({Qt::Key_A, Qt::Key_D}))
        panBy(key == Qt::Key_A ? -0.2 : 0.2);
    else if (key == Qt::Key_F)
        fitAll();
    else if (key == Qt::Key_Z)
        zoomToSelection();
    else if (key == Qt::Key_Escape && m_selection)
        setSelection({});
    else if (key >= Qt::Key_1 && key < Qt::Key_1 + limits::lanes)
        setLaneShown(key - Qt::Key_1, !isLaneShown(key - Qt::Key_1));
    else
        QWidget::keyPressEvent(event);
}

} // namespace loopscope
