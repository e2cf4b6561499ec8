#pragma once

#include "app/graphs/graph.h"
#include "app/graphs/graph_data.h"

// The marks in a game's log, as flags under the time axis.
namespace loopscope {

bool hasFlags(const GraphSource& source);

/// Each flag stands where its frame begins, and has its text if there is room before the next.
void paintFlags(QPainter& painter, const QRect& row, const QRect& plots, const GraphContext& context);

/// The first few of the marks in `nearby`, and of the lines that the game printed in the frame at `time`.
QStringList gamesWordsAt(const GraphSource& source, Nanoseconds time, TimeRange nearby);

} // namespace loopscope
