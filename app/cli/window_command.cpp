#include "app/cli/arguments.h"
#include "app/cli/capture_options.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/files/exports.h"
#include "app/files/file_kind.h"
#include "app/files/key_script_file.h"
#include "app/live/pacer.h"
#include "app/platform.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_menu.h"
#include "app/window/level_link.h"
#include "app/window/main_window.h"
#include "app/window/stored_settings.h"
#include "editor/files/level_picture.h"
#include "editor/view/file_controller.h"
#include "editor/view/level_editor.h"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryFile>

namespace loopscope {
namespace {

Scenario scenarioFromFlags(const Arguments& arguments)
{
    Scenario scenario;
    if (arguments.has("loop"))
        scenario.lanes.clear();
    for (const QString& spec : arguments.all("loop"))
        scenario.lanes.push_back({Stepper(spec.toStdString()).spec()});
    if (std::ssize(scenario.lanes) > limits::lanes)
        throw InputError("a run has at most six lanes; give fewer --loop");
    if (arguments.has("pacer"))
        scenario.frames.pacer = pacerNamed(arguments.text("pacer")).id;
    if (const auto hz = arguments.rate("hz"))
        scenario.frames.display.set("hz", *hz);
    return scenario;
}

std::optional<double> secondsToQuit(const Arguments& arguments)
{
    return arguments.number("quit-after", 0, toSeconds(limits::delta));
}

/// Mistakes are reported before a display is needed, since they are mistakes without one too.
Toolkit checkWindowFlags(const Arguments& arguments)
{
    scenarioFromFlags(arguments);
    secondsToQuit(arguments);
    captureOptionsFrom(arguments);
    if (arguments.has("export"))
        checkExportName(arguments.text("export"));
    if (arguments.has("screenshot") && !arguments.text("screenshot").endsWith(".png", Qt::CaseInsensitive))
        throw fileError(arguments.text("screenshot"), "a screenshot's name must end in .png");
    for (const QString& path : arguments.operands()) {
        if (path != "-" && !QFileInfo::exists(path))
            throw fileError(path, "there is no such file or command; see loopscope --help");
    }
    if (!platform::hasDisplay())
        throw InputError(noDisplayMessage().toStdString());
    return Toolkit::Display;
}

struct NamedFiles {
    QStringList levels;
    QStringList experiments;
    QStringList frames;
    QTemporaryFile piped; ///< standard input, which can be read only once
    QByteArray pipedPath;

