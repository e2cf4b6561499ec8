#pragma once

#include "editor/tools/tool.h"
#include "editor/view/viewport.h"

#include <QTimer>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace loopscope {

class LevelCanvas;

/// Turns a canvas's pointer and keys into cells for the tool at hand, and into panning, zooming and resizing.
class CanvasInput {
public:
    CanvasInput(LevelCanvas& canvas, Workbench& bench, Viewport& view);

    /// Returns whether the event is used up.
    bool handle(QEvent& event);
    void setTool(const ToolInfo& info);
    void cancelGesture();
    /// In typing mode, Enter comes back to the cursor's present column.
    void markTypingColumn() { m_typingColumn = m_bench.cursor().x(); }

    /// In device pixels. There is none once the keys have moved the cursor.
    std::optional<QPointF> pointer() const { return m_pointer; }
    void forgetPointer() { m_pointer.reset(); }
    /// What the level will be resized to, while an edge is dragged.
    std::optional<QRect> draggedFrame() const;
    std::optional<ToolPreview> preview() const;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    bool pressKey(const QKeyEvent& event);
    void releaseKey(const QKeyEvent& event);

    ToolEvent toolEvent() const;
    void scrollTowardsPointer();
    Qt::Edges edgesAt(QPointF pixel) const;
    void dragEdges(QPointF pixel);
    void showPointerShape();
    void pick(QPoint cell);
    bool isTypedCharacter(const QKeyEvent& event) const;
    void type(const QString& text);
    bool moveByKey(const QKeyEvent& event);
    void useToolByKey();

    LevelCanvas& m_canvas;
    Workbench& m_bench;
    Viewport& m_view;
    std::unique_ptr<Tool> m_tool;
    bool m_toolTakesTwoCorners = false;

    std::optional<QPointF> m_pointer;
    Qt::KeyboardModifiers m_modifiers;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_spaceIsDown = false;
    std::optional<QPointF> m_panGrip;
    Qt::Edges m_draggedEdges;
    QRect m_newFrame;
    QTimer m_scrolling; ///< runs while a drag is outside the canvas
    int m_wheelAngle = 0;
    std::optional<QPoint> m_keyAnchor; ///< where selecting with Shift began
    int m_typingColumn = 0;
};

} // namespace loopscope
