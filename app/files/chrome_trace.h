#pragma once

#include <QString>

class QIODevice;

namespace loopscope {

class Run;
struct FrameCosts;

/// The run as Chrome trace-event JSON, which Perfetto opens: a process for each lane, with a slice for each
/// frame, counters, and marks for events. `costs` adds where the time of live frames went.
void writeChromeTrace(QIODevice& device, const Run& run, const FrameCosts* costs = nullptr);

/// Atomic. Throws InputError.
void writeChromeTrace(const QString& path, const Run& run, const FrameCosts* costs = nullptr);

} // namespace loopscope
