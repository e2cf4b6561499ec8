#pragma once

#include "app/graphs/time_view.h"

#include <QObject>

#include <optional>

namespace loopscope {

/// Where the user is in a run: the part in view, the cursor and the selection. It knows nothing of pixels.
class TimeNavigator : public QObject {
    Q_OBJECT

public:
    explicit TimeNavigator(const GraphSource& source) : m_source(source) {}

    const TimeView& view() const { return m_view; }
    /// Catches up with the run, and emits nothing. See TimeView::follow().
    void follow(bool hasOnlyGrown) { m_view.follow(m_source, hasOnlyGrown); }
    void followLive();
    void setLiveSpan(Nanoseconds span);
    void fitAll();
    /// The view stays there, even at the newest frame.
    void showRange(TimeRange range);
    /// These leave a view that reaches the newest frame following it, unless there is a cursor.
    void moveView(TimeRange range);
    void panBy(double shareOfView);
    void zoomAbout(Nanoseconds anchor, double factor);
    void stickToEnd();
    /// About the cursor if that is in view, else the newest frame of a live view, else `otherwise`.
    void zoomAboutCursor(double factor, Nanoseconds otherwise);

    /// The first lane's frame number, from 1; empty means live.
    std::optional<qint64> cursorFrame() const { return m_cursorFrame; }
    /// In the first lane's trace; empty unless that frame is still there.
    std::optional<std::int64_t> cursorIndex() const;
    void setCursorFrame(std::optional<qint64> frame);
    /// While the cursor is dragged, the view does not scroll to keep up with it.
    void setCursorDragged(bool dragged) { m_isCursorDragged = dragged; }
    /// As the user's choice. A frame beyond the run stands for its first or last.
    void requestCursor(qint64 frame);
    /// Requests the cursor so many frames on, and may take an end of the selection with it.
    void moveCursorBy(qint64 frames, bool selects);
    qint64 framesInView() const;
    void requestLive();

    const std::optional<TimeRange>& selection() const { return m_selection; }
    /// Its ends may be in either order. It is cut to the run.
    void setSelection(std::optional<TimeRange> range);
    void zoomToSelection();

signals:
    /// The view, the cursor or the selection.
    void changed();
    /// In place of changed(), when the cursor goes on by one frame, as it does while the past is played.
    void cursorStepped();
    void selectionChanged();
    void cursorRequested(qint64 frame);
    void liveRequested();

private:
    const GraphSource& m_source;
    TimeView m_view;
    std::optional<qint64> m_cursorFrame;
    bool m_isCursorDragged = false;
    std::optional<TimeRange> m_selection;
};

} // namespace loopscope
