#include "editor/view/canvas_mouse.h"

#include "editor/document/level_document.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/level_canvas.h"

#include <QMouseEvent>

namespace loopscope {

CanvasMouse::CanvasMouse(LevelCanvas& canvas, Workbench& bench, Viewport& view)
    : m_canvas(canvas), m_bench(bench), m_view(view)
{
    m_scrolling.setInterval(30);
    QObject::connect(&m_scrolling, &QTimer::timeout, &canvas, [this] { scrollTowardsPointer(); });
}

bool CanvasMouse::handle(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        turnWheel(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::Leave:
        if (!isButtonDown())
            m_pointer.reset();
        m_canvas.refresh();
        return false;
    case QEvent::FocusOut:
        m_panKeyIsDown = false;
        m_modifiers = {};
        m_bench.document().endStroke();
        cancelGesture();
        return false;
    default:
        return false;
    }
}

void CanvasMouse::cancelGesture()
{
    m_canvas.tool().cancel();
    m_button = Qt::NoButton;
    m_panGrip.reset();
    m_edgeDrag.reset();
    m_scrolling.stop();
    m_canvas.refresh();
}

std::optional<QRect> CanvasMouse::draggedFrame() const
{
    return m_edgeDrag ? std::optional(m_edgeDrag->frame()) : std::nullopt;
}

std::optional<ToolPreview> CanvasMouse::preview() const
{
    const bool isBusy = m_panGrip || m_panKeyIsDown || m_edgeDrag || m_modifiers.testFlag(Qt::AltModifier);
    if (isBusy || (!m_canvas.hoveredCell() && !m_canvas.tool().isPressed()))
        return std::nullopt;
    return m_canvas.tool().preview(toolEvent(), m_view.visibleCells());
}

Qt::CursorShape CanvasMouse::pointerShape() const
{
    if (m_panGrip || m_panKeyIsDown)
        return m_panGrip ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    if (m_canvas.tool().isPressed())
        return Qt::ArrowCursor;
    if (const auto edge = m_edgeDrag ? m_edgeDrag : edgeAtPointer())
        return edge->pointerShape();
    const auto cell = m_canvas.hoveredCell();
    const bool picks = m_modifiers.testFlag(Qt::AltModifier);
    return cell && !picks && m_canvas.masksTool() && m_bench.isMasked(*cell) ? Qt::ForbiddenCursor
                                                                             : Qt::ArrowCursor;
}

ToolEvent CanvasMouse::toolEvent() const
{
    return {m_pointer ? m_view.cellAt(*m_pointer) : m_bench.cursor(), m_modifiers,
            m_button == Qt::RightButton};
}

std::optional<EdgeDrag> CanvasMouse::edgeAtPointer() const
{
    const double reach = 8 * m_canvas.devicePixelRatioF();
    return m_pointer ? EdgeDrag::from(*m_pointer, m_bench.plan().bounds(), m_view, reach) : std::nullopt;
}

void CanvasMouse::press(const QMouseEvent& event)
{
    if (isButtonDown()) {
        cancelGesture(); // a second button calls off what the first began
        return;
    }
    m_canvas.tool().cancel();
    m_pointer = m_canvas.inPixels(event.position());
    m_modifiers = event.modifiers();
    m_button = event.button();
    const bool isLeft = m_button == Qt::LeftButton;
    if (m_button == Qt::MiddleButton || m_panKeyIsDown) {
        m_panGrip = *m_pointer - m_view.origin;
    } else if (isLeft && edgeAtPointer()) {
        m_edgeDrag = edgeAtPointer();
    } else if (isLeft && m_modifiers.testFlag(Qt::AltModifier)) {
        pickCharacter(m_bench, toolEvent().cell);
    } else if (isLeft || m_button == Qt::RightButton) {
        m_bench.setCursor(toolEvent().cell);
        if (!m_canvas.options().typing || !isLeft)
            m_canvas.tool().press(toolEvent());
    }
    m_canvas.refresh();
}

void CanvasMouse::move(const QMouseEvent& event)
{
    const auto before = std::exchange(m_pointer, m_canvas.inPixels(event.position()));
    m_modifiers = event.modifiers();
    if (m_panGrip)
        m_canvas.panTo((*m_pointer - *m_panGrip).toPoint());
    else if (m_edgeDrag || !before || m_view.cellAt(*before) != m_view.cellAt(*m_pointer))
        continueDrag();
    const bool isDragging = isButtonDown() && (m_canvas.tool().isPressed() || m_edgeDrag);
    if (!isDragging || QRectF(m_canvas.rect()).contains(event.position()))
        m_scrolling.stop();
    else if (!m_scrolling.isActive())
        m_scrolling.start();
    m_canvas.setCursor(pointerShape());
}

void CanvasMouse::continueDrag()
{
    if (m_edgeDrag)
        m_edgeDrag->moveTo(*m_pointer, m_view);
    else
        m_canvas.tool().drag(toolEvent());
    m_canvas.refresh();
}

void CanvasMouse::scrollTowardsPointer()
{
    const QRect cells = draggedFrame().value_or(m_bench.plan().bounds());
    if (!m_pointer || !m_view.scrollTowards(*m_pointer, cells, m_canvas.margin()))
        return;
    m_canvas.viewMoved();
    continueDrag();
}

void CanvasMouse::release(const QMouseEvent& event)
{
    if (event.button() != m_button)
        return;
    move(event);
    if (const auto frame = draggedFrame(); frame && frame != m_bench.plan().bounds()) {
        const QPoint corner = m_view.pixelsOf(*frame).topLeft();
        reframeLevel(m_bench, *frame, LevelCanvas::tr("Resize"));
        m_canvas.panTo(corner);
    }
    m_canvas.tool().release(toolEvent());
    cancelGesture();
}

void CanvasMouse::turnWheel(const QWheelEvent& event)
{
    m_pointer = m_canvas.inPixels(event.position());
    // A touchpad scrolls, a wheel zooms; Ctrl and Shift make either do the other.
    const bool isTouchpad = event.phase() != Qt::NoScrollPhase;
    if (event.modifiers().testFlag(Qt::ControlModifier) ||
        (!isTouchpad && !event.modifiers().testFlag(Qt::ShiftModifier) && event.angleDelta().x() == 0)) {
        m_wheelAngle += event.angleDelta().y();
        if (const int steps = m_wheelAngle / QWheelEvent::DefaultDeltasPerStep; steps != 0)
            m_canvas.zoom(steps);
        m_wheelAngle %= QWheelEvent::DefaultDeltasPerStep;
        return;
    }
    const QPoint distance =
        isTouchpad ? event.pixelDelta() : QPoint(event.angleDelta().x() + event.angleDelta().y(), 0) / 2;
    m_canvas.panTo(m_view.origin + distance * m_canvas.devicePixelRatioF());
}

} // namespace loopscope
