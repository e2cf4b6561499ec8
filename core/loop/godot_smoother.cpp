#include "core/loop/godot_smoother.h"

#include "core/time/units.h"

#include <algorithm>

namespace loopscope {

std::int64_t GodotSmoother::smooth(std::int64_t delta)
{
    if (delta > 1'000'000)
        return delta;
    watch(delta);
    if (!m_allowed || delta < 1000)
        return delta;
    if (!m_locked)
        measure(delta);
    if (!m_complete)
        return delta;
    m_carry += delta;
    const std::int64_t snapped = std::max<std::int64_t>(1, m_carry / m_refresh) * m_refresh;
    m_carry -= snapped;
    return snapped;
}

/// Smoothing is suspended while the game runs more than 5% off the estimate.
void GodotSmoother::watch(std::int64_t delta)
{
    m_watchdog.sum += delta;
    if (++m_watchdog.count < 64)
        return;
    if (const std::int64_t mean = m_watchdog.sum / 64; m_complete && mean != 0) {
        const double ratio = 1e6 / static_cast<double>(mean) / static_cast<double>(m_estimate);
        m_allowed = ratio > 0.95 && ratio < 1.05;
    }
    m_watchdog = {};
}

void GodotSmoother::measure(std::int64_t delta)
{
    m_estimator.sum += delta;
    if (++m_estimator.count < 60)
        return;
    const std::int64_t mean = m_estimator.sum / 60;
    m_estimator = {};
    judge(roundToWhole(1e6 / static_cast<double>(mean)));
}

void GodotSmoother::judge(std::int64_t rate)
{
    if (m_estimate == 0) {
        if (rate < 50)
            return;
        m_estimate = rate;
    }
    Votes& votes = m_votes;
    if (rate == m_estimate) {
        ++votes.at;
        if (m_complete && votes.at == 20) {
            m_locked = true;
        } else if (!m_complete && votes.at > 2) {
            m_complete = true;
            m_refresh = 1'000'000 / m_estimate;
        }
    } else if (rate == m_estimate - 1) {
        if (++votes.oneBelow > std::max(votes.at, 2))
            restart(-1);
    } else if (rate < m_estimate) {
        const bool established = m_complete && votes.at > 10;
        if (++votes.below / 8 > votes.at && !established)
            restart(-1);
    } else if (rate == m_estimate + 1) {
        if (++votes.oneAbove > std::max(votes.at, 1))
            restart(1);
    } else if (++votes.above > std::max(votes.at, 1)) {
        restart(std::max<std::int64_t>(1, (rate - m_estimate) / 2));
    }
}

void GodotSmoother::restart(std::int64_t change)
{
    m_estimate += change;
    m_votes = {};
    m_complete = false;
}

} // namespace loopscope
