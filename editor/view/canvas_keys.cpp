#include "editor/view/canvas_keys.h"

#include "core/limits.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/level_canvas.h"

#include <QKeyEvent>

namespace loopscope {

CanvasKeys::CanvasKeys(LevelCanvas& canvas, Workbench& bench, CanvasMouse& mouse)
    : m_canvas(canvas), m_bench(bench), m_mouse(mouse)
{
}

bool CanvasKeys::handle(QEvent& event)
{
    switch (event.type()) {
    case QEvent::ShortcutOverride:
        return isTypedCharacter(static_cast<QKeyEvent&>(event));
    case QEvent::KeyPress:
        return press(static_cast<QKeyEvent&>(event));
    case QEvent::KeyRelease:
        release(static_cast<QKeyEvent&>(event));
        return true;
    default:
        return false;
    }
}

void CanvasKeys::startAtCursor()
{
    m_anchor.reset();
    m_typingColumn = m_bench.cursor().x();
}

bool CanvasKeys::press(const QKeyEvent& event)
{
    m_mouse.setModifiers(event.modifiers());
    const int key = event.key();
    bool isUsed = true;
    if (isTypedCharacter(event)) {
        type(event.text());
    } else if (key == Qt::Key_Backspace && m_canvas.options().typing) {
        m_canvas.goTo(m_bench.cursor() - QPoint(1, 0));
        eraseSelection(m_bench);
    } else if (key == Qt::Key_Space) {
        m_mouse.setPanKeyDown(true);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !m_mouse.isButtonDown()) {
        enter(event.modifiers());
    } else if (key == Qt::Key_Escape) {
        escape();
    } else {
        isUsed = moveCursor(event);
    }
    m_canvas.refresh();
    return isUsed;
}

void CanvasKeys::release(const QKeyEvent& event)
{
    m_mouse.setModifiers(event.modifiers());
    if (event.key() == Qt::Key_Space && !event.isAutoRepeat())
        m_mouse.setPanKeyDown(false);
    m_canvas.refresh();
}

bool CanvasKeys::isTypedCharacter(const QKeyEvent& event) const
{
    // AltGr arrives as Ctrl with Alt on Windows.
    const bool isCommand =
        event.modifiers().testFlag(Qt::ControlModifier) != event.modifiers().testFlag(Qt::AltModifier);
    return m_canvas.options().typing && !isCommand && !event.text().isEmpty() &&
           QChar::isPrint(rowOf(event.text()).first());
}

void CanvasKeys::type(const QString& text)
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

bool CanvasKeys::moveCursor(const QKeyEvent& event)
{
    const QPoint from = m_bench.cursor();
    const int stride = event.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    const int page = m_canvas.view().visibleCells().height();
    const std::map<int, QPoint> moves{{Qt::Key_Left, {-stride, 0}},   {Qt::Key_Right, {stride, 0}},
                                      {Qt::Key_Up, {0, -stride}},     {Qt::Key_Down, {0, stride}},
                                      {Qt::Key_PageUp, {0, -page}},   {Qt::Key_PageDown, {0, page}},
                                      {Qt::Key_Home, {-from.x(), 0}}, {Qt::Key_End, {limits::levelSide, 0}}};
    const auto found = moves.find(event.key());
    if (found == moves.end())
        return false;
    if (m_mouse.isButtonDown())
        return true;
    m_canvas.goTo(from + found->second);
    m_typingColumn = m_bench.cursor().x();
    if (m_canvas.tool().isPressed()) {
        m_canvas.tool().drag({m_bench.cursor(), event.modifiers()});
    } else if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_anchor = m_anchor.value_or(from);
        m_bench.select(CellSet::filled(areaBetween(*m_anchor, m_bench.cursor())));
        return true;
    } else if (event.modifiers().testFlag(Qt::AltModifier) && !m_bench.selection().isEmpty()) {
        moveSelection(m_bench, found->second);
    }
    m_anchor.reset();
    return true;
}

void CanvasKeys::enter(Qt::KeyboardModifiers modifiers)
{
    m_mouse.forgetPointer();
    Tool& tool = m_canvas.tool();
    const ToolEvent atCursor{m_bench.cursor(), modifiers};
    if (m_canvas.options().typing) {
        m_canvas.goTo({m_typingColumn, m_bench.cursor().y() + 1});
    } else if (modifiers.testFlag(Qt::AltModifier)) {
        pickCharacter(m_bench, atCursor.cell);
    } else if (tool.isPressed()) {
        tool.release(atCursor);
    } else {
        tool.press(atCursor);
        if (!m_canvas.toolInfo().takesTwoCorners)
            tool.release(atCursor);
    }
}

void CanvasKeys::escape()
{
    if (m_canvas.tool().isPressed() || m_mouse.draggedFrame()) {
        m_mouse.cancelGesture();
    } else if (m_canvas.options().typing) {
        emit m_canvas.typingEnded();
    } else {
        m_bench.select({});
        m_bench.setCharacter(m_bench.character()); // drops the stamp
    }
}

} // namespace loopscope
