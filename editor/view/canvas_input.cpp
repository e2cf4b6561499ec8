#include "editor/view/canvas_input.h"

#include "core/limits.h"
#include "editor/document/level_document.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/level_canvas.h"

#include <QKeyEvent>

namespace loopscope {

CanvasInput::CanvasInput(LevelCanvas& canvas, Workbench& bench, Viewport& view)
    : m_canvas(canvas), m_bench(bench), m_view(view)
{
    m_scrolling.setInterval(30);
    QObject::connect(&m_scrolling, &QTimer::timeout, &canvas, [this] { scrollTowardsPointer(); });
}

bool CanvasInput::handle(QEvent& event)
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
    case QEvent::ShortcutOverride:
        return isTypedCharacter(static_cast<QKeyEvent&>(event));
    case QEvent::KeyPress:
        return pressKey(static_cast<QKeyEvent&>(event));
    case QEvent::KeyRelease:
        releaseKey(static_cast<QKeyEvent&>(event));
        return true;
    case QEvent::Leave:
        if (m_button == Qt::NoButton)
            m_pointer.reset();
        m_canvas.refresh();
        return false;
    case QEvent::FocusOut:
        m_spaceIsDown = false;
        m_modifiers = {};
        m_bench.document().endStroke();
        cancelGesture();
        return false;
    default:
        return false;
    }
}

void CanvasInput::setTool(const ToolInfo& info)
{
    if (m_tool)
        m_tool->cancel();
    m_tool = info.make(m_bench);
    m_toolTakesTwoCorners = info.takesTwoCorners;
}

void CanvasInput::cancelGesture()
{
    m_tool->cancel();
    m_button = Qt::NoButton;
    m_panGrip.reset();
    m_draggedEdges = {};
    m_scrolling.stop();
    m_canvas.refresh();
}

std::optional<QRect> CanvasInput::draggedFrame() const
{
    return m_draggedEdges ? std::optional(m_newFrame) : std::nullopt;
}

std::optional<ToolPreview> CanvasInput::preview() const
{
    const bool isBusy = m_panGrip || m_spaceIsDown || m_draggedEdges || m_modifiers.testFlag(Qt::AltModifier);
    if (isBusy || (!m_canvas.hoveredCell() && !m_tool->isPressed()))
        return std::nullopt;
    return m_tool->preview(toolEvent(), m_view.visibleCells());
}

ToolEvent CanvasInput::toolEvent() const
{
    return {m_pointer ? m_view.cellAt(*m_pointer) : m_bench.cursor(), m_modifiers,
            m_button == Qt::RightButton};
}

void CanvasInput::press(const QMouseEvent& event)
{
    if (m_button != Qt::NoButton) {
        cancelGesture(); // a second button calls off what the first began
        return;
    }
    m_tool->cancel();
    m_pointer = m_canvas.inPixels(event.position());
    m_modifiers = event.modifiers();
    m_button = event.button();
    m_keyAnchor.reset();
    const bool isLeft = m_button == Qt::LeftButton;
    if (m_button == Qt::MiddleButton || m_spaceIsDown) {
        m_panGrip = *m_pointer - m_view.origin;
    } else if (isLeft && edgesAt(*m_pointer)) {
        m_draggedEdges = edgesAt(*m_pointer);
        m_newFrame = m_bench.plan().bounds();
    } else if (isLeft && m_modifiers.testFlag(Qt::AltModifier)) {
        pick(toolEvent().cell);
    } else if (isLeft || m_button == Qt::RightButton) {
        m_bench.setCursor(toolEvent().cell);
        m_typingColumn = m_bench.cursor().x();
        if (!m_canvas.options().typing || !isLeft)
            m_tool->press(toolEvent());
    }
    showPointerShape();
    m_canvas.refresh();
}

