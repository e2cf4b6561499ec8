#pragma once

#include <QString>

namespace loopscope {

struct RunToExport;

/// One HTML page that needs no other file: the verdict, the loops side by side, the graphs, the findings and
/// the figures.
QString runReport(const RunToExport& what);

} // namespace loopscope
