#pragma once

#include "editor/view/plan_painter.h"

#include <QTimer>
#include <QWidget>

namespace loopscope {

/// Shows the current level, and turns the mouse and the keys that are not shortcuts into uses of the tool.
/// It remembers where each level was panned and zoomed to.
class LevelCanvas : public QWidget {
    Q_OBJECT

public:
    /// Gets a painter in cell coordinates, and the cells in view. Cosmetic pens keep their width.
    using Overlay = std::function<void(QPainter&, const QRectF& visible)>;
    struct Options {
        bool grid = true;
        bool coordinates = true;
        bool paths = true;
        bool trail = true;
        bool jumpReach = false;
        bool typing = false; ///< characters paint, in place of choosing tools
    };

    explicit LevelCanvas(Workbench& bench, QWidget* parent = nullptr);

    void setTool(const ToolInfo& info);
    const ToolInfo& toolInfo() const { return m_toolInfo; }
    /// Whether a selection is keeping the tool from the rest of the level.
    bool masksTool() const;
    const Options& options() const { return m_options; }
    void setOption(bool Options::* option, bool on);
    /// An empty function removes the overlay of that name.
    void setOverlay(const QString& name, Overlay overlay);
    /// For an overlay's buttons: what a click at a point, in cells, does in place of the tool. Empty for
    /// nothing.
    using Buttons = std::function<std::function<void()>(QPointF)>;
    void setButtons(Buttons buttons) { m_buttons = std::move(buttons); }
    const QPolygonF& trail() const { return m_trail; }
    void setTrail(const QPolygonF& trail);

    const Viewport& view() const { return m_view; }
    /// The device pixels that scrolling leaves around the level.
    int margin() const { return qRound(24 * devicePixelRatioF()); }
    /// Puts the corner of cell (0, 0) at this device pixel.
    void panTo(QPoint origin);
    void zoom(int steps);
    void zoomToBookSize();
    void fitLevel();
    /// Moves the cursor there, and brings it into view.
    void goTo(QPoint cell);

    double cellSize() const { return m_view.cellPixels / devicePixelRatioF(); }
    QPoint centreOf(QPoint cell) const;
    /// The cell under the pointer, if the pointer is over the level and was used after the keys.
    std::optional<QPoint> hoveredCell() const;
    /// That cell, or else the cursor's.
    QPoint activeCell() const { return hoveredCell().value_or(m_bench.cursor()); }
    /// What the level will be resized to, while an edge is dragged.
    std::optional<QRect> draggedFrame() const { return m_edges ? std::optional(m_frame) : std::nullopt; }

    QSize sizeHint() const override { return {800, 480}; }

signals:
    /// The view, the pointer, the tool or the level may have changed.
    void refreshed();
    void typingEnded();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void switchToLevel(int id);
    /// Repaints, and emits refreshed().
    void refresh();
    /// After the user has panned or zoomed.
    void viewMoved();
    QPointF inPixels(QPointF position) const { return position * devicePixelRatioF(); }
    QPointF zoomCentre() const;
    void paintMarks(QPainter& painter);

    bool isButtonDown() const { return m_button != Qt::NoButton; }
    ToolEvent toolEvent() const;
    /// The edges of the level that the pointer is just outside of.
    Qt::Edges edgesAtPointer() const;
    Qt::CursorShape pointerShape() const;
    void continueDrag();
    std::function<void()> buttonAtPointer() const;
    void scrollTowardsPointer();
    void cancelGesture();

    /// A selection with Shift will start from the cursor, and Enter will return to its column.
    void startAtCursor();
    bool isTypedCharacter(const QKeyEvent& event) const;
    void type(const QString& text);
    bool moveCursor(const QKeyEvent& event);
    void enter(Qt::KeyboardModifiers modifiers);
    void escape();

    Workbench& m_bench;
    Viewport m_view;
    PlanPainter m_painter;
    ToolInfo m_toolInfo;
    std::unique_ptr<Tool> m_tool;
    Options m_options;
    std::map<QString, Overlay> m_overlays;
    Buttons m_buttons;
    QPolygonF m_trail;
    int m_levelId = -1;
    bool m_keepsFitting = true;            ///< until the user pans or zooms
    std::map<int, Viewport> m_chosenViews; ///< by level id

    std::optional<QPointF> m_pointer; ///< in device pixels; none once the keys have moved the cursor
    Qt::KeyboardModifiers m_modifiers;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_panKeyIsDown = false;
    std::optional<QPointF> m_panGrip;
    Qt::Edges m_edges;  ///< that are being dragged
    QRect m_frame;      ///< what that drag would make of the level, in its present cells
    QTimer m_scrolling; ///< runs while a drag is outside the canvas
    int m_wheelAngle = 0;
    std::optional<QPoint> m_anchor; ///< where selecting with Shift began
    int m_typingColumn = 0;
};

} // namespace loopscope
