#include "core/limits.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/level_canvas.h"

#include <QKeyEvent>

namespace loopscope {

void LevelCanvas::mousePressEvent(QMouseEvent* event)
{
    if (m_button != Qt::NoButton) {
        cancelGesture(); // a second button calls off what the first began
        return;
    }
    m_tool->cancel();
    m_pointer = inPixels(event->position());
    m_modifiers = event->modifiers();
    m_button = event->button();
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
        if (!m_options.typing || !isLeft)
            m_tool->press(toolEvent());
    }
    showPointerShape();
    refresh();
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<QPoint> before = m_pointer ? std::optional(m_view.cellAt(*m_pointer)) : std::nullopt;
    m_pointer = inPixels(event->position());
    m_modifiers = event->modifiers();
    if (m_panGrip) {
        m_view.origin = (*m_pointer - *m_panGrip).toPoint();
        viewMoved();
    } else if (m_draggedEdges) {
        dragEdges(*m_pointer);
    } else if (before != m_view.cellAt(*m_pointer)) {
        m_tool->drag(toolEvent());
        refresh();
    }
    showPointerShape();
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != m_button)
        return;
    mouseMoveEvent(event);
    if (m_draggedEdges && m_newFrame != m_bench.plan().bounds()) {
        m_view.origin = m_view.pixelsOf(m_newFrame).topLeft();
        reframeLevel(m_bench, m_newFrame, tr("Resize"));
    }
    m_tool->release(toolEvent());
    cancelGesture();
    showPointerShape();
}

void LevelCanvas::wheelEvent(QWheelEvent* event)
{
    m_pointer = inPixels(event->position());
    // A touchpad scrolls, a wheel zooms; Ctrl and Shift make either do the other.
    const bool isTouchpad = event->phase() != Qt::NoScrollPhase;
    if (event->modifiers().testFlag(Qt::ControlModifier) ||
        (!isTouchpad && !event->modifiers().testFlag(Qt::ShiftModifier) && event->angleDelta().x() == 0)) {
        m_wheelAngle += event->angleDelta().y();
        if (const int steps = m_wheelAngle / QWheelEvent::DefaultDeltasPerStep; steps != 0)
            zoom(steps);
        m_wheelAngle %= QWheelEvent::DefaultDeltasPerStep;
        return;
    }
    const QPoint distance =
        isTouchpad ? event->pixelDelta() : QPoint(event->angleDelta().x() + event->angleDelta().y(), 0) / 2;
    m_view.origin += distance * devicePixelRatioF();
    viewMoved();
}

Qt::Edges LevelCanvas::edgesAt(QPointF pixel) const
{
    const QRectF level = m_view.pixelsOf(m_bench.plan().bounds());
    const double reach = 8 * devicePixelRatioF();
    Qt::Edges edges;
    if (level.adjusted(-reach, -reach, reach, reach).contains(pixel)) {
        edges.setFlag(Qt::LeftEdge, pixel.x() < level.left());
        edges.setFlag(Qt::RightEdge, pixel.x() >= level.right());
        edges.setFlag(Qt::TopEdge, pixel.y() < level.top());
        edges.setFlag(Qt::BottomEdge, pixel.y() >= level.bottom());
    }
    return edges;
}

void LevelCanvas::dragEdges(QPointF pixel)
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
    refresh();
}

void LevelCanvas::showPointerShape()
{
    const Qt::Edges edges =
        m_draggedEdges || !m_pointer || m_tool->isPressed() ? m_draggedEdges : edgesAt(*m_pointer);
    const bool sideways = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool upright = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (m_panGrip || m_spaceIsDown)
        setCursor(m_panGrip ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    else if (sideways && upright)
        setCursor(edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                              : Qt::SizeBDiagCursor);
    else
        setCursor(sideways ? Qt::SizeHorCursor : upright ? Qt::SizeVerCursor : Qt::ArrowCursor);
}

void LevelCanvas::pick(QPoint cell)
{
    if (const char32_t character = m_bench.plan().at(cell); character != noCell)
        m_bench.setCharacter(character);
}

bool LevelCanvas::isTypedCharacter(const QKeyEvent& event) const
{
    // AltGr arrives as Ctrl with Alt on Windows.
    const bool isCommand =
        event.modifiers().testFlag(Qt::ControlModifier) != event.modifiers().testFlag(Qt::AltModifier);
    return m_options.typing && !isCommand && !event.text().isEmpty() &&
           QChar::isPrint(rowOf(event.text()).first());
}

void LevelCanvas::type(const QString& text)
{
    const Plan typed = withoutStrayBlanks(Plan::fromText(text), m_bench.legend());
    for (const char32_t character : typed.rows.front()) {
        Plan plan = m_bench.plan();
        paintCells(plan, m_bench.target(), character, m_bench.legend());
        m_bench.edit(plan, tr("Type"));
        if (m_bench.selection().isEmpty())
            goTo(m_bench.cursor() + QPoint(1, 0));
    }
}

bool LevelCanvas::moveByKey(const QKeyEvent& event)
{
    const QPoint from = m_bench.cursor();
    const int stride = event.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    const int page = m_view.visibleCells().height();
    const std::map<int, QPoint> moves{{Qt::Key_Left, {-stride, 0}},   {Qt::Key_Right, {stride, 0}},
                                      {Qt::Key_Up, {0, -stride}},     {Qt::Key_Down, {0, stride}},
                                      {Qt::Key_PageUp, {0, -page}},   {Qt::Key_PageDown, {0, page}},
                                      {Qt::Key_Home, {-from.x(), 0}}, {Qt::Key_End, {limits::levelSide, 0}}};
    const auto move = moves.find(event.key());
    if (move == moves.end())
        return false;
    if (m_button != Qt::NoButton)
        return true;
    goTo(from + move->second);
    m_typingColumn = m_bench.cursor().x();
    if (m_tool->isPressed()) {
        m_tool->drag(toolEvent());
    } else if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_keyAnchor = m_keyAnchor.value_or(from);
        m_bench.select(CellSet::filled(areaBetween(*m_keyAnchor, m_bench.cursor())));
        return true;
    } else if (event.modifiers().testFlag(Qt::AltModifier) && !m_bench.selection().isEmpty()) {
        moveSelection(m_bench, move->second);
    }
    m_keyAnchor.reset();
    return true;
}

void LevelCanvas::useToolByKey()
{
    m_pointer.reset();
    if (m_options.typing) {
        goTo({m_typingColumn, m_bench.cursor().y() + 1});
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

void LevelCanvas::keyPressEvent(QKeyEvent* event)
{
    m_modifiers = event->modifiers();
    const int key = event->key();
    if (isTypedCharacter(*event)) {
        type(event->text());
    } else if (key == Qt::Key_Backspace && m_options.typing) {
        goTo(m_bench.cursor() - QPoint(1, 0));
        eraseSelection(m_bench);
    } else if (key == Qt::Key_Space) {
        m_spaceIsDown = true;
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_button == Qt::NoButton) {
        useToolByKey();
    } else if (key == Qt::Key_Escape && (m_tool->isPressed() || m_draggedEdges)) {
        cancelGesture();
    } else if (key == Qt::Key_Escape && m_options.typing) {
        emit typingEnded();
    } else if (key == Qt::Key_Escape) {
        m_bench.select({});
        m_bench.setCharacter(m_bench.character());
    } else if (!moveByKey(*event)) {
        event->ignore();
    }
    showPointerShape();
    refresh();
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event)
{
    m_modifiers = event->modifiers();
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        m_spaceIsDown = false;
    showPointerShape();
    update();
}

} // namespace loopscope