    ~NamedFiles() { platform::removeOnInterruption(nullptr); }
};

void sortFiles(const Arguments& arguments, NamedFiles& files)
{
    for (QString path : arguments.operands()) {
        if (path == "-" && !arguments.has("follow")) {
            const QByteArray bytes = readFile(path, limits::captureFileBytes);
            if (!files.piped.open() || files.piped.write(bytes) != bytes.size() || !files.piped.flush())
                throw fileError(path, "cannot keep a copy of it: " + files.piped.errorString());
            path = files.piped.fileName();
            platform::removeOnInterruption((files.pipedPath = QFile::encodeName(path)).constData());
        }
        // A pipe must not be peeked at, and a file to follow may still be empty.
        const bool isStream =
            arguments.has("follow") &&
            (!QFileInfo(path).isFile() || arguments.operands().size() == 1 || QFileInfo(path).size() == 0);
        const FileKind kind = isStream ? FileKind::Capture : kindOfFile(path);
        (kind == FileKind::Levels       ? files.levels
         : kind == FileKind::Experiment ? files.experiments
                                        : files.frames)
            << path;
    }
    if (files.levels.size() > 1)
        throw fileError(files.levels[1], "only one file of levels can be open at a time");
}

void openLevels(MainWindow& window, const Arguments& arguments, const NamedFiles& files)
{
    if (!files.levels.isEmpty()) {
        const QString& path = files.levels.first();
        const bool isPiped = path == files.piped.fileName();
        LevelFile file = isPiped ? LevelFile::fromBytes(readFile(path, limits::levelFileBytes), "-")
                                 : LevelFile::open(path);
        if (secondsToQuit(arguments))
            window.document().load(std::move(file)); // a script cannot answer questions about a map's tiles
        else
            window.levelFiles().open(std::move(file));
    }
    const int index = window.document().file().indexOf(
        arguments.whole("index", 0, std::numeric_limits<int>::max()).value_or(1));
    const ScriptPtr script = arguments.has("keys") ? readKeyScript(arguments.text("keys")) : nullptr;
    window.editor().setCurrentIndex(index);
    window.levels().giveLevels(index);
    window.setEditing(arguments.has("edit") || !window.session().shown().campaign().level());
    window.session().start(
        scenarioFromFlags(arguments),
        event::Restarted{.level = index,
                         .mode = window.isEditing() ? PlayMode::Practice : PlayMode::Campaign,
                         .script = script});
    const bool hasOwnInput =
        secondsToQuit(arguments) ? !arguments.operands().isEmpty() : !files.levels.isEmpty();
    window.levels().setAutoplay(!hasOwnInput && !script && !window.isEditing());
}

void openFrames(MainWindow& window, const Arguments& arguments, const NamedFiles& files)
{
    const CaptureOptions options = captureOptionsFrom(arguments);
    if (arguments.has("follow")) {
        window.captures().follow(files.frames.value(0, "-"), options);
        return;
    }
    for (const QString& path : files.frames) {
        // Whoever names the loops or a time to quit has no use for a dialog.
        if (!arguments.has("quit-after") && !arguments.has("loop")) {
            window.captures().load(path, options);
            continue;
        }
        LoadedFile file{path, options};
        loadFile(file);
        for (const QString& warning : file.capture ? file.capture->warnings : QStringList())
            console::warn(warning);
        window.captures().use(file, path != files.frames.first());
        while (window.session().isBusy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void saveScreenshot(MainWindow& window, const QString& path)
{
    const QImage picture = window.grab().toImage();
    writeAtomically(path, pngBytes(picture));
}

ExitStatus showWindow(const Arguments& arguments)
{
    QGuiApplication::setDesktopFileName("loopscope");
    NamedFiles files;
    sortFiles(arguments, files);
    MainWindow window;
    // A scripted run looks the same for everyone, and leaves no trace.
    const auto quitAfter = secondsToQuit(arguments);
    const StoredSettings stored = quitAfter ? StoredSettings() : StoredSettings::read();
    window.restoreSettings(stored.values);
    if (quitAfter)
        QObject::connect(&window.session().transport(), &Transport::notice, console::warn);

    openLevels(window, arguments, files);
    for (const QString& path : files.experiments)
        window.experiments().run(readExperiment(path));
    openFrames(window, arguments, files);
    for (const QString& path : arguments.operands()) {
        if (QFileInfo(path).isFile())
            window.files().remember(path);
    }
    window.show();
    if (!stored.problem.isEmpty())
        showProblem(&window, stored.problem);
    if (quitAfter)
        QTimer::singleShot(qRound(*quitAfter * 1000), Qt::PreciseTimer, &window,
                           [] { QCoreApplication::exit(); });
    else
        QTimer::singleShot(0, &window, [&window] { window.levelFiles().offerRecovery(); });
    QApplication::exec();

    if (arguments.has("screenshot"))
        saveScreenshot(window, arguments.text("screenshot"));
    if (arguments.has("export"))
        window.files().exportTo(arguments.text("export"));
    if (!quitAfter)
        StoredSettings::write(window.saveSettings());
    return Success;
}

} // namespace

Command windowCommand()
{
    return {
        .summary = "An oscilloscope for game loops, with a level editor.\n"
                   "Opens the window. Each FILE is levels, a capture, a recording or a set-up, known by its "
                   "content.",
        .usage = "[FILE...] [OPTIONS]",
        .example = "loopscope --loop fixed --loop steady --hz 144",
        .options =
            QList<QCommandLineOption>{
                {"loop", "A lane with this loop; up to six. See loopscope loops.", "SPEC"},
                {"pacer", "What times the live frames; deadline by default.", "ID"},
                {"hz", "Frames a second; 60 by default.", "N"},
                {"index", "The level to start on, from 1.", "N"},
                {"edit", "Start in the editor."},
                {"keys", "Play this key script.", "FILE"},
                {"follow", "Keep reading a growing capture, or standard input."}} +
            captureFlags() +
            QList<QCommandLineOption>{
                {"quit-after", "Quit by itself. Stored settings are neither read nor written.", "SECONDS"},
                {"screenshot", "On quitting, save a picture of the window.", "FILE.png"},
                {"export", "On quitting, write the run as .csv, .json, .png or .loopscope.", "FILE"}},
        .operands = {"FILE..."},
        .run = showWindow,
        .toolkit = checkWindowFlags};
}

} // namespace loopscope
