#pragma once

#include "app/graphs/time_axis.h"
#include "core/trace/timeline.h"

#include <QObject>

#include <optional>

namespace loopscope {

struct GraphSource;

/// Which stretch of a run is in view, and how that changes as the run grows.
class TimeView {
public:
    enum class Mode { Live, Whole, Still };

    /// Short enough that single frames at 60 Hz, and so the accumulator's teeth, are a few pixels wide.
    static constexpr Nanoseconds defaultLiveSpan = std::chrono::seconds(2);

    Mode mode() const { return m_mode; }
    TimeRange range() const { return m_range; }
    bool showsEnd() const { return m_range.to >= m_extent.to; }

    /// Catches up with the run. `hasOnlyGrown` is false if it may be another run altogether.
    void follow(const GraphSource& source, bool hasOnlyGrown);

    void setLiveSpan(Nanoseconds span);
    /// At the span that was set, whatever the zoom has been since.
    void goLive();
    /// Shows the newest frame, and goes live when the next one comes, at the zoom that it last had there.
    void resume();
    void fit();
    void show(TimeRange range);
    /// A factor below 1 zooms in. `anchor` keeps its place on the screen, as far as the run's ends allow.
    void zoom(double factor, Nanoseconds anchor);
    /// Scrolls, if need be, to bring a time into view.
    void reveal(Nanoseconds time);
    /// Goes live at the present zoom, if the view reaches the newest frame.
    void stickToEnd();

private:
    Nanoseconds limitedSpan(double nanoseconds) const;
    void place(Nanoseconds from, Nanoseconds span);

    Mode m_mode = Mode::Live;
    Nanoseconds m_setSpan = defaultLiveSpan;
    Nanoseconds m_liveSpan = defaultLiveSpan;
    bool m_resumesOnGrowth = false;
    TimeRange m_range{{}, defaultLiveSpan};
    TimeRange m_extent;
};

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

    /// Empty means live.
    std::optional<Moment> cursor() const { return m_cursor; }
    /// The stop of the timeline that the cursor is at; empty unless that frame is still there.
    std::optional<std::int64_t> cursorStop() const;
    void setCursor(std::optional<Moment> moment);
    /// While the cursor is dragged, the view does not scroll to keep up with it.
    void setCursorDragged(bool dragged) { m_isCursorDragged = dragged; }
    /// As the user's choice. A stop beyond the run stands for its first or last.
    void requestCursor(std::int64_t stop);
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
    void cursorRequested(loopscope::Moment moment);
    void liveRequested();

private:
    const GraphSource& m_source;
    TimeView m_view;
    std::optional<Moment> m_cursor;
    bool m_isCursorDragged = false;
    std::optional<TimeRange> m_selection;
};

} // namespace loopscope
