#pragma once

#include "app/cli/command.h"

#include <vector>

namespace loopscope {

/// Every command but the window, in the order of the help.
std::vector<Command> allCommands();

Command windowCommand();

/// Says that the window cannot open, and which commands work all the same.
QString noDisplayMessage();

// Each is defined in the file of its name.
Command runCommand();
Command compareCommand();
Command sweepCommand();
Command loopsCommand();
Command paceCommand();
Command statsCommand();
Command diffCommand();
Command recordCommand();
Command levelsCommand();
Command convertCommand();
Command checkCommand();

/// Runs the command that the arguments name, or the window, and returns the exit status.
int runCommandLine(int argc, char** argv, const char* version);

} // namespace loopscope
