#pragma once

#include "app/graphs/time_axis.h"

#include <QPoint>

#include <optional>

namespace loopscope {

/// What is laid over the graphs, besides the marks.
struct GraphOverlay {
    std::optional<std::int64_t> cursor; ///< an index of the first lane's trace
    std::optional<TimeRange> selection;
    std::optional<QPoint> pointer;
};

} // namespace loopscope
