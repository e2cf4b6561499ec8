#pragma once

#include "tests/support/test.h"

#ifdef Q_OS_UNIX
#include <QScopeGuard>

#include <csignal>
#include <functional>
#include <sys/resource.h>

namespace loopscope::test {

/// A limit on the size of each file stands in for a full disk.
inline QString errorWithRoomFor(rlim_t bytes, const std::function<void()>& write)
{
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const auto restore = qScopeGuard([&] {
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
    });
    const rlimit small{bytes, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    return errorFrom(write);
}

} // namespace loopscope::test
#endif
