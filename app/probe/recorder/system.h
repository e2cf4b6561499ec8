#pragma once

#include <loopscope/error.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <string_view>
#include <unistd.h>

namespace loopscope::probe {

/// Returns the result of a system call, or throws InputError with `what` and errno's text if that is -1.
inline int orFail(int result, const std::string& what)
{
    if (result == -1)
        throw InputError(what + ": " + std::strerror(errno));
    return result;
}

inline void unblockSignals()
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Waits for as long as it takes. False, with errno set, if the write failed.
inline bool writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (pollfd room{descriptor, POLLOUT, 0}; count < 0 && errno == EAGAIN)
            poll(&room, 1, -1);
        else if (count < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
    }
    return true;
}

} // namespace loopscope::probe
