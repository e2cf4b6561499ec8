#pragma once

#include <cstdint>

namespace loopscope {

/// Godot's delta smoothing, in microseconds. It estimates the refresh rate, then snaps deltas to whole
/// refreshes.
class GodotSmoother {
public:
    std::int64_t smooth(std::int64_t delta);

    /// In hertz; 0 before there is one.
    std::int64_t estimate() const { return m_estimate; }

private:
    struct Window {
        std::int64_t sum = 0;
        int count = 0;
    };

    /// How the readings since the last restart compared with the estimate.
    struct Votes {
        int at = 0;
        int oneBelow = 0;
        int below = 0;
        int oneAbove = 0;
        int above = 0;
    };

    void watch(std::int64_t delta);
    void measure(std::int64_t delta);
    void judge(std::int64_t rate);
    void restart(std::int64_t change);

    Window m_watchdog;
    Window m_estimator;
    Votes m_votes;
    std::int64_t m_estimate = 0;
    std::int64_t m_refresh = 0;
    std::int64_t m_carry = 0;
    bool m_complete = false;
    bool m_locked = false;
    bool m_allowed = true;
};

} // namespace loopscope
