#pragma once

#include "core/trace/trace.h"

#include <QString>

#include <vector>

namespace loopscope {

struct GraphLane {
    const Trace* trace = nullptr;
    QString name;
    double budgetMs = 0; ///< 0 for none
    double stepMs = 0;   ///< 0 for none
    int maxSteps = 0;    ///< 0 for none
    bool accumulates = false;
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
