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

/// The keys of the few graphs that matter for a run that has no loop.
QStringList graphsOfCaptures(const Run& run);
/// The stacks of a game's own log, and as many of its and of scripts' channels as make `most` graphs.
QStringList graphsOfLog(const Run& run, int most);

/// A picture of the whole run. Without `graphs`, it has those that the window starts with.
QImage pictureOfRun(const Run& run, QSize size, const QPalette& palette, const QStringList& graphs = {});

} // namespace loopscope
