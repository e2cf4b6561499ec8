#include "app/cli/window_files.h"

#include "app/cli/console.h"
#include "app/cli/window_flags.h"
#include "app/files/file_kind.h"
#include "app/files/key_script_file.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_opener.h"
#include "app/window/level_link.h"
#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "app/window/recent_files.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"
#include "editor/view/file_controller.h"
#include "editor/view/level_editor.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {

WindowFiles::WindowFiles(const WindowFlags& flags) : m_flags(flags)
{
    for (const QString& given : flags.files) {
        const QString path = given == "-" && !flags.follows ? keepStandardInput() : given;
        // A pipe must not be peeked at, and a file to follow may still be empty.
        const bool isStream = flags.follows && (!QFileInfo(path).isFile() || flags.files.size() == 1 ||
                                                QFileInfo(path).size() == 0);
        const FileKind kind = isStream ? FileKind::Capture : kindOfFile(path);
        (kind == FileKind::Levels       ? m_levels
         : kind == FileKind::Experiment ? m_experiments
                                        : m_frames)
            << path;
    }
    if (m_levels.size() > 1)
        throw fileError(m_levels[1], "only one file of levels can be open at a time");
}

WindowFiles::~WindowFiles()
{
    platform::removeOnInterruption(nullptr);
}

QString WindowFiles::keepStandardInput()
{
    const QByteArray bytes = readFile("-", limits::captureFileBytes);
    if (!m_piped.open() || m_piped.write(bytes) != bytes.size() || !m_piped.flush())
        throw fileError("-", "cannot keep a copy of it: " + m_piped.errorString());
    m_pipedPath = QFile::encodeName(m_piped.fileName());
    platform::removeOnInterruption(m_pipedPath.constData());
    return m_piped.fileName();
}

void WindowFiles::openIn(MainWindow& window) const
{
    openLevels(window);
    for (const QString& path : m_frames + QStringList(m_flags.keysFile))
        window.inputs().add(path);
    for (const QString& path : m_experiments)
        window.inputs().addSetup(path);
    for (const QString& output : {m_flags.exportFile, m_flags.screenshotFile})
        refuseToOverwrite(output, window.inputs().all()); // only now are a level's rules and tilesets known
    startRun(window);
    for (const QString& path : m_experiments)
        window.experiments().run(readExperiment(path));
    openFrames(window);
    for (const QString& path : m_flags.files) {
        if (QFileInfo(path).isFile())
            window.files().recent().remember(path);
    }
}

void WindowFiles::openLevels(MainWindow& window) const
{
    if (m_levels.isEmpty())
        return;
    const QString& path = m_levels.first();
    LevelFile file = path == m_piped.fileName()
                         ? LevelFile::fromBytes(readFile(path, limits::levelFileBytes), "-")
                         : LevelFile::open(path);
    if (m_flags.quitAfterSeconds)
        window.document().load(std::move(file)); // a script cannot answer questions about a map's tiles
    else
        window.levelFiles().open(std::move(file));
}

void WindowFiles::startRun(MainWindow& window) const
{
    const int index = window.document().file().indexOf(m_flags.levelNumber);
    const ScriptPtr script = m_flags.keysFile.isEmpty() ? nullptr : readKeyScript(m_flags.keysFile);
    window.editor().setCurrentIndex(index);
    window.levels().giveLevels(index);
    const bool edits = m_flags.edits || !window.session().shown().campaign().level();
    window.pages().setEditing(edits);
    window.session().start(m_flags.scenario,
                           event::Restarted{.level = index,
                                            .mode = edits ? PlayMode::Practice : PlayMode::Campaign,
                                            .script = script});
    const bool hasOwnInput = m_flags.quitAfterSeconds ? !m_flags.files.isEmpty() : !m_levels.isEmpty();
    window.levels().setAutoplay(!hasOwnInput && !script && !edits);
}

void WindowFiles::openFrames(MainWindow& window) const
{
    if (m_flags.follows) {
        window.captures().follow(m_frames.value(0, "-"), m_flags.captureOptions);
        return;
    }
    for (const QString& path : m_frames) {
        // Whoever names the loops or a time to quit has no use for a dialog.
        if (!m_flags.quitAfterSeconds && !m_flags.namesLoops) {
            window.captures().load(path, m_flags.captureOptions);
            continue;
        }
        LoadedFile file{path, m_flags.captureOptions};
        loadFile(file);
        for (const QString& warning : file.capture ? file.capture->warnings : QStringList())
            console::warn(warning);
        window.captures().use(file, path != m_frames.first());
        while (window.session().isBusy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

} // namespace loopscope
