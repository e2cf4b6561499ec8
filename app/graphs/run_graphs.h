#pragma once

#include "app/graphs/graph_data.h"
#include "core/run/lane_names.h"

#include <QImage>
#include <QPalette>

namespace loopscope {

class Run;

/// A run as the graphs need it: each lane with its trace and every setting that it has had, and a mark for
/// each change.
GraphData graphDataOf(const Run& run, const std::vector<LaneName>& names);

/// A picture of the whole run. See renderGraphs().
QImage pictureOfRun(const Run& run, QSize size, const QPalette& palette, const QStringList& graphs = {});

} // namespace loopscope
