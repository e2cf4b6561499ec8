#include "core/loop/refresh_tracker.h"

#include "core/time/units.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

RefreshTracker::Reading RefreshTracker::read(Nanoseconds delta)
{
    remember(delta);
    if (m_fit)
        return follow(toSeconds(delta));
    search();
    return {.interval = toSeconds(delta)};
}

void RefreshTracker::remember(Nanoseconds delta)
{
    if (delta > std::chrono::seconds(2)) {
        m_remembered = 0;
        return;
    }
    std::shift_right(m_deltas.begin(), m_deltas.end(), 1);
    m_deltas.front() = static_cast<std::uint32_t>(delta.count());
    m_remembered = std::min(m_remembered + 1, m_deltas.size());
}

void RefreshTracker::search()
{
    const auto fit = fitRefresh(std::span(m_deltas).first(m_remembered));
    if (!fit)
        return;
    if (fit->evidence <= m_doubt) {
        // Each frame that passes without a lock makes a variable display more likely.
        constexpr double settledDoubt = 6;
        m_doubt += (settledDoubt - m_doubt) / (m_doubt < settledDoubt ? 64 : 2048);
        return;
    }
    m_fit = fit;
    m_framesLocked = 0;
    m_outliers = 0;
    m_lineError = fit->noise;
    m_deltaError = fit->noise;
}

RefreshTracker::Reading RefreshTracker::follow(double delta)
{
    RefreshFit& fit = *m_fit;
    const double sinceRefresh = delta - fit.offset;
    const double deviation = std::sqrt(fit.noise);
    const double gate = (4.5 + 16.0 / fit.frames) * deviation * std::sqrt(1 + fit.offsetVariance) + 2e-6;
    const bool isNext = std::abs(sinceRefresh - fit.period) < std::min(gate, 0.75 * fit.period);
    const double refreshes = isNext ? 1 : std::max(std::round(sinceRefresh / fit.period), 1.0);
    const double interval = refreshes * fit.period;
    const double surprise = sinceRefresh - interval;

    m_outliers *= 0.8;
    // After a long stall the count of refreshes is a guess, and nobody sees a fraction of one.
    if (std::abs(surprise) > gate || refreshes > 8) {
        startNewPhase();
        return {.interval = delta};
    }

    m_lineError += (surprise * surprise / (1 + fit.offsetVariance) - m_lineError) / 16;
    m_deltaError += ((delta - interval) * (delta - interval) - m_deltaError) / 16;
    correct(refreshes, surprise);
    const Reading reading{.locked = true, .interval = interval, .offset = fit.offset, .noise = deviation};
    constexpr int provenAfter = 200;
    if (m_framesLocked == provenAfter - 1)
        m_doubt = 0;
    m_framesLocked = std::min(m_framesLocked + 1, provenAfter);
    // With errors of a fifth of a period, any timestamp at all is near some refresh.
    if (m_lineError > 1.2 * m_deltaError + fit.tick * fit.tick / 4 + 1e-12 || deviation > fit.period / 5)
        unlock();
    return reading;
}

void RefreshTracker::correct(double refreshes, double surprise)
{
    RefreshFit& fit = *m_fit;
    constexpr double periodWander = 1e-10; // real clocks drift, so the filter must never stop listening
    fit.offsetVariance += refreshes * (2 * fit.covariance + refreshes * fit.periodVariance);
    fit.covariance += refreshes * fit.periodVariance;
    fit.periodVariance += periodWander;

    const double total = fit.offsetVariance + 1;
    fit.offset = -surprise / total;
    fit.period += surprise * fit.covariance / total;
    fit.periodVariance -= fit.covariance * fit.covariance / total;
    fit.covariance /= total;
    fit.offsetVariance /= total;

    fit.frames = std::min(fit.frames + 1, 128);
    fit.noise += (surprise * surprise / total - fit.noise) / fit.frames;
    fit.noise = std::max(fit.noise, fit.tick * fit.tick / 12);
}

/// One frame off the grid is a stall: the period still holds. Several are another kind of display.
void RefreshTracker::startNewPhase()
{
    m_fit->offset = 0;
    m_fit->offsetVariance = 1;
    m_fit->covariance = 0;
    m_outliers += 1;
    if (m_outliers > 1.85)
        unlock();
}

void RefreshTracker::unlock()
{
    constexpr int falseLockFrames = 60;
    if (m_framesLocked < falseLockFrames)
        m_doubt = std::min(m_doubt + 2, 10.0);
    m_fit.reset();
}

} // namespace loopscope
