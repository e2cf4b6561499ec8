#pragma once

#include "app/captures/capture.h"
#include "app/session/recorded_program.h"
#include "core/run/scenario.h"

#include <QCommandLineOption>
#include <QStringList>
#include <QTemporaryFile>

namespace loopscope {

class Arguments;

/// What the command line asks of the window.
struct WindowFlags {
    /// Throws InputError for any mistake that can be seen without reading a file or having a display.
    /// With a program `toRecord`, only --loop and those ofScripts() are read.
    explicit WindowFlags(const Arguments& arguments, std::optional<RecordOrder> toRecord = {});

    static QList<QCommandLineOption> ofScripts();

    QStringList files;
    Scenario scenario;
    bool namesLoops;
    std::optional<RecordOrder> recorded;
    qint64 levelNumber = 1;
    bool edits = false;
    QString keysFile;
    QString rules;
    bool follows = false;
    CaptureOptions captureOptions;
    /// Set for a scripted run, which asks no questions, looks the same for everyone and leaves no trace.
    std::optional<double> quitAfterSeconds;
    QString screenshotFile;
    QString exportFile;

private:
    void readInputs(const Arguments& arguments);
    void checkOutputs(const Arguments& arguments) const;
};

/// Shows the window until it is closed. False if it was to record a program, and got no frames.
bool showWindow(const WindowFlags& flags);

class MainWindow;
struct WindowFlags;

/// The files that the command line gives to the window. It must outlive the window, which may still be
/// loading its copy of standard input. Both steps throw InputError.
class WindowFiles {
public:
    /// Sorts them by their content.
    explicit WindowFiles(const WindowFlags& flags);
    ~WindowFiles();

    /// Opens them, and starts the run that the flags ask for.
    void openIn(MainWindow& window) const;

private:
    QString keepStandardInput();
    void openLevels(MainWindow& window) const;
    void startRun(MainWindow& window) const;
    void openFrames(MainWindow& window) const;

    const WindowFlags& m_flags;
    QStringList m_levels;
    QStringList m_setups;
    QStringList m_frames;
    QTemporaryFile m_piped; ///< standard input, which can be read only once
    QByteArray m_pipedPath;
};

} // namespace loopscope
