#pragma once

#include <QPoint>
#include <QString>

#include <optional>

class QEvent;
class QKeyEvent;

namespace loopscope {

class CanvasMouse;
class LevelCanvas;
class Workbench;

/// A canvas's keys that are not shortcuts: they move the cursor, use the tool there, and type.
class CanvasKeys {
public:
    CanvasKeys(LevelCanvas& canvas, Workbench& bench, CanvasMouse& mouse);

    /// Returns whether the event is used up.
    bool handle(QEvent& event);
    /// A selection with Shift starts from where the cursor is now, and typing comes back to its column.
    void startAtCursor();

private:
    bool press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    bool isTypedCharacter(const QKeyEvent& event) const;
    void type(const QString& text);
    bool moveCursor(const QKeyEvent& event);
    void enter(Qt::KeyboardModifiers modifiers);
    void escape();

    LevelCanvas& m_canvas;
    Workbench& m_bench;
    CanvasMouse& m_mouse;
    std::optional<QPoint> m_anchor; ///< where selecting with Shift began
    int m_typingColumn = 0;
};

} // namespace loopscope
