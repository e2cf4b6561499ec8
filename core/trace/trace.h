#pragma once

#include "core/frames/measurements.h"
#include "core/trace/capture_series.h"
#include "core/trace/series.h"

#include <loopscope/stepper.h>

#include <cmath>
#include <deque>

namespace loopscope {

/// What a game's log did not say of a frame. Such a value is shown as missing, and never as 0.
struct Unlogged {
    bool steps = false;
    bool dt = false;
    bool accumulator = false;
    bool alpha = false;
    bool dropped = false;
};

/// All about one frame of one lane, exactly. The doubles are seconds.
struct FrameRecord {
    std::int64_t number = 0; ///< from 1; 0 is the baseline
    Nanoseconds time{};
    FrameSteps stepping;
    double simulated = 0;      ///< the sum of all steps' lengths so far
    double shown = 0;          ///< the game time of the picture
    double shownWhole = 0;     ///< steps that end by this have been shown whole, whatever the rounding
    double roundedBy = 0;      ///< what whole pixels add to that
    double firstStepEnd = 0;   ///< in game time, if it has a step
    double latency = NAN;      ///< of the key presses that were shown last
    double animationError = 0; ///< the change in shown time less the change in display time, with its sign
    Unlogged unlogged;
};

/// The series that Loopscope itself makes. A trace may hold any others.
namespace seriesName {

inline constexpr std::string_view rawDt = "raw_dt_ms";
// Of a lane that has a loop.
inline constexpr std::string_view dt = "dt_ms";
inline constexpr std::string_view accumulatorBefore = "accumulator_before_ms";
inline constexpr std::string_view accumulator = "accumulator_ms";
inline constexpr std::string_view steps = "steps";
inline constexpr std::string_view dropped = "dropped_ms";
inline constexpr std::string_view animationError = "animation_error_ms"; ///< with its sign
inline constexpr std::string_view lag = "lag_ms"; ///< the picture's game time less the clock
inline constexpr std::string_view inputLatency = "input_latency_ms";
// Where the real time of a live frame went. What these leave of its length was idle.
inline constexpr std::string_view updateCost = "update_ms";
inline constexpr std::string_view stageCost = "stage_ms";
inline constexpr std::string_view toolCost = "tool_ms"; ///< the graphs and panels

// Of a capture. Without a loop, the animation error is the capture's own too.
inline constexpr std::string_view made = "made_ms";   ///< the frame times, whichever clock a loop reads
inline constexpr std::string_view shown = "shown_ms"; ///< since the picture before
inline constexpr std::string_view neverShown = "never_shown"; ///< 1 or 0
inline constexpr std::string_view latency = "latency_ms";
inline constexpr std::string_view timedPart = "timed_part_ms"; ///< the first that the game timed
inline constexpr std::string_view running = "running_ms";
inline constexpr std::string_view blocked = "blocked_ms";
inline constexpr std::string_view preempted = "preempted_ms";
inline constexpr std::string_view presenting = "presenting_ms";
inline constexpr std::string_view cpuTime = "cpu_ms";
inline constexpr std::string_view renderTime = "render_ms";
inline constexpr std::string_view gpuTime = "gpu_ms";
inline constexpr std::string_view cpuLoad = "cpu_percent";
inline constexpr std::string_view gpuLoad = "gpu_percent";
/// With a channel's name after it, so that no name in a user's file can clash with ours.
inline constexpr std::string_view channelPrefix = "channel:";

} // namespace seriesName

struct NamedSeries {
    std::string name;
    std::string unit;
    Series values;
};

/// A lane's frames, as their times and a set of named series. Index i holds frame number i + 1. Values are
/// kept to a float's precision, which is enough to draw; exact ones come from replaying the run.
class Trace {
public:
    /// A capture has too many channels to draw them all, so a series is made from `capture` only once it is
    /// asked for.
    explicit Trace(bool hasLoop = true, std::shared_ptr<const Measurements> capture = {},
                   std::shared_ptr<const Measurements> watched = {});

    std::int64_t first() const { return m_times.first(); }
    std::int64_t size() const { return m_times.size(); }
    bool empty() const { return m_times.empty(); }

    /// The clock at each frame: the end of its delta.
    const Column<Nanoseconds>& times() const { return m_times; }
    /// The clock at the start of a frame's delta.
    Nanoseconds startOf(std::int64_t index) const
    {
        return index > first() ? m_times[index - 1] : m_beforeFirst;
    }
    Nanoseconds end() const { return startOf(size()); }

    const Measurements* capture() const { return m_capture.get(); }
    /// What the lane's script watched and logged; null without one.
    const Measurements* watched() const { return m_watched.get(); }
    /// Of those two.
    std::vector<const Channel*> channels() const;
    /// Quicker than find(), since it makes no series.
    bool has(std::string_view name) const;
    /// Null if the lane has no such series.
    const NamedSeries* find(std::string_view name) const;
    /// Empty if the lane has no such series.
    const Series& operator[](std::string_view name) const;

    void append(const FrameRecord& frame);
    /// Gives the newest frame a value that no replay could work out. Frames that get none are gaps in the
    /// series.
    void measure(std::string_view name, std::string_view unit, float value);
    /// Takes over what was measured in another trace of the same frames.
    void keepMeasurementsOf(const Trace& other);
    void truncate(std::int64_t size);
    void dropBefore(std::int64_t index);
    std::int64_t bytesUsed() const;

private:
    std::optional<CaptureSeries> sourceOf(std::string_view name) const;

    Column<Nanoseconds> m_times;
    Nanoseconds m_beforeFirst{};
    std::deque<NamedSeries> m_series; ///< those that come from a frame's record, and then the measured ones
    std::size_t m_recordedCount;
    std::shared_ptr<const Measurements> m_capture;
    std::shared_ptr<const Measurements> m_watched;
    mutable std::deque<NamedSeries> m_captured; ///< those that have been asked for
};

} // namespace loopscope
