#pragma once

// All that differs between operating systems.
namespace loopscope::platform {

bool errorsGoToTerminal();

/// False where opening a window is sure to fail.
bool hasDisplay();

/// Makes a closed pipe or a file size limit a failed write, which is reported, not a silent death.
void reportFailedWrites();

/// Asks the system to wake this thread on time, at some cost in power.
void requestPreciseSleep();

} // namespace loopscope::platform
