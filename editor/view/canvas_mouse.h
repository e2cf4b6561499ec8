#pragma once

#include "editor/tools/tool.h"
#include "editor/view/edge_drag.h"

#include <QTimer>

class QMouseEvent;
class QWheelEvent;

namespace loopscope {

class LevelCanvas;

/// Turns a canvas's pointer into cells for the tool at hand, and into panning, zooming and resizing.
class CanvasMouse {
public:
    CanvasMouse(LevelCanvas& canvas, Workbench& bench, Viewport& view);

    /// Returns whether the event is used up.
    bool handle(QEvent& event);
    void cancelGesture();
    bool isButtonDown() const { return m_button != Qt::NoButton; }

    /// Keys that change what the pointer would do.
    void setModifiers(Qt::KeyboardModifiers modifiers) { m_modifiers = modifiers; }
    void setPanKeyDown(bool isDown) { m_panKeyIsDown = isDown; }

    /// In device pixels. There is none once the keys have moved the cursor.
    std::optional<QPointF> pointer() const { return m_pointer; }
    void forgetPointer() { m_pointer.reset(); }
    /// What the level will be resized to, while an edge is dragged.
    std::optional<QRect> draggedFrame() const;
    std::optional<ToolPreview> preview() const;
    Qt::CursorShape pointerShape() const;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);

    ToolEvent toolEvent() const;
    std::optional<EdgeDrag> edgeAtPointer() const;
    void continueDrag();
    void scrollTowardsPointer();

    LevelCanvas& m_canvas;
    Workbench& m_bench;
    Viewport& m_view;

    std::optional<QPointF> m_pointer;
    Qt::KeyboardModifiers m_modifiers;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_panKeyIsDown = false;
    std::optional<QPointF> m_panGrip;
    std::optional<EdgeDrag> m_edgeDrag;
    QTimer m_scrolling; ///< runs while a drag is outside the canvas
    int m_wheelAngle = 0;
};

} // namespace loopscope
