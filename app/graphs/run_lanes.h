#pragma once

#include "app/graphs/graph_data.h"

namespace loopscope {

class Run;

/// A run's lanes, each with its trace and every setting that it has had, and named for its last loop.
std::vector<GraphLane> graphLanesOf(const Run& run);

} // namespace loopscope
