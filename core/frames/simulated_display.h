#pragma once

#include "core/loop/options.h"

#include <loopscope/scheduler.h>

#include <random>

namespace loopscope {

/// A display and the clock that a game reads it with, faults included. The same settings give the same
/// frames. With none but `hz`, frame i comes at i / hz seconds, to the nearest nanosecond.
class SimulatedDisplay {
public:
    static const std::vector<Option>& options();

    explicit SimulatedDisplay(const Settings& settings);

    /// The next frame's delta, given how long the last frame's work took.
    Nanoseconds next(Nanoseconds work);
    /// When the latest frame really appeared, whatever the clock said.
    Nanoseconds presented() const { return m_presented; }
    /// Whether the refresh that is nearest to a frame's timestamp may not be the one that showed it.
    bool hidesItsRefreshes() const;

private:
    bool hitchesNow();
    void present(Nanoseconds work);
    Nanoseconds readClock();

    double m_hz;
    double m_lowestHz;
    double m_noiseMs;
    Nanoseconds m_tick;
    Nanoseconds m_hitch;
    double m_hitchChance;
    Scheduler m_periodicHitch;
    std::mt19937_64 m_random;
    std::int64_t m_refreshes = 0;
    Nanoseconds m_presented{};
    Nanoseconds m_timestamp{};
};

} // namespace loopscope
