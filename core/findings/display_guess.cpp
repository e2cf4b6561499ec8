#include "core/findings/findings.h"

#include "core/findings/cadence.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loopscope {
namespace {

/// Parallel least-squares lines through timestamps against refreshes, one for each unbroken run of frames.
/// Times are seconds off a rough period, which keeps the sums small.
class RefreshLines {
public:
    void add(double refreshes, double error)
    {
        m_run.lastX += refreshes;
        m_run.lastY += error;
        m_run.n += 1;
        m_run.x += m_run.lastX;
        m_run.y += m_run.lastY;
        m_run.xx += m_run.lastX * m_run.lastX;
        m_run.xy += m_run.lastX * m_run.lastY;
        m_run.yy += m_run.lastY * m_run.lastY;
    }

    void endRun()
    {
        m_xx += m_run.xx - m_run.x * m_run.x / m_run.n;
        m_xy += m_run.xy - m_run.x * m_run.y / m_run.n;
        m_yy += m_run.yy - m_run.y * m_run.y / m_run.n;
        m_frames += m_run.n - 1;
        m_run = {};
    }

    bool isUsable() const { return m_frames >= 10 && m_xx > 0; }
    /// What the rough period lacks.
    double slope() const { return m_xy / m_xx; }
    /// Of the timestamps about their lines.
    double variance() const { return std::max(m_yy - slope() * m_xy, 0.0) / (m_frames - 1); }
    /// Whether `other` is within four standard errors of the slope.
    bool allows(double other) const { return std::pow(other - slope(), 2) * m_xx <= 16 * variance(); }

private:
    struct Sums {
        double n = 1, lastX = 0, lastY = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    };

    Sums m_run;
    double m_frames = 0, m_xx = 0, m_xy = 0, m_yy = 0;
};

struct DisplayLines {
    RefreshLines unbroken;      ///< one line, which fits if every stall lasted whole refreshes
    RefreshLines betweenStalls; ///< a new line after each frame that may have shifted the phase
};

DisplayLines fitDisplayLines(DeltaSpan deltas, const Cadence& cadence, double tick)
{
    const double period = cadence.period;
    const bool countsRefreshes = tick < period / 3; // a tick of a whole frame hides missed refreshes
    const double slack = 6 * cadence.noise + tick + 3e-4;
    DisplayLines lines;
    // A delta holds the noise of two timestamps, and can pass for two refreshes. So count from where the
    // last refresh is thought to have been.
    double lateness = 0;
    for (const Nanoseconds delta : deltas) {
        const double seconds = toSeconds(delta);
        const bool isNext = !countsRefreshes || std::abs(lateness + seconds - period) < period / 2;
        const double refreshes = isNext ? 1 : std::round((lateness + seconds) / period);
        const double error = seconds - refreshes * period;
        lateness = (lateness + error) * (15.0 / 16);
        lines.unbroken.add(refreshes, error);
        if (isNext && std::abs(error) < slack)
            lines.betweenStalls.add(1, error);
        else
            lines.betweenStalls.endRun();
    }
    lines.unbroken.endRun();
    lines.betweenStalls.endRun();
    return lines;
}

} // namespace

double steadyFrameRate(DeltaSpan deltas)
{
    const double tick = coarseTick(deltas);
    const Cadence cadence = findCadence(deltas, tick);
    if (cadence.share <= 0.5 || cadence.period > 1)
        return 0;
    const double period = cadence.period;
    const auto [unbroken, pieces] = fitDisplayLines(deltas, cadence, tick);
    if (!unbroken.isUsable())
        return 0;
    const bool keepsPhase =
        !pieces.isUsable() || unbroken.variance() < 1.3 * pieces.variance() + std::pow(period / 16, 2);
    const RefreshLines& best = keepsPhase ? unbroken : pieces;

    const double refreshes = toSeconds(std::reduce(deltas.begin(), deltas.end())) / period;
    const auto slip = [&](double rate) { return std::abs(1 / rate - period - best.slope()) * refreshes; };
    // A small shift of phase tilts the unbroken line, but not the pieces.
    const double tilt = pieces.isUsable() && !pieces.allows(best.slope()) ? period / 2 : period / 5;
    const auto isLikely = [&](double rate) {
        return best.allows(1 / rate - period) ||
               (pieces.isUsable() && pieces.allows(1 / rate - period) && slip(rate) < tilt);
    };
    const double hz = 1 / (period + best.slope());
    const double whole = std::round(hz);
    const double ntsc = std::round(hz * 1.001 / 6) * 6 / 1.001;
    // 59.94 Hz is claimed only on clear evidence.
    const bool isNtsc =
        slip(ntsc) < slip(whole) / 3 && !best.allows(1 / whole - period) && slip(whole) > tick + 1e-4;
    const double common = isNtsc ? ntsc : whole;
    return isLikely(common) || slip(common) < std::max(period / 16, tick / 2) ? common : hz;
}

double guessDisplay(DeltaSpan deltas)
{
    // A slower game waits out several refreshes, and its frames do not tell how many.
    constexpr double slowestDisplay = 23;
    const double hz = steadyFrameRate(deltas);
    return hz >= slowestDisplay ? hz : 0;
}

double guessDisplayFromSamples(DeltaSpan deltas)
{
    const double typical = typicalDelta(deltas);
    if (deltas.size() < 20 || medianDistance(inSeconds(deltas), typical) > typical / 20)
        return 0;
    for (const double hz : {30, 40, 50, 60, 72, 75, 90, 100, 120, 144, 165, 240, 360}) {
        // Samples that hold a nearby rate exactly would slip against the common one.
        if (std::abs(typical * hz - 1) < 0.005)
            return displayMismatchFinding(deltas, hz) ? guessDisplay(deltas) : hz;
    }
    return 0;
}

} // namespace loopscope
