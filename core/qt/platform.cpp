#include "core/qt/platform.h"

#include "core/qt/interrupted_writes.h"

#include <QtGlobal>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace loopscope::platform {
namespace {

std::atomic<const char*> scratchFile = nullptr;

#ifdef Q_OS_UNIX
std::atomic<int> interruptingSignal = 0;

void endByInterruptingSignal()
{
    if (const char* path = scratchFile)
        unlink(path);
    std::raise(interruptingSignal);
}

void onInterruption(int number)
{
    interruptingSignal = number;
    std::signal(number, SIG_DFL);
    abandonWritesThen(endByInterruptingSignal);
}
#endif

} // namespace

bool errorsGoToTerminal()
{
#ifdef Q_OS_WIN
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

void reportFailedWrites()
{
#ifdef Q_OS_UNIX
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void endCleanlyOnInterruption()
{
#ifdef Q_OS_UNIX
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, onInterruption) == SIG_IGN)
            std::signal(number, SIG_IGN); // as nohup, or a shell that started us in the background, asked
    }
#endif
}

void removeOnInterruption(const char* path)
{
    scratchFile = path;
}

void requestPreciseSleep()
{
#ifdef Q_OS_LINUX
    prctl(PR_SET_TIMERSLACK, 1UL); // the default lets every sleep run 50 microseconds over
#endif
}

bool isOpenAt([[maybe_unused]] int descriptor, [[maybe_unused]] const char* path)
{
#ifdef Q_OS_WIN
    return true;
#else
    struct stat open{};
    struct stat named{};
    return fstat(descriptor, &open) == 0 && stat(path, &named) == 0 && open.st_dev == named.st_dev &&
           open.st_ino == named.st_ino;
#endif
}

int openPipe(const char* path)
{
#ifdef Q_OS_WIN
    return _open(path, _O_RDONLY | _O_BINARY);
#else
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
#endif
}

std::optional<std::int64_t> readAvailable(int descriptor, std::span<char> buffer, [[maybe_unused]] int waitMs)
{
#ifdef Q_OS_WIN
    _setmode(descriptor, _O_BINARY);
    return _read(descriptor, buffer.data(), static_cast<unsigned>(buffer.size()));
#else
    pollfd wanted{descriptor, POLLIN, 0};
    const int ready = poll(&wanted, 1, waitMs);
    const std::int64_t count = ready > 0 ? read(descriptor, buffer.data(), buffer.size()) : -1;
    if (ready == 0 || (count < 0 && (errno == EINTR || errno == EAGAIN)))
        return std::nullopt;
    return count;
#endif
}

} // namespace loopscope::platform
