#include "app/cli/window_options.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "app/session/session.h"
#include "app/store/exports.h"
#include "app/store/loader.h"
#include "app/window/autoplay.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_opener.h"
#include "app/window/level_link.h"
#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "app/window/program_recorder.h"
#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"
#include "core/run/lane_specs.h"
#include "core/run/loop_script.h"
#include "core/time/units.h"
#include "editor/view/file_controller.h"
#include "editor/view/file_tabs.h"
#include "editor/view/level_editor.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {
namespace {

Scenario scenarioFromFlags(const Arguments& arguments)
{
    Scenario scenario = Session::firstScenario();
    if (arguments.has("loop"))
        scenario.lanes = loopsFrom(arguments);
    if (std::ssize(scenario.lanes) > limits::lanes)
        throw InputError("a run has at most six lanes; give fewer --loop");
    return scenario;
}

} // namespace

QList<QCommandLineOption> WindowFlags::ofScripts()
{
    return {{"quit-after", "Quit by itself. Stored settings are neither read nor written.", "SECONDS"},
            {"screenshot", "On quitting, save a picture of the window.", "FILE.png"},
            {"export", "On quitting, write the run as .csv, .json, .png, .html or .loopscope.", "FILE"}};
}

WindowFlags::WindowFlags(const Arguments& arguments, std::optional<RecordOrder> toRecord)
    : scenario(scenarioFromFlags(arguments)),
      namesLoops(arguments.has("loop")),
      recorded(std::move(toRecord)),
      quitAfterSeconds(arguments.number("quit-after", 0, toSeconds(limits::delta))),
      screenshotFile(arguments.text("screenshot")),
      exportFile(arguments.text("export"))
{
    if (!recorded)
        readInputs(arguments);
    checkOutputs(arguments);
}

void WindowFlags::readInputs(const Arguments& arguments)
{
    files = arguments.operands();
    if (arguments.has("pacer"))
        scenario.frames.pacer = pacerNamed(arguments.text("pacer").toStdString()).id;
    if (const auto hz = arguments.rate("hz"))
        scenario.frames.display.set("hz", *hz);
    levelNumber = arguments.levelNumber().value_or(1);
    edits = arguments.has("edit");
    keysFile = arguments.text("keys");
    rules = arguments.text("rules");
    follows = arguments.has("follow");
    captureOptions = captureOptionsFrom(arguments);
    if (arguments.has("keys") && keysFile.isEmpty())
        throw InputError({"--keys"}, "name a key script");
    for (const char* flag : {"skip", "until"})
        arguments.refuseTogether("follow", flag);
    for (const QString& path : files) {
        if (path != "-" && !QFileInfo::exists(path))
            throw fileError(path, "there is no such file or command; see loopscope --help");
    }
}

void WindowFlags::checkOutputs(const Arguments& arguments) const
{
    if (arguments.has("export"))
        checkExportName(exportFile);
    if (arguments.has("screenshot") && !screenshotFile.endsWith(".png", Qt::CaseInsensitive))
        throw fileError(screenshotFile, "a screenshot's name must end in .png");
    if (isSameFile(screenshotFile, exportFile))
        throw fileError(exportFile, "--screenshot and --export name the same file; give each its own");
    for (const QString& output : {exportFile, screenshotFile})
        refuseToOverwrite(output, recorded ? recorded->command
                                           : (follows && files.isEmpty() ? QStringList("-") : files) +
                                                 QStringList(keysFile));
}

WindowFiles::WindowFiles(const WindowFlags& flags) : m_flags(flags)
{
    for (const QString& given : flags.files) {
        const QString path = given == "-" && !flags.follows ? keepStandardInput() : given;
        // A pipe must not be peeked at, and a file to follow may still be empty.
        const bool isStream = flags.follows && (!QFileInfo(path).isFile() || flags.files.size() == 1 ||
                                                QFileInfo(path).size() == 0);
        const FileKind kind = isStream ? FileKind::Capture : kindOfFile(path, flags.edits);
        (kind == FileKind::Levels ? m_levels : kind == FileKind::Setup ? m_setups : m_frames) << path;
    }

    if (m_frames.isEmpty() && !flags.follows && !flags.recorded &&
        std::ranges::any_of(flags.scenario.lanes, playsLoggedSteps))
        throw InputError({"--loop"}, "measured needs a game's log; name one, or add --follow");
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
    for (const QString& path : m_setups)
        window.inputs().addSetup(path);
    for (const QString& output : {m_flags.exportFile, m_flags.screenshotFile})
        refuseToOverwrite(output, window.inputs().all()); // only now are a level's rules and tilesets known
    startRun(window);
    for (const QString& path : m_setups) {
        const Setup setup = readSetup(path);
        if (m_flags.quitAfterSeconds && std::ranges::any_of(setup.scenario.lanes, &LaneChoice::script))
            throw fileError(path, "it has a script, which runs only after a person has agreed; leave out "
                                  "--quit-after, or use --loop script:file=PATH");
        window.experiments().run(setup);
        if (m_flags.quitAfterSeconds)
            window.session().transport().play(); // nobody is there to press a key
    }
    openFrames(window);
    for (const QString& path : m_flags.files) {
        if (QFileInfo(path).isFile())
            window.files().recent().remember(path);
    }
}

