#pragma once

#include "app/graphs/graph_kinds.h"
#include "app/graphs/time_axis.h"
#include "core/limits.h"
#include "core/trace/timeline.h"
#include "core/trace/trace.h"

#include <QPoint>
#include <QString>

#include <bitset>
#include <optional>
#include <span>
#include <vector>

namespace loopscope {

/// What a lane was set to for the frames that end after `since`. A value of 0 is none.
struct LaneSettings {
    Nanoseconds since{};
    double budgetMs = 0;
    double stepMs = 0;
    int maxSteps = 0;
    bool accumulates = false;

    bool operator==(const LaneSettings&) const = default;
};

struct GraphLane {
    const Trace* trace = nullptr;
    QString name;
    std::vector<LaneSettings> settings{LaneSettings{}}; ///< in order of time, and never empty
    bool hasOwnFrames = false;
    bool playsLog = false; ///< its steps are a game's own

    /// Those of the frame that ends at `time`, or is under way then.
    const LaneSettings& settingsAt(Nanoseconds time) const { return settingsIn({time, time}).front(); }
    std::span<const LaneSettings> settingsIn(TimeRange range) const;
};

/// A change of setting, drawn across the graphs and labelled.
struct GraphMark {
    Nanoseconds time{};
    QString text;
};

/// What the graphs show. They own none of what it points to.
struct GraphData {
    std::vector<GraphLane> lanes;
    std::vector<GraphMark> marks;
};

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

bool hasWhatItShows(const Trace& trace, const GraphKind& kind);
/// The last of a graph's curves that the trace has, which stands for its lane. The first if it has none.
const GraphKind::Curve& lastCurveOf(const Trace& trace, const GraphKind& kind);

/// The data, and which of its lanes are hidden.
struct GraphSource : GraphData {
    std::bitset<limits::lanes> hidden;

    /// Leaves the hidden lanes hidden, unless lanes have come or gone.
    void replace(GraphData data);

    Timeline timeline() const;
    /// From the start of the oldest frame to the end of the newest.
    TimeRange extent() const;
    /// False for a capture's graph that no lane has the series for.
    bool offers(const GraphKind& kind) const;
    /// Whether no lane has a loop.
    bool isOfCapturesAlone() const;
    /// The lanes that a graph draws.
    std::vector<int> lanesIn(const GraphKind& kind) const;
};

/// What is laid over the graphs, besides the marks.
struct GraphOverlay {
    std::optional<std::int64_t> cursor; ///< a stop of the timeline
    std::optional<TimeRange> selection;
    std::optional<QPoint> pointer;
};

} // namespace loopscope
