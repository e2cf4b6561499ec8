#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/time_view.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QVariantMap>
#include <QWidget>

#include <memory>
#include <optional>

class QHelpEvent;
class QMenu;

namespace loopscope {

class Graph;
class GraphBar;
class GraphStack;
class OverviewStrip;
struct GraphOverlay;

/// The timeline: the graphs on one time axis, under their legend and over an overview of the whole run.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    explicit GraphPanel(QWidget* parent = nullptr);
    ~GraphPanel() override;

    /// Lanes, settings or marks have changed, or the traces were replaced or cut back.
    /// What it points to must stay valid until the next call.
    void setData(GraphData graphData);
    /// The traces have only grown, though their oldest frames may have been dropped.
    void framesAdded();

    /// The first lane's frame number, from 1; empty means live. Scrolls it into view, and emits nothing.
    void setCursorFrame(std::optional<qint64> frame);
    std::optional<qint64> cursorFrame() const { return m_cursorFrame; }

    void followLive();
    void fitAll();
    void showRange(Nanoseconds from, Nanoseconds to);
    void setLiveSpan(Nanoseconds span);
    const TimeView& view() const { return m_view; }

    std::optional<std::pair<Nanoseconds, Nanoseconds>> selection() const;
    void setSelection(std::optional<TimeRange> range);

    /// Of "dt", "accumulator", "steps", "error", "lag" and "cost". With none of these, the first three.
    void setShownGraphs(const QStringList& ids);
    QStringList shownGraphs() const;
    bool isLaneShown(int lane) const;
    void setLaneShown(int lane, bool shown);

    void addActionsTo(QMenu* menu);

    QVariantMap saveState() const;
    /// What is missing or damaged gets its default.
    void restoreState(const QVariantMap& state);

    /// The time spent drawing since the last call.
    Nanoseconds takePaintTime();

    const GraphStack& stack() const { return *m_stack; }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// The user chose a frame: the window should pause and go there.
    void cursorRequested(qint64 frame);
    void liveRequested();
    void selectionChanged();
    void laneVisibilityChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Drag { None, Cursor, Select, Pan };

    // graph_panel.cpp
    GraphOverlay overlay() const;
    void restyle();
    void layOut();
    void refresh(bool hasNewFrames = false);
    void refreshReadings(bool hasNewFrames);
    /// Less than refresh(), for what may happen in every frame.
    void showProgress(bool hasScrolled);

    // graph_panel_input.cpp
    void moveView(TimeRange range);
    void panBy(double share);
    void zoomAt(double factor, QPoint pointer);
    void zoomByKey(double factor);
    void zoomToSelection();
    void requestCursor(qint64 frame);
    void requestLive();
    void moveCursorByKey(int key, bool selects);
    void dragTo(QPoint position);
    void stretchAxis(double factor, int y);
    void showHelp(QHelpEvent* event);

    // graph_panel_actions.cpp
    void createActions();
    void updateActions();
    void addAxisActions(QMenu* menu, Graph& graph);
    void askForRange(Graph& graph);

    std::unique_ptr<GraphStack> m_stack;
    TimeView m_view;
    std::optional<qint64> m_cursorFrame;
    std::optional<TimeRange> m_selection;
    std::optional<QPoint> m_pointer;
    QRect m_stackArea;

    Drag m_drag = Drag::None;
    QPoint m_pressedAt;
    TimeRange m_viewAtPress;
    Nanoseconds m_selectionAnchor{};

    GraphBar* m_bar = nullptr;
    OverviewStrip* m_overview = nullptr;
    QList<QAction*> m_graphActions;
    QList<QAction*> m_viewActions;
    QList<QAction*> m_selectionActions;
    QAction* m_fitAction = nullptr;
    QAction* m_liveAction = nullptr;

    QElapsedTimer m_sinceReadings;
    QTimer m_lastReadings{this}; ///< fires once, after frames have stopped coming
    Nanoseconds m_paintTime{};
};

} // namespace loopscope
