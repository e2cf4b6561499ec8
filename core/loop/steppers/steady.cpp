#include "core/loop/smoothed_step_rule.h"

#include "core/time/units.h"

#include <loopscope/time.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

namespace loopscope {
namespace {

/// A straight line through the latest timestamps, against the number of refreshes. Seconds throughout.
struct RefreshFit {
    double period = 0;
    double offset = 0; ///< the line at the latest frame, less that frame's timestamp
    double noise = 0;  ///< the variance of the timestamps about the line
    double tick = 0;   ///< the clock's resolution, if it is coarse
    int frames = 0;
    /// The uncertainty of the line at the latest frame, in units of `noise`.
    double offsetVariance = 0;
    double covariance = 0;
    double periodVariance = 0;
    /// The log of the odds for "a steady display, read with noise" against "frames of independent lengths".
    double evidence = 0;
};

constexpr std::size_t shortestFit = 7;

double medianOfLatest(std::span<const std::uint32_t> deltas)
{
    std::array<std::uint32_t, shortestFit> latest{};
    std::ranges::copy(deltas.first(shortestFit), latest.begin());
    std::ranges::nth_element(latest, latest.begin() + shortestFit / 2);
    return latest[shortestFit / 2] / 1e9;
}

/// Sums for a least-squares line of y against x, and for the spread of y's increments.
struct LineSums {
    double n = 1, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    double lastX = 0, lastY = 0, stepXX = 0, stepXY = 0, stepYY = 0;

    void add(double dx, double dy)
    {
        lastX += dx;
        lastY += dy;
        n += 1;
        x += lastX;
        y += lastY;
        xx += lastX * lastX;
        xy += lastX * lastY;
        yy += lastY * lastY;
        stepXX += dx * dx;
        stepXY += dx * dy;
        stepYY += dy * dy;
    }
};

/// Noise on timestamps cancels from one delta to the next; differences in real frame lengths add up. So a
/// line leaves less over than the deltas' own spread in the first case, and far more in the second.
RefreshFit fitLine(const LineSums& sums, double guess, double tick)
{
    constexpr double clockFloor = 1e-13; // a perfect clock must not divide by zero
    const double meanX = sums.x / sums.n;
    const double spreadX = sums.xx - sums.x * meanX;
    const double slope = (sums.xy - sums.y * meanX) / spreadX;
    const double freedom = sums.n - 2;
    const double offLine =
        std::max((sums.yy - sums.y * sums.y / sums.n - slope * slope * spreadX) / freedom, clockFloor);
    const double offMean =
        std::max((sums.stepYY - sums.stepXY * sums.stepXY / sums.stepXX) / freedom, clockFloor);

    RefreshFit fit{.period = guess + slope,
                   .offset = sums.y / sums.n - slope * meanX,
                   .noise = std::max(offLine, tick * tick / 12),
                   .tick = tick,
                   .frames = static_cast<int>(sums.n),
                   .offsetVariance = 1 / sums.n + meanX * meanX / spreadX,
                   .covariance = -meanX / spreadX,
                   .periodVariance = 1 / spreadX};
    fit.evidence = (freedom * std::log(offMean / offLine) - std::log(sums.n * spreadX / sums.stepXX)) / 2;
    // Rounding to a coarse clock is a slow sawtooth, not white noise, but it stays within half a tick.
    if (offLine < tick * tick / 10)
        fit.evidence = std::max(fit.evidence, sums.n / 3);
    // Timestamps are seldom off by a large part of a frame.
    fit.evidence -= 40 * std::max(std::sqrt(offLine) / fit.period - 0.06, 0.0);
    return fit;
}

/// Fits runs of several lengths that end at the latest frame, and returns the one with the most evidence.
/// `deltas` are nanoseconds, the latest first.
std::optional<RefreshFit> fitRefresh(std::span<const std::uint32_t> deltas)
{
    if (deltas.size() < shortestFit)
        return std::nullopt;
    const double guess = medianOfLatest(deltas);
    if (guess <= 0)
        return std::nullopt;

    std::optional<RefreshFit> best;
    LineSums sums;
    std::uint32_t divisor = 0;
    for (std::size_t count = 1; count <= deltas.size(); ++count) {
        const double delta = deltas[count - 1] / 1e9;
        const double refreshes = delta > 1.7 * guess ? std::round(delta / guess) : 1;
        sums.add(-refreshes, refreshes * guess - delta);
        constexpr std::uint32_t finestTick = 50'000;
        if (divisor == 0 || divisor >= finestTick)
            divisor = std::gcd(divisor, deltas[count - 1]);
        if (count < shortestFit || (count % 4 != 3 && count != deltas.size()))
            continue;
        // If all the deltas are equal, their common divisor is their whole length. That shows no tick, unless
        // they are whole milliseconds.
        double tick = divisor >= finestTick ? divisor / 1e9 : 0;
        if (tick > guess / 2)
            tick = divisor % 1'000'000 == 0 && guess >= 2e-3 ? 1e-3 : 0;
        const RefreshFit fit = fitLine(sums, guess, tick);
        if (fit.period > 0 && (!best || fit.evidence > best->evidence))
            best = fit;
    }
    return best;
}

/// Finds out from frame deltas alone whether a display with a steady refresh is behind them, and follows its
/// period and phase with a Kalman filter for as long as that explains the timestamps best.
class RefreshTracker {
public:
    /// In seconds.
    struct Reading {
        bool locked = false;
        double interval = 0; ///< whole refreshes when locked, else the raw delta
        double offset = 0;   ///< the refresh's estimated time, less the timestamp
        double noise = 0;    ///< the timestamps' standard deviation
    };

