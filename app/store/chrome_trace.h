#pragma once

#include <QString>

class QIODevice;

namespace loopscope {

class Run;

/// The run as Chrome trace-event JSON, which Perfetto opens: a process for each lane, with a slice for each
/// frame, counters, and marks for events. Live frames also get counters for where their time went.
void writeChromeTrace(QIODevice& device, const Run& run);

/// Atomic. Throws InputError.
void writeChromeTrace(const QString& path, const Run& run);

} // namespace loopscope
