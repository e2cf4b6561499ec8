#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

namespace loopscope {

/// What a log says of one frame's steps, in milliseconds. NaN where it says nothing.
/// These are doubles, unlike a channel's values, since an hour's game time must still show one step.
struct LoggedFrame {
    double steps = NAN;
    double dt = NAN;
    double accumulator = NAN;
    double alpha = NAN;
    double dropped = NAN;
    double simTime = NAN;
    double step = NAN;
};

using LoggedField = double LoggedFrame::*;

/// By their keys in a log. Recordings store them in this order.
inline constexpr std::array<std::pair<std::string_view, LoggedField>, 7> loggedFields{{
    {"steps", &LoggedFrame::steps},
    {"dt_ms", &LoggedFrame::dt},
    {"accumulator_ms", &LoggedFrame::accumulator},
    {"alpha", &LoggedFrame::alpha},
    {"dropped_ms", &LoggedFrame::dropped},
    {"sim_time_ms", &LoggedFrame::simTime},
    {"step_ms", &LoggedFrame::step},
}};

/// The member that a column of this name fills, or null.
LoggedField loggedField(std::string_view column);

/// What a game's log says of its own loop.
class LoggedLoop {
public:
    /// One for each frame up to the last that has any of this.
    const std::vector<LoggedFrame>& frames() const { return m_frames; }
    LoggedFrame operator[](std::size_t index) const
    {
        return index < m_frames.size() ? m_frames[index] : LoggedFrame();
    }
    /// `index` must not be below that of any frame that is there.
    void set(std::size_t index, const LoggedFrame& frame);

    /// For a part of a log: the step_ms that was logged before it still holds.
    void beginWithStep(double step);

    bool has(LoggedField field) const { return !std::isnan(m_seen.*field); }
    bool hasSteps() const { return has(&LoggedFrame::steps); }
    /// Whether it has steps, and says how long they are.
    bool isComplete() const { return hasSteps() && (m_seen.simTime > 0 || m_seen.step > 0); }

    bool isTable = false; ///< `run` writes an alpha column whether or not its loop interpolates

private:
    std::vector<LoggedFrame> m_frames;
    LoggedFrame m_seen; ///< the greatest of each
};

} // namespace loopscope
