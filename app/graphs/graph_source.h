#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/graph_kinds.h"
#include "app/graphs/time_axis.h"
#include "core/limits.h"

#include <bitset>
#include <optional>

namespace loopscope {

/// Indexes into a trace, from `begin` up to `end`.
struct FrameSpan {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    std::int64_t count() const { return end - begin; }
};

/// The frames whose deltas touch a range of time.
FrameSpan framesIn(const Trace& trace, TimeRange range);
/// The index of the frame whose delta holds `time`; empty outside the trace.
std::optional<std::int64_t> frameAt(const Trace& trace, Nanoseconds time);

/// The data, and which of its lanes are hidden.
struct GraphSource : GraphData {
    std::bitset<limits::lanes> hidden;

    /// Leaves the hidden lanes hidden, unless lanes have come or gone.
    void replace(GraphData data);

    /// The first lane's trace; null if it has no frames.
    const Trace* lead() const { return lanes.empty() || lanes[0].trace->empty() ? nullptr : lanes[0].trace; }
    /// From the start of the oldest frame to the end of the newest.
    TimeRange extent() const;
    /// The lanes that a graph draws.
    std::vector<int> lanesIn(const GraphKind& kind) const;
};

} // namespace loopscope
