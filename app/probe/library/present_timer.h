#pragma once

#include "app/probe/present_ring.h"

#include <cerrno>

namespace loopscope::probe {

/// Puts errno back as it was, since the game may be about to read it.
class KeptErrno {
public:
    KeptErrno() = default;
    KeptErrno(const KeptErrno&) = delete;
    KeptErrno& operator=(const KeptErrno&) = delete;
    ~KeptErrno() { errno = m_number; }

private:
    int m_number = errno;
};

/// Times the present call that it encloses. One inside another does nothing, so SDL's call of GLX is not a
/// second frame.
class PresentTimer {
public:
    explicit PresentTimer(std::uint64_t surface);
    PresentTimer(const PresentTimer&) = delete;
    PresentTimer& operator=(const PresentTimer&) = delete;
    ~PresentTimer();

private:
    Present m_present{};
    bool m_isOutermost = false;
};

} // namespace loopscope::probe
