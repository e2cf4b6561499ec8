#pragma once

#include <QString>
#include <QStringList>

#include "core/findings/loop_score.h"

namespace loopscope {

struct RunToExport;

/// One HTML page that needs no other file: the verdict, the loops side by side, the graphs, the findings and
/// the figures.
QString runReport(const RunToExport& what);

/// `scores` has each loop in turn, on each display.
QString sweepReport(const QStringList& loops, const QStringList& displays,
                    const std::vector<LoopScore>& scores);

} // namespace loopscope
