#pragma once

#include "app/cli/command.h"

#include <vector>

namespace loopscope {

/// Every command but the window, in the order of the help.
std::vector<Command> allCommands();

Command windowCommand();

// Each is defined in the file of its name.
Command statsCommand();

} // namespace loopscope
