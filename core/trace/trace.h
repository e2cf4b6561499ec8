#pragma once

#include "core/trace/frame_record.h"
#include "core/trace/series.h"

namespace loopscope {

/// What the graphs can show of a frame. All but Steps are milliseconds.
enum class Metric {
    RawDt,
    Dt,
    AccumulatorBefore,
    Accumulator,
    Steps,
    Dropped,
    AnimationError, ///< with its sign
    Lag,            ///< the picture's game time less the clock
};

/// A lane's frames, in columns. Index i holds frame number i + 1. Values are kept to a float's precision,
/// which is enough to draw; exact ones come from replaying the run.
class Trace {
public:
    std::int64_t first() const { return m_times.first(); }
    std::int64_t size() const { return m_times.size(); }
    bool empty() const { return m_times.empty(); }

    /// The clock at each frame: the end of its delta.
    const Column<Nanoseconds>& times() const { return m_times; }
    /// The clock at the start of a frame's delta. `index` may be size(), which gives the end of the trace.
    Nanoseconds startOf(std::int64_t index) const
    {
        return index > first() ? m_times[index - 1] : m_beforeFirst;
    }
    const Series& operator[](Metric metric) const { return m_series[static_cast<std::size_t>(metric)]; }

    /// The exact raw deltas of the indexes from `begin` up to `end`, as far as there are any.
    std::vector<Nanoseconds> deltas(std::int64_t begin, std::int64_t end) const;

    void append(const FrameRecord& frame);
    void truncate(std::int64_t size);
    void dropBefore(std::int64_t index);
    std::int64_t bytesUsed() const;

private:
    Column<Nanoseconds> m_times;
    Nanoseconds m_beforeFirst{};
    std::array<Series, static_cast<std::size_t>(Metric::Lag) + 1> m_series;
};

/// Where the real time of each live frame went, in milliseconds, by the indexes of the first lane's trace.
/// NaN where nothing was measured. What these leave of the frame's length was idle.
struct FrameCosts {
    Series update;
    Series stage;
    Series tool; ///< the graphs and panels: how far Loopscope disturbs what it measures
};

} // namespace loopscope
