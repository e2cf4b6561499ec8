#pragma once

#include "app/captures/recording_container.h"
#include "core/qt/read_progress.h"

#include <QString>

#include <string_view>

// A run's log as a file. Run::replayed(readRecording(path)) replays it bit for bit. docs/formats.md has the
// layout.
namespace loopscope {

struct RunLog;

/// Atomic. Throws InputError, as it does for a run whose oldest frames have been dropped.
void writeRecording(const QString& path, const RunLog& log);
QByteArray recordingBytes(const RunLog& log);

/// Of a plain file. Throws InputError for damage, a newer version, or anything over the limits.
RunLog readRecording(const QString& path, const ReadProgress& progress = {});
RunLog parseRecording(std::string_view bytes, const std::string& name);

} // namespace loopscope
