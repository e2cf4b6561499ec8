#pragma once

#include "editor/view/plan_painter.h"

#include <QWidget>

namespace loopscope {

/// The grid. It turns pointer and keys into cells for the tool at hand, and pans and zooms.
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
    const Options& options() const { return m_options; }
    void setOption(bool Options::* option, bool on);
    /// An empty function removes the overlay of that name.
    void setOverlay(const QString& name, Overlay overlay);
    void setTrail(const QPolygonF& trail);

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
    /// A line on the active cell, or on the drag under way.
    QString statusText() const;

    QSize sizeHint() const override { return {800, 480}; }

signals:
    void statusChanged();
    void typingEnded();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    // In level_canvas_input.cpp.
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void refresh();
    void viewMoved();
    void paintMarks(QPainter& painter);
    void cancelGesture();
    ToolEvent toolEvent() const;
    QPointF inPixels(QPointF position) const { return position * devicePixelRatioF(); }
    Qt::Edges edgesAt(QPointF pixel) const;
    void dragEdges(QPointF pixel);
    void showPointerShape();
    void pick(QPoint cell);
    bool isTypedCharacter(const QKeyEvent& event) const;
    void type(const QString& text);
    bool moveByKey(const QKeyEvent& event);
    void useToolByKey();

    Workbench& m_bench;
    Viewport m_view;
    PlanPainter m_painter;
    Options m_options;
    std::unique_ptr<Tool> m_tool;
    bool m_toolTakesTwoCorners = false;
    std::map<QString, Overlay> m_overlays;
    QPolygonF m_trail;
    int m_levelId = -1;
    bool m_keepsFitting = true; ///< until the user pans or zooms

    std::optional<QPointF> m_pointer; ///< in device pixels
    Qt::KeyboardModifiers m_modifiers;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_spaceIsDown = false;
    std::optional<QPointF> m_panGrip;
    Qt::Edges m_draggedEdges;
    QRect m_newFrame;
    int m_wheelAngle = 0;
    std::optional<QPoint> m_keyAnchor; ///< where selecting with Shift began
    int m_typingColumn = 0;
};

} // namespace loopscope
