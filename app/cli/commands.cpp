#include "app/cli/commands.h"

namespace loopscope {

std::vector<Command> allCommands()
{
    return {runCommand(),   compareCommand(), loopsCommand(),   paceCommand(),
            statsCommand(), levelsCommand(),  convertCommand(), checkCommand()};
}

QString noDisplayMessage()
{
    QStringList names;
    for (const Command& command : allCommands())
        names << command.name;
    return QString("there is no display to open the window on. These commands need none: %1; see --help")
        .arg(names.join(", "));
}

} // namespace loopscope
