#include "app/cli/command_line.h"
#include "app/cli/window_options.h"
#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/time/units.h"

#include <QFileInfo>

namespace loopscope {
namespace {

constexpr auto recordExample = "loopscope record --output game.log --seconds 30 -- ./game --level 2";

RecordOrder orderFrom(const Arguments& arguments)
{
    const QStringList command = arguments.operands();
    if (command.isEmpty())
        throw InputError(std::string("COMMAND is missing; for example: ") + recordExample);
    if (command.join(' ').contains(QChar::ReplacementCharacter))
        throw InputError("the command is not UTF-8, and would be changed; start it from a script");
    return {.command = command,
            .name = QFileInfo(command.first()).fileName(),
            .seconds = arguments.number("seconds", 0.001, toSeconds(limits::delta)).value_or(0)};
}

Toolkit checkRecordFlags(const Arguments& arguments)
{
    const WindowFlags checked(arguments, orderFrom(arguments));
    for (const char* flag : {"loop", "quit-after", "screenshot", "export"})
        arguments.refuseTogether("output", flag);
    if (arguments.has("output"))
        return Toolkit::Core;
    checked.recorded->program();
    if (!platform::hasDisplay())
        throw InputError("there is no display to open the window on; --output FILE records without one");
    return Toolkit::Display;
}

ExitStatus recordProgram(const Arguments& arguments)
{
    const RecordOrder order = orderFrom(arguments);
    if (!arguments.has("output"))
        return showWindow(WindowFlags(arguments, order)) ? Success : BadInput;
    const QString output = arguments.text("output");
    if (output.isEmpty())
        throw InputError({"--output"}, "name a file for the log, or - for standard output");
    const QStringList command = order.recorderCommand(output);
    if (output != "-")
        refuseToOverwrite(output, order.command + QStringList(order.program()));
    platform::replaceProgram(command);
    throw fileError(command.first(), "cannot start it: " + qt_error_string(errno));
}

} // namespace

Command recordCommand()
{
    return {.name = "record",
            .summary =
                "Start a game as it is, and record its frames. Linux only.\n"
                "It times each present through GLX, EGL, SDL or Vulkan, and keeps what the game prints.\n"
                "Without --output, the window shows the frames as they come.",
            .usage = "[--output FILE] [--seconds S] -- COMMAND [ARG...]",
            .example = recordExample,
            .options =
                QList<QCommandLineOption>{
                    {"output", "Write a game log, and open no window. - is standard output.", "FILE"},
                    {"seconds", "End the program after this long.", "S"},
                    {"loop", "In the window: a lane with this loop; up to six.", "SPEC"}} +
                WindowFlags::ofScripts(),
            .operands = {"COMMAND..."},
            .run = recordProgram,
            .toolkit = checkRecordFlags};
}

} // namespace loopscope
