#pragma once

#include "app/graphs/time_axis.h"
#include "core/trace/trace.h"

#include <QString>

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
    const FrameCosts* costs = nullptr;
};

} // namespace loopscope
