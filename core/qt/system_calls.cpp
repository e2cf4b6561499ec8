#include "core/qt/system_calls.h"

#include <algorithm>
#include <array>
#include <cerrno>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <ctime>
#include <poll.h>
#include <unistd.h>
#endif

namespace loopscope::platform {

#ifdef _WIN32

namespace {

/// A console is read a line at a time. A pipe that has ended fails the question, and _read() then says so.
bool wouldBlock(HANDLE handle)
{
    DWORD count = 0;
    if (std::array<INPUT_RECORD, 1024> typed; PeekConsoleInputW(handle, typed.data(), typed.size(), &count))
        return std::none_of(typed.begin(), typed.begin() + count, [](const INPUT_RECORD& input) {
            return input.EventType == KEY_EVENT && input.Event.KeyEvent.bKeyDown &&
                   input.Event.KeyEvent.wVirtualKeyCode == VK_RETURN;
        });
    return GetFileType(handle) == FILE_TYPE_PIPE &&
           PeekNamedPipe(handle, nullptr, 0, nullptr, &count, nullptr) && count == 0;
}

/// Neither can be waited on, only asked.
bool becomesReadable(HANDLE handle, int waitMs)
{
    for (const ULONGLONG end = GetTickCount64() + waitMs; wouldBlock(handle); Sleep(1)) {
        if (GetTickCount64() >= end)
            return false;
    }
    return true;
}

} // namespace

std::optional<std::int64_t> readAvailable(int descriptor, std::span<char> buffer, int waitMs)
{
    _setmode(descriptor, _O_BINARY);
    if (!becomesReadable(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), waitMs))
        return std::nullopt;
    return _read(descriptor, buffer.data(), static_cast<unsigned>(buffer.size()));
}

/// std::clock() is wall time there.
double processorSeconds()
{
    FILETIME created{};
    FILETIME exited{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    const auto seconds = [](FILETIME time) {
        return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
    };
    return seconds(kernel) + seconds(user);
}

void closeOwnConsole()
{
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) == 1)
        FreeConsole();
}

#else

std::optional<std::int64_t> readAvailable(int descriptor, std::span<char> buffer, int waitMs)
{
    pollfd wanted{descriptor, POLLIN, 0};
    const int ready = poll(&wanted, 1, waitMs);
    const std::int64_t count = ready > 0 ? read(descriptor, buffer.data(), buffer.size()) : -1;
    if (ready == 0 || (count < 0 && (errno == EINTR || errno == EAGAIN)))
        return std::nullopt;
    return count;
}

double processorSeconds()
{
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void closeOwnConsole() {}

#endif

} // namespace loopscope::platform
