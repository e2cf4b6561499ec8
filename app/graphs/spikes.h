#pragma once

#include "app/graphs/graph.h"

namespace loopscope {

/// A frame that goes off a graph's axis.
struct Spike {
    TimeRange time;
    double value = 0;
};

/// The furthest in each stretch of about a label's width, furthest first.
std::vector<Spike> spikesOf(const Graph& graph, const GraphContext& context);

void paintSpikeLabels(QPainter& painter, const Graph& graph, const GraphContext& context);

} // namespace loopscope
