#pragma once

#include "app/graphs/time_axis.h"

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

} // namespace loopscope
