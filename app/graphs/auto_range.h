#pragma once

#include "app/graphs/graph_source.h"
#include "app/graphs/value_axis.h"

namespace loopscope {

/// A y axis for the frames in view. A linear one leaves out values many times the usual, so that a stall
/// does not flatten the rest. `current` is kept while it still suits, so that a live axis holds still.
ValueAxis automaticAxis(const GraphKind& kind, const GraphSource& source, TimeRange view, bool isLogarithmic,
                        const std::optional<ValueAxis>& current);

} // namespace loopscope
