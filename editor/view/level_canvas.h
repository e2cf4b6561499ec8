#pragma once

#include "editor/view/canvas_input.h"
#include "editor/view/plan_painter.h"

#include <QWidget>

namespace loopscope {

/// The grid: it shows the level at hand, and remembers where each level was panned and zoomed to.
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
    const QPolygonF& trail() const { return m_trail; }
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

    /// Repaints, and announces the status.
    void refresh();
    /// After the user has panned or zoomed.
    void viewMoved();
    QPointF inPixels(QPointF position) const { return position * devicePixelRatioF(); }

    QSize sizeHint() const override { return {800, 480}; }

signals:
    void statusChanged();
    void typingEnded();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void takeUpLevel(int id);
    void paintMarks(QPainter& painter);

    Workbench& m_bench;
    Viewport m_view;
    PlanPainter m_painter;
    CanvasInput m_input;
    Options m_options;
    std::map<QString, Overlay> m_overlays;
    QPolygonF m_trail;
    int m_levelId = -1;
    bool m_keepsFitting = true;            ///< until the user pans or zooms
    std::map<int, Viewport> m_chosenViews; ///< by level id
    QString m_viewsPath;                   ///< the file that they are of
};

} // namespace loopscope
