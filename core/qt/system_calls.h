#pragma once

#include <cstdint>
#include <optional>
#include <span>

// The part of platform.h that needs no Qt, so that ./dev portability can run it on Windows.
namespace loopscope::platform {

/// Reads what is there, waiting at most `waitMs` for any. Returns the count: 0 at the end, -1 with errno set
/// on failure, and empty if nothing came in time.
std::optional<std::int64_t> readAvailable(int descriptor, std::span<char> buffer, int waitMs);

/// What this process has used so far, on all its threads.
double processorSeconds();

/// Closes the console that Windows opens for a program that was double-clicked. A shell's console stays.
void closeOwnConsole();

} // namespace loopscope::platform
