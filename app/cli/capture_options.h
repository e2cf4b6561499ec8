#pragma once

#include "app/captures/capture.h"

#include <QCommandLineOption>

namespace loopscope {

class Arguments;

/// --process, --stream, --column and --unit, for every command that reads a capture.
QList<QCommandLineOption> captureFlags();

CaptureOptions captureOptionsFrom(const Arguments& arguments);

/// Reads `path` as the flags say, with progress on a terminal, and prints its warnings. If a --fail-if
/// rests on it (`isGated`), a unit that is in doubt and was not given is refused.
Capture readCaptureAndWarn(const QString& path, const Arguments& arguments, bool isGated = false);

} // namespace loopscope
