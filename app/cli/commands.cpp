#include "app/cli/commands.h"

namespace loopscope {

std::vector<Command> allCommands()
{
    return {statsCommand()};
}

} // namespace loopscope