void CanvasInput::move(const QMouseEvent& event)
{
    const std::optional<QPoint> before = m_pointer ? std::optional(m_view.cellAt(*m_pointer)) : std::nullopt;
    m_pointer = m_canvas.inPixels(event.position());
    m_modifiers = event.modifiers();
    if (m_panGrip) {
        m_view.origin = (*m_pointer - *m_panGrip).toPoint();
        m_canvas.viewMoved();
    } else if (m_draggedEdges) {
        dragEdges(*m_pointer);
    } else if (before != m_view.cellAt(*m_pointer)) {
        m_tool->drag(toolEvent());
        m_canvas.refresh();
    }
    const bool isDragging = m_button != Qt::NoButton && (m_tool->isPressed() || m_draggedEdges);
    if (!isDragging || QRectF(m_canvas.rect()).contains(event.position()))
        m_scrolling.stop();
    else if (!m_scrolling.isActive())
        m_scrolling.start();
    showPointerShape();
}

void CanvasInput::scrollTowardsPointer()
{
    const QRect cells = m_draggedEdges ? m_newFrame : m_bench.plan().bounds();
    if (!m_pointer || !m_view.scrollTowards(*m_pointer, cells, qRound(24 * m_canvas.devicePixelRatioF())))
        return;
    m_canvas.viewMoved();
    if (m_draggedEdges)
        dragEdges(*m_pointer);
    else
        m_tool->drag(toolEvent());
}

void CanvasInput::release(const QMouseEvent& event)
{
    if (event.button() != m_button)
        return;
    move(event);
    if (m_draggedEdges && m_newFrame != m_bench.plan().bounds()) {
        m_view.origin = m_view.pixelsOf(m_newFrame).topLeft();
        reframeLevel(m_bench, m_newFrame, LevelCanvas::tr("Resize"));
    }
    m_tool->release(toolEvent());
    cancelGesture();
    showPointerShape();
}

void CanvasInput::turnWheel(const QWheelEvent& event)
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
    m_view.origin += distance * m_canvas.devicePixelRatioF();
    m_canvas.viewMoved();
}

Qt::Edges CanvasInput::edgesAt(QPointF pixel) const
{
    const QRectF level = m_view.pixelsOf(m_bench.plan().bounds());
    const double reach = 8 * m_canvas.devicePixelRatioF();
    Qt::Edges edges;
    if (level.adjusted(-reach, -reach, reach, reach).contains(pixel)) {
        edges.setFlag(Qt::LeftEdge, pixel.x() < level.left());
        edges.setFlag(Qt::RightEdge, pixel.x() >= level.right());
        edges.setFlag(Qt::TopEdge, pixel.y() < level.top());
        edges.setFlag(Qt::BottomEdge, pixel.y() >= level.bottom());
    }
    return edges;
}

void CanvasInput::dragEdges(QPointF pixel)
{
    const QPoint line = m_view.cellAt(pixel + QPointF(0.5, 0.5) * m_view.cellPixels);
    constexpr int most = limits::levelSide - 1;
    if (m_draggedEdges.testFlag(Qt::LeftEdge))
        m_newFrame.setLeft(std::clamp(line.x(), m_newFrame.right() - most, m_newFrame.right()));
    if (m_draggedEdges.testFlag(Qt::RightEdge))
        m_newFrame.setRight(std::clamp(line.x() - 1, 0, most));
    if (m_draggedEdges.testFlag(Qt::TopEdge))
        m_newFrame.setTop(std::clamp(line.y(), m_newFrame.bottom() - most, m_newFrame.bottom()));
    if (m_draggedEdges.testFlag(Qt::BottomEdge))
        m_newFrame.setBottom(std::clamp(line.y() - 1, 0, most));
    m_canvas.refresh();
}

