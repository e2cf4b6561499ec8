#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/time_navigator.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QVariantMap>
#include <QWidget>

#include <memory>
#include <optional>

class QMenu;
class QScrollBar;

namespace loopscope {

class GraphActions;
class GraphBar;
class GraphPointer;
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

    /// Empty means live. Scrolls it into view, and emits nothing.
    void setCursorMoment(std::optional<Moment> moment) { m_navigator.setCursor(moment); }
    std::optional<Moment> cursorMoment() const { return m_navigator.cursor(); }
    void followLive() { m_navigator.followLive(); }
    void fitAll() { m_navigator.fitAll(); }
    void showRange(Nanoseconds from, Nanoseconds to) { m_navigator.showRange({from, to}); }
    void setLiveSpan(Nanoseconds span) { m_navigator.setLiveSpan(span); }
    const TimeView& view() const { return m_navigator.view(); }

    std::optional<std::pair<Nanoseconds, Nanoseconds>> selection() const;
    void setSelection(std::optional<TimeRange> range) { m_navigator.setSelection(range); }

    /// See GraphStack::showGraphs(). It scrolls to the first that is new.
    void setShownGraphs(const QStringList& keys);
    void scrollToGraph(const QString& key);
    QStringList shownGraphs() const;
    bool isLaneShown(int lane) const;
    void setLaneShown(int lane, bool shown);

    void addActionsTo(QMenu* menu);
    QAction* channelsAction() const;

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
    void cursorRequested(loopscope::Moment moment);
    void liveRequested();
    void selectionChanged();
    void laneVisibilityChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void connectParts();
    /// These two are false for a key that is not the graphs'.
    bool pressKey(const QKeyEvent& event);
    bool moveCursorByKey(int key, bool selects);
    GraphOverlay overlay() const;
    void restyle();
    void layOut();
    void placeStackAndScrollBar();
    void refresh(bool hasNewFrames = false);
    void refreshReadings(bool hasNewFrames);
    /// Less than refresh(), for what may happen in every frame.
    void showProgress(bool hasScrolled);

    std::unique_ptr<GraphStack> m_stack;
    TimeNavigator m_navigator;
    std::unique_ptr<GraphPointer>
        m_pointer; ///< not a child, so that it stops filtering before the stack goes

    GraphActions* m_actions;
    GraphBar* m_bar = nullptr;
    OverviewStrip* m_overview = nullptr;
    QScrollBar* m_scrollBar = nullptr; ///< counts graphs, and shows only when they do not all fit
    QRect m_stackArea;

    QElapsedTimer m_sinceReadings;
    QTimer m_lastReadings{this}; ///< fires once, after frames have stopped coming
    Nanoseconds m_paintTime{};
};

} // namespace loopscope
