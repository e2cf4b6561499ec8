#pragma once

#include "core/time/units.h"
#include "core/trace/shared_column.h"

#include <optional>

namespace loopscope {

/// When the CPU began a frame, and when that frame reached the screen, on the capture's own clock.
struct FrameTimes {
    static constexpr Nanoseconds none = Nanoseconds::min();

    Nanoseconds start = none;
    Nanoseconds shown = none;

    bool hasStart() const { return start != none; }
    bool isShown() const { return shown != none; }
};

/// docs/captures.md defines them. A figure that nothing was measured for is NaN.
struct DisplayStatistics {
    std::int64_t frames = 0;
    std::int64_t dropped = 0;
    double fps = 0;
    double maxMs = 0;
    double latencyMs = 0;
    double animationErrorMs = 0;
};

/// The FrameTimes of each frame of a capture.
class DisplayTimes {
public:
    std::int64_t size() const { return m_frames.size(); }
    /// A frame past the end has no times.
    FrameTimes operator[](std::int64_t index) const { return m_frames[index]; }
    void append(FrameTimes frame);
    /// From now on, operator[] may be called on other threads while this one appends.
    void shareWhileGrowing() { m_frames.shareWhileGrowing(); }

    /// The index of the latest frame before `index` that was shown; empty if there is none.
    std::optional<std::int64_t> shownBefore(std::int64_t index) const;
    std::int64_t shownFrames() const { return m_shown; }
    /// The frames that claim to have been shown before the one ahead of them.
    std::int64_t backwardFrames() const { return m_backward; }
    bool isSound() const { return m_shown >= 2 && m_backward * 100 <= m_shown; }
    DisplayStatistics statistics() const;

private:
    SharedColumn<FrameTimes, 1024> m_frames;

    std::int64_t m_shown = 0;
    std::int64_t m_backward = 0;
    std::int64_t m_latencies = 0;
    std::int64_t m_errors = 0;
    Nanoseconds m_firstShown{};
    FrameTimes m_lastShown;
    Nanoseconds m_longestGap{};
    double m_latencySumMs = 0;
    double m_errorSumMs = 0;
};

/// How much further the game moved between two shown frames than the screen's time did. Both need a start.
inline double animationErrorMs(FrameTimes before, FrameTimes after)
{
    return toMs(after.start - before.start) - toMs(after.shown - before.shown);
}

} // namespace loopscope
