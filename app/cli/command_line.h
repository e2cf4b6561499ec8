#pragma once

namespace loopscope {

/// Runs the command that the arguments name, or the window, and returns the exit status.
int runCommandLine(int argc, char** argv, const char* version);

} // namespace loopscope