void CanvasInput::showPointerShape()
{
    const Qt::Edges edges =
        m_draggedEdges || !m_pointer || m_tool->isPressed() ? m_draggedEdges : edgesAt(*m_pointer);
    const bool sideways = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool upright = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (m_panGrip || m_spaceIsDown)
        m_canvas.setCursor(m_panGrip ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    else if (sideways && upright)
        m_canvas.setCursor(edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                                       : Qt::SizeBDiagCursor);
    else
        m_canvas.setCursor(sideways ? Qt::SizeHorCursor : upright ? Qt::SizeVerCursor : Qt::ArrowCursor);
}

void CanvasInput::pick(QPoint cell)
{
    if (const char32_t character = m_bench.plan().at(cell); character != noCell)
        m_bench.setCharacter(character);
}

bool CanvasInput::isTypedCharacter(const QKeyEvent& event) const
{
    // AltGr arrives as Ctrl with Alt on Windows.
    const bool isCommand =
        event.modifiers().testFlag(Qt::ControlModifier) != event.modifiers().testFlag(Qt::AltModifier);
    return m_canvas.options().typing && !isCommand && !event.text().isEmpty() &&
           QChar::isPrint(rowOf(event.text()).first());
}

void CanvasInput::type(const QString& text)
{
    const Plan typed = withoutStrayBlanks(Plan::fromText(text), m_bench.legend());
    for (const char32_t character : typed.rows.front()) {
        Plan plan = m_bench.plan();
        paintCells(plan, m_bench.target(), character, m_bench.legend());
        m_bench.edit(plan, LevelCanvas::tr("Type"));
        if (m_bench.selection().isEmpty())
            m_canvas.goTo(m_bench.cursor() + QPoint(1, 0));
    }
}

bool CanvasInput::moveByKey(const QKeyEvent& event)
{
    const QPoint from = m_bench.cursor();
    const int stride = event.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    const int page = m_view.visibleCells().height();
    const std::map<int, QPoint> moves{{Qt::Key_Left, {-stride, 0}},   {Qt::Key_Right, {stride, 0}},
                                      {Qt::Key_Up, {0, -stride}},     {Qt::Key_Down, {0, stride}},
                                      {Qt::Key_PageUp, {0, -page}},   {Qt::Key_PageDown, {0, page}},
                                      {Qt::Key_Home, {-from.x(), 0}}, {Qt::Key_End, {limits::levelSide, 0}}};
    const auto found = moves.find(event.key());
    if (found == moves.end())
        return false;
    if (m_button != Qt::NoButton)
        return true;
    m_canvas.goTo(from + found->second);
    m_typingColumn = m_bench.cursor().x();
    if (m_tool->isPressed()) {
        m_tool->drag(toolEvent());
    } else if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_keyAnchor = m_keyAnchor.value_or(from);
        m_bench.select(CellSet::filled(areaBetween(*m_keyAnchor, m_bench.cursor())));
        return true;
    } else if (event.modifiers().testFlag(Qt::AltModifier) && !m_bench.selection().isEmpty()) {
        moveSelection(m_bench, found->second);
    }
    m_keyAnchor.reset();
    return true;
}

void CanvasInput::useToolByKey()
{
    m_pointer.reset();
    if (m_canvas.options().typing) {
        m_canvas.goTo({m_typingColumn, m_bench.cursor().y() + 1});
    } else if (m_modifiers.testFlag(Qt::AltModifier)) {
        pick(m_bench.cursor());
    } else if (m_tool->isPressed()) {
        m_tool->release(toolEvent());
    } else {
        m_tool->press(toolEvent());
        if (!m_toolTakesTwoCorners)
            m_tool->release(toolEvent());
    }
}

bool CanvasInput::pressKey(const QKeyEvent& event)
{
    m_modifiers = event.modifiers();
    const int key = event.key();
    bool isUsed = true;
    if (isTypedCharacter(event)) {
        type(event.text());
    } else if (key == Qt::Key_Backspace && m_canvas.options().typing) {
        m_canvas.goTo(m_bench.cursor() - QPoint(1, 0));
        eraseSelection(m_bench);
    } else if (key == Qt::Key_Space) {
        m_spaceIsDown = true;
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_button == Qt::NoButton) {
        useToolByKey();
    } else if (key == Qt::Key_Escape && (m_tool->isPressed() || m_draggedEdges)) {
        cancelGesture();
    } else if (key == Qt::Key_Escape && m_canvas.options().typing) {
        emit m_canvas.typingEnded();
    } else if (key == Qt::Key_Escape) {
        m_bench.select({});
        m_bench.setCharacter(m_bench.character());
    } else {
        isUsed = moveByKey(event);
    }
    showPointerShape();
    m_canvas.refresh();
    return isUsed;
}

void CanvasInput::releaseKey(const QKeyEvent& event)
{
    m_modifiers = event.modifiers();
    if (event.key() == Qt::Key_Space && !event.isAutoRepeat())
        m_spaceIsDown = false;
    showPointerShape();
    m_canvas.update();
}

} // namespace loopscope