void WindowFiles::openLevels(MainWindow& window) const
{
    if (!m_flags.rules.isEmpty() && m_levels.isEmpty())
        throw InputError({"--rules"}, "it is for a file of levels; name one");
    FileTabs& tabs = window.levelFiles().tabs();
    for (const QString& path : m_levels) {
        if (tabs.indexOf(path) >= 0)
            continue;
        LevelFile file = path == m_piped.fileName()
                             ? LevelFile::fromBytes(readFile(path, limits::levelFileBytes), "-")
                             : LevelFile::open(path);
        if (m_flags.quitAfterSeconds) {
            tabs.makeRoom();
            window.document().load(std::move(file)); // a script cannot answer questions about a map's tiles
        } else {
            window.levelFiles().open(std::move(file));
        }
        // As an edit, so that saving keeps them.
        if (!m_flags.rules.isEmpty())
            window.document().setRules(LevelFile::openUnder(m_flags.rules, path).rules);
    }
    tabs.show(0);
}

void WindowFiles::startRun(MainWindow& window) const
{
    const int index = window.document().file().indexOf(m_flags.levelNumber);
    for (const LaneChoice& lane : m_flags.scenario.lanes) {
        if (const LoopScript* code = lane.script()) {
            code->start(*code)->run({}, {}); // one that cannot even begin is a mistake on the command line
            window.inputs().add(QString::fromStdString(code->file));
        }
    }
    const ScriptPtr script = m_flags.keysFile.isEmpty() ? nullptr : readKeyScript(m_flags.keysFile);
    window.editor().setCurrentIndex(index);
    window.levels().giveLevels(index);
    // Someone who names their own game's levels, and nothing to run on them, has come to edit them.
    const bool isOwnGame = window.document().rules().hasOwnLegend && !m_flags.namesLoops && !script &&
                           m_flags.files.size() == window.levelFiles().tabs().count();
    const bool edits = m_flags.edits || isOwnGame || !window.session().shown().campaign().level();
    window.pages().setEditing(edits);
    window.session().start(m_flags.scenario,
                           event::Restarted{.level = index,
                                            .mode = edits ? PlayMode::Practice : PlayMode::Campaign,
                                            .script = script});
    const bool hasOwnInput = m_flags.quitAfterSeconds ? !m_flags.files.isEmpty() : !m_levels.isEmpty();
    window.autoplay().setOn(!hasOwnInput && !script && !edits);
}

void WindowFiles::openFrames(MainWindow& window) const
{
    if (m_flags.recorded) {
        window.recorder().record(*m_flags.recorded, m_flags.namesLoops);
        return;
    }
    if (m_flags.follows) {
        window.captures().follow(m_frames.value(0, "-"), m_flags.captureOptions,
                                 m_flags.namesLoops || !m_setups.isEmpty());
        return;
    }
    for (const QString& path : m_frames) {
        // Whoever names the loops or a time to quit has no use for a dialog.
        if (!m_flags.quitAfterSeconds && !m_flags.namesLoops) {
            window.captures().load(path, m_flags.captureOptions, path != m_frames.first());
            continue;
        }
        LoadedFile file{path, m_flags.captureOptions};
        loadFile(file);
        for (const QString& warning : file.capture ? file.capture->warnings() : QStringList())
            console::warn(warning);
        window.captures().use(file, path != m_frames.first(), m_flags.namesLoops || !m_setups.isEmpty());
        while (m_flags.quitAfterSeconds && window.session().isBusy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

} // namespace loopscope
