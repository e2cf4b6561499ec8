#pragma once

#include "app/captures/capture.h"
#include "app/live/scenario.h"

namespace loopscope {

class Arguments;

/// What the command line asks of the window.
struct WindowFlags {
    /// Throws InputError for any mistake that can be seen without reading a file or having a display.
    explicit WindowFlags(const Arguments& arguments);

    QStringList files;
    Scenario scenario;
    bool namesLoops;
    qint64 levelNumber;
    bool edits;
    QString keysFile;
    bool follows;
    CaptureOptions captureOptions;
    /// Set for a scripted run, which asks no questions, looks the same for everyone and leaves no trace.
    std::optional<double> quitAfterSeconds;
    QString screenshotFile;
    QString exportFile;
};

} // namespace loopscope