    Reading read(Nanoseconds delta);

private:
    void remember(Nanoseconds delta);
    void search();
    Reading follow(double delta);
    void correct(double refreshes, double residual);
    void startNewPhase();
    void unlock();

    std::array<std::uint32_t, 96> m_deltas{}; ///< the latest first
    std::size_t m_remembered = 0;
    std::optional<RefreshFit> m_fit;
    double m_evidenceNeeded = 0; ///< for a lock; false locks and variable frames raise it
    int m_framesLocked = 0;
    double m_outliers = 0;   ///< a fading count
    double m_lineError = 0;  ///< the recent mean square error of predicting from the line
    double m_deltaError = 0; ///< and of predicting from the last timestamp
};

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
    if (fit->evidence <= m_evidenceNeeded) {
        // Each frame that passes without a lock makes a variable display more likely.
        constexpr double settledEvidence = 6;
        m_evidenceNeeded +=
            (settledEvidence - m_evidenceNeeded) / (m_evidenceNeeded < settledEvidence ? 64 : 2048);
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
    const double residual = sinceRefresh - interval;

    m_outliers *= 0.8;
    // After a long stall the count of refreshes would be a guess, and the raw delta looks no worse.
    if (std::abs(residual) > gate || refreshes > 8) {
        startNewPhase();
        return {.interval = delta};
    }

    m_lineError += (residual * residual / (1 + fit.offsetVariance) - m_lineError) / 16;
    m_deltaError += ((delta - interval) * (delta - interval) - m_deltaError) / 16;
    correct(refreshes, residual);
    const Reading reading{.locked = true, .interval = interval, .offset = fit.offset, .noise = deviation};
    constexpr int provenAfter = 200;
    if (m_framesLocked == provenAfter - 1)
        m_evidenceNeeded = 0;
    m_framesLocked = std::min(m_framesLocked + 1, provenAfter);
    // With errors of a fifth of a period, any timestamp at all is near some refresh.
    if (m_lineError > 1.2 * m_deltaError + fit.tick * fit.tick / 4 + 1e-12 || deviation > fit.period / 5)
        unlock();
    return reading;
}

void RefreshTracker::correct(double refreshes, double residual)
{
    RefreshFit& fit = *m_fit;
    constexpr double periodWander = 1e-10; // real clocks drift, so the period is never taken as final
    fit.offsetVariance += refreshes * (2 * fit.covariance + refreshes * fit.periodVariance);
    fit.covariance += refreshes * fit.periodVariance;
    fit.periodVariance += periodWander;

    const double total = fit.offsetVariance + 1;
    fit.offset = -residual / total;
    fit.period += residual * fit.covariance / total;
    fit.periodVariance -= fit.covariance * fit.covariance / total;
    fit.covariance /= total;
    fit.offsetVariance /= total;

    fit.frames = std::min(fit.frames + 1, 128);
    fit.noise += (residual * residual / total - fit.noise) / fit.frames;
    fit.noise = std::max(fit.noise, fit.tick * fit.tick / 12);
}

/// One frame that misses the refreshes is taken as a stall, after which the period still holds. Several close
/// together mean that the display has changed, and end the lock.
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
        m_evidenceNeeded = std::min(m_evidenceNeeded + 2, 10.0);
    m_fit.reset();
}

class SteadyClock {
public:
    /// The display's own interval where there is one, else the raw delta, steered to stay near the clock.
    double advance(Nanoseconds rawDelta, double step)
    {
        const double raw = toSeconds(rawDelta);
        const RefreshTracker::Reading reading = m_tracker.read(rawDelta);
        // A player cannot see a constant lead over the raw clock, but can see each correction of it. So a
        // small lead is left alone.
        const double slack = reading.locked ? std::min(reading.noise, step / 4) : step / 4;
        const double stray = m_lead + reading.interval - raw - reading.offset;
        const double correction = (std::clamp(stray, -slack, slack) - stray) / 32;
        const double bound = 0.95 * step;
        const double lead = std::clamp(m_lead + reading.interval + correction - raw, -bound, bound);
        const double dt = std::max(raw + lead - m_lead, 0.0);
        m_lead += dt - raw;
        return dt;
    }

private:
    RefreshTracker m_tracker;
    double m_lead = 0; ///< how far the smoothed clock is ahead of the raw one
};

} // namespace

StepperInfo steadyStepper()
{
    return {
        .id = "steady",
        .summary = Phrase::trLater(
            "Fixed steps on the display's own clock when the timestamps reveal one, else on the raw clock"),
        .origin = Phrase::trLater("Loopscope"),
        .options = {rateOption(), maxStepsOption(8), interpolateOption(true)},
        .make = SmoothedStepRule<SteadyClock>::make};
}

} // namespace loopscope
