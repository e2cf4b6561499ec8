#include "app/cli/command_line.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/qt/platform.h"

#include <QApplication>

namespace loopscope {

std::vector<Command> allCommands()
{
    return {runCommand(),  compareCommand(), sweepCommand(),  loopsCommand(),   paceCommand(), statsCommand(),
            diffCommand(), recordCommand(),  levelsCommand(), convertCommand(), checkCommand()};
}

QString noDisplayMessage()
{
    QStringList names;
    for (const Command& command : allCommands())
        names << (command.name == "record" ? "record --output" : command.name);
    return QString("there is no display to open the window on. These commands need none: %1; see --help")
        .arg(names.join(", "));
}

namespace {

void printHelp(const Command& command)
{
    console::printLine(QString("Usage: loopscope %1 %2").arg(command.name, command.usage).simplified());
    if (command.name.isEmpty())
        console::printLine("       loopscope COMMAND [--help] ...");
    console::printLine("\n" + command.summary);
    if (command.name.isEmpty()) {
        QList<QStringList> rows;
        for (const Command& other : allCommands())
            rows.append(QStringList{"  " + other.name, other.summary.section('\n', 0, 0)});
        console::printLine("\nCommands:");
        console::printTable(rows);
    }
    QList<QStringList> rows;
    for (const QCommandLineOption& option : command.options)
        rows.append(
            QStringList{"  --" + option.names().first() + ' ' + option.valueName(), option.description()});
    rows.append(QStringList{"  --help", "Show this help."});
    console::printLine("\nOptions:");
    console::printTable(rows);
    console::printLine("\nExample:\n  " + command.example);
}

/// Qt aborts when it cannot reach the display. This turns that into a message and our own exit status.
void reportNoDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*text*/)
{
    if (type != QtFatalMsg)
        return;
    console::error(noDisplayMessage());
    std::_Exit(BadInput);
}

std::unique_ptr<QCoreApplication> makeApplication(Toolkit toolkit, int& argc, char** argv)
{
    if (toolkit == Toolkit::Core)
        return std::make_unique<QCoreApplication>(argc, argv);
    if (toolkit == Toolkit::Offscreen)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    else
        platform::closeOwnConsole();
    const QtMessageHandler usual = qInstallMessageHandler(reportNoDisplay);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);
    return application;
}

ExitStatus execute(const Command& command, const QStringList& words, char** argv)
{
    const Arguments arguments(command, words);
    if (arguments.has("help")) {
        printHelp(command);
        return Success;
    }
    int programOnly = 1; // the arguments are ours, not Qt's
    const auto application = makeApplication(command.toolkit(arguments), programOnly, argv);
    return command.run(arguments);
}

ExitStatus dispatch(int argc, char** argv)
{
    const QStringList words = platform::commandWords(argc, argv);
    if (words == QStringList("--version")) {
        console::printLine("loopscope " + QCoreApplication::applicationVersion());
        return Success;
    }
    for (const Command& command : allCommands()) {
        if (words.value(0) == command.name)
            return execute(command, words.mid(1), argv);
    }
    return execute(windowCommand(), words, argv);
}

} // namespace

int runCommandLine(int argc, char** argv, const char* version)
{
    platform::reportFailedWrites();
    platform::endCleanlyOnInterruption();
    QCoreApplication::setOrganizationName("loopscope");
    QCoreApplication::setApplicationName("loopscope");
    QCoreApplication::setApplicationVersion(version);
    try {
        const ExitStatus status = dispatch(argc, argv);
        console::flush();
        return status;
    } catch (const console::OutputClosed&) {
        return BadInput; // as after head: the reader has all that it wants, and needs no message
    } catch (const std::bad_alloc&) {
        console::error("out of memory");
    } catch (const std::exception& failure) {
        console::error(QString::fromUtf8(failure.what()));
    }
    return BadInput;
}

} // namespace loopscope
