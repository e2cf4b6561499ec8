#pragma once

#include "app/captures/capture.h"
#include "app/store/loader.h"
#include "core/findings/loop_score.h"

#include <QCommandLineOption>

namespace loopscope {

class Arguments;

/// For every command that reads a capture.
QList<QCommandLineOption> captureFlags();

CaptureOptions captureOptionsFrom(const Arguments& arguments);

/// Reads `path` as the flags say, with progress on a terminal, and prints its warnings. If a --fail-if rests
/// on it, a unit that is in doubt and was not given is refused.
LoadedFile readCaptureAndWarn(const QString& path, const Arguments& arguments);

/// The flags that say where the frames of `run` and `compare` come from.
QList<QCommandLineOption> framesFlags();

/// The frames that those flags ask for.
TestFrames framesFrom(const Arguments& arguments);
/// A capture, read as the flags say, for loops to run on.
TestFrames capturedFrames(const QString& path, const Arguments& arguments);

/// Each --loop, in order. A bad one is refused here, before any long capture is read.
std::vector<LaneChoice> loopsFrom(const Arguments& arguments);
/// The files of the scripts among them.
QStringList scriptFilesIn(const Arguments& arguments);
/// Warns of a script that ran no step in so many frames.
void warnIfIdle(const LaneChoice& lane, const Smoothness& totals, std::int64_t frames);

} // namespace loopscope
