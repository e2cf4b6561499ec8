#pragma once

#include <QString>

namespace loopscope {

struct RunToExport;

/// One HTML page that needs no other file: the lanes side by side, the findings, and the graphs.
QString runReport(const RunToExport& what);

} // namespace loopscope
