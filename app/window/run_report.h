#pragma once

#include <QString>

namespace loopscope {

class Session;

/// One HTML page that needs no other file: the lanes side by side, the findings, and these graphs.
QString runReport(const Session& session, const QStringList& graphs);

} // namespace loopscope
