#include "core/frames/display_times.h"

#include <cmath>

namespace loopscope {

void DisplayTimes::append(FrameTimes frame)
{
    m_frames.append(frame);
    if (!frame.isShown())
        return;
    if (m_shown++ == 0) {
        m_firstShown = frame.shown;
    } else {
        m_backward += frame.shown < m_lastShown.shown ? 1 : 0;
        m_longestGap = std::max(m_longestGap, frame.shown - m_lastShown.shown);
    }
    if (frame.hasStart()) {
        ++m_latencies;
        m_latencySumMs += toMs(frame.shown - frame.start);
    }
    if (frame.hasStart() && m_lastShown.hasStart()) {
        ++m_errors;
        m_errorSumMs += std::abs(animationErrorMs(m_lastShown, frame));
    }
    m_lastShown = frame;
}

std::optional<std::int64_t> DisplayTimes::shownBefore(std::int64_t index) const
{
    while (--index >= 0) {
        if ((*this)[index].isShown())
            return index;
    }
    return std::nullopt;
}

DisplayStatistics DisplayTimes::statistics() const
{
    const auto over = [](double sum, double count) { return count > 0 ? sum / count : std::nan(""); };
    const double seconds = m_shown > 0 ? toSeconds(m_lastShown.shown - m_firstShown) : 0;
    return {.frames = m_shown,
            .dropped = size() - m_shown,
            .fps = over(static_cast<double>(m_shown - 1), seconds),
            .maxMs = toMs(m_longestGap),
            .latencyMs = over(m_latencySumMs, static_cast<double>(m_latencies)),
            .animationErrorMs = over(m_errorSumMs, static_cast<double>(m_errors))};
}

} // namespace loopscope
