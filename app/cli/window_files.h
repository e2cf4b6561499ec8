#pragma once

#include <QStringList>
#include <QTemporaryFile>

namespace loopscope {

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
    QStringList m_experiments;
    QStringList m_frames;
    QTemporaryFile m_piped; ///< standard input, which can be read only once
    QByteArray m_pipedPath;
};

} // namespace loopscope
