#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "app/cli/level_options.h"
#include "app/cli/window_options.h"
#include "app/panels/script_pane.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/inspect_page.h"
#include "app/window/language.h"
#include "app/window/main_window.h"
#include "app/window/program_recorder.h"
#include "app/window/run_exporter.h"
#include "app/window/stored_settings.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"
#include "editor/art/level_picture.h"
#include "editor/view/file_controller.h"

#include <QApplication>
#include <QTimer>

namespace loopscope {
namespace {

/// Mistakes are reported before a display is needed, since they are mistakes without one too.
Toolkit checkWindowFlags(const Arguments& arguments)
{
    [[maybe_unused]] const WindowFlags checked(arguments);
    if (!platform::hasDisplay())
        throw InputError(noDisplayMessage().toStdString());
    return Toolkit::Display;
}

void runForScript(MainWindow& window, const WindowFiles& files, double seconds)
{
    QObject::connect(&window.session(), &Session::notice, console::warn);
    QString failure;
    const auto fail = [&](const QString& message) {
        failure = message;
        QCoreApplication::exit();
    };
    QObject::connect(&window.captures(), &CaptureOpener::followingFailed, &window, fail);
    QObject::connect(&window.session(), &Session::scriptFailed, &window,
                     [&](const InputError& error) { fail(QString::fromUtf8(error.what())); });
    QObject::connect(&window.recorder(), &ProgramRecorder::failed, &window, [] { QCoreApplication::exit(); });
    files.openIn(window);
    window.show();
    QTimer::singleShot(qRound(seconds * 1000), Qt::PreciseTimer, &window, [] { QCoreApplication::exit(); });
    if (failure.isEmpty())
        QApplication::exec();
    if (!failure.isEmpty())
        throw InputError(failure.toStdString());
}

void runForPerson(MainWindow& window, const WindowFiles& files)
{
    const StoredSettings stored = StoredSettings::read();
    window.restoreSettings(stored.values);
    files.openIn(window);
    window.show();
    if (!stored.problem.isEmpty())
        showProblem(&window, stored.problem);
    QTimer::singleShot(0, &window, [&window] {
        window.levelFiles().offerRecovery();
        window.inspectPage().scripts().offerRecovery();
    });
    QApplication::exec();
}

} // namespace

bool showWindow(const WindowFlags& flags)
{
    QGuiApplication::setDesktopFileName("loopscope");
    const Language language(flags.quitAfterSeconds ? QLocale::c() : QLocale());
    const WindowFiles files(flags);
    MainWindow window;
    if (flags.quitAfterSeconds)
        runForScript(window, files, *flags.quitAfterSeconds);
    else
        runForPerson(window, files);

    refuseToOverwrite(flags.screenshotFile, window.inputs().all());
    if (!flags.screenshotFile.isEmpty())
        writeAtomically(flags.screenshotFile, pngBytes(window.grab().toImage()));
    if (!flags.exportFile.isEmpty())
        window.exporter().exportTo(flags.exportFile);
    if (!flags.quitAfterSeconds)
        StoredSettings::write(window.saveSettings());
    return !flags.recorded || window.recorder().hasFrames();
}

Command windowCommand()
{
    return {.summary =
                "An oscilloscope for game loops, with a level editor.\n"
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
                    rulesOption(),
                    {"follow", "Keep reading a growing capture, or standard input."}} +
                captureFlags() + WindowFlags::ofScripts(),
            .operands = {"FILE..."},
            .run =
                [](const Arguments& arguments) {
                    return showWindow(WindowFlags(arguments)) ? Success : BadInput;
                },
            .toolkit = checkWindowFlags};
}

} // namespace loopscope
