#include "core/findings/cadence.h"

#include "core/findings/findings.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace loopscope {
namespace {

/// The share of deltas that differ from the one before by a tick or two.
double ditherShare(const std::vector<double>& deltas, double tick)
{
    int changes = 0;
    for (std::size_t index = 1; index < deltas.size(); ++index) {
        const double ticks = std::abs(deltas[index] - deltas[index - 1]) / tick;
        changes += ticks > 0.5 && ticks < 2.5 ? 1 : 0;
    }
    return changes >= 4 ? changes / static_cast<double>(deltas.size()) : 0;
}

bool allNearMultiples(const std::vector<double>& deltas, double tick, double tolerance)
{
    const auto strays = std::ranges::count_if(
        deltas, [&](double delta) { return std::abs(delta - std::round(delta / tick) * tick) > tolerance; });
    return strays * 50 <= std::ssize(deltas);
}

/// Missed refreshes of a 100 Hz display are multiples of 10 ms too, but they fall unevenly.
bool dithersEvenly(const std::vector<double>& deltas, double tick)
{
    constexpr std::size_t span = 16;
    std::vector<double> sums;
    for (std::size_t index = 0; index + span <= deltas.size(); ++index)
        sums.push_back(std::reduce(&deltas[index], &deltas[index] + span));
    return ditherShare(deltas, tick) > 0.25 && quantileOf(sums, 0.9) - quantileOf(sums, 0.1) < 1.5 * tick;
}

struct SteadyStretch {
    std::size_t begin = 0;
    std::size_t end = 0;
    double period = 0;
    double noise = 0;
};

/// The mean of the deltas that are about `seed`, or within a tick of it.
double meanNear(const std::vector<double>& deltas, double seed, double tick)
{
    double sum = 0;
    int count = 0;
    for (const double delta : deltas) {
        if (std::abs(delta - seed) <= std::max(0.6 * seed, 1.1 * tick)) {
            sum += delta;
            ++count;
        }
    }
    return count > 0 ? sum / count : seed;
}

/// On a steady display a late timestamp is made up by the next, so the errors of many deltas add up to no
/// more than the error of one. Frames of independent lengths wander off as the square root of their number.
std::optional<SteadyStretch> fitStretch(const std::vector<double>& deltas, double period, double tick)
{
    if (period < 1e-4)
        return std::nullopt;
    const bool countsRefreshes = tick < period / 3; // a coarser clock cannot show a missed refresh
    std::vector<double> errors;
    errors.reserve(deltas.size());
    for (const double delta : deltas)
        errors.push_back(delta - (countsRefreshes ? std::round(delta / period) : 1) * period);
    const double noise = medianDistance(errors, 0);

    std::vector<double> phases{0};
    double refreshes = 0;
    for (std::size_t index = 0; index < deltas.size(); ++index) {
        const bool isStall =
            deltas[index] > 1.9 * period + tick && std::abs(errors[index]) > 4 * noise + tick;
        phases.push_back(phases.back() + (isStall ? 0 : errors[index]));
        refreshes += isStall ? 0 : (deltas[index] - errors[index]) / period;
    }
    const std::size_t lag = std::min<std::size_t>(32, deltas.size() / 4);
    std::vector<double> drifts;
    for (std::size_t index = lag; index < phases.size(); ++index)
        drifts.push_back(phases[index] - phases[index - lag]);
    const double drift = quantileOf(drifts, 0.5);
    const double wander = medianDistance(drifts, drift);
    if (wander > 1.6 * noise + tick + 1e-5 || wander > period / 5 + tick || refreshes < 1)
        return std::nullopt;
    const double refreshesInLag = refreshes * static_cast<double>(lag) / static_cast<double>(deltas.size());
    return SteadyStretch{.period = period + (tick > 0 ? phases.back() / refreshes : drift / refreshesInLag),
                         .noise = noise};
}

std::vector<SteadyStretch> steadyStretches(DeltaSpan deltas, double tick, std::size_t& examined)
{
    constexpr std::size_t mostStretches = 64;
    const std::size_t pieces = std::max<std::size_t>(1, deltas.size() / 200);
    examined = std::min(pieces, mostStretches);
    std::vector<SteadyStretch> found;
    for (std::size_t index = 0; index < examined; ++index) {
        const std::size_t begin = deltas.size() * index / examined;
        const std::vector<double> seconds = inSeconds(deltas.subspan(begin, deltas.size() / pieces));
        const double middle = quantileOf(seconds, 0.5);
        auto fit = fitStretch(seconds, meanNear(seconds, middle, tick), tick);
        // A game that misses most refreshes shows the display's period only in its shortest frames.
        if (const double shortest = quantileOf(seconds, 0.08);
            shortest < 0.7 * middle && tick < shortest / 3) {
            const double period = meanNear(seconds, 0.9 * shortest, tick);
            const auto finer = fitStretch(seconds, period, tick);
            if (finer && finer->noise < period / 16)
                fit = finer;
        }
        if (fit)
            found.push_back({begin, deltas.size() * (index + 1) / examined, fit->period, fit->noise});
    }
    return found;
}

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
    /// The correction to add to the rough period.
    double slope() const { return m_xy / m_xx; }
    /// The variance of the timestamps about their lines.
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
    const bool countsRefreshes = tick < period / 3; // a coarser clock cannot show a missed refresh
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

double coarseTick(DeltaSpan deltas)
{
    if (deltas.size() < 30)
        return 0;
    const std::size_t count = std::min<std::size_t>(deltas.size(), 4000);
    const std::vector<double> seconds = inSeconds(deltas.subspan((deltas.size() - count) / 2, count));
    constexpr double rounding = 3e-6;
    const bool wholeMs = allNearMultiples(seconds, 1e-3, rounding);
    const auto occurs = [&](double value) {
        return std::ranges::any_of(seconds, [&](double delta) { return std::abs(delta - value) < rounding; });
    };

    // Windows' system timer, read exactly or through a counter of whole milliseconds.
    constexpr double windowsTick = 0.015625;
    const double slack = wholeMs && occurs(0.015) && occurs(0.016) ? 1e-3 : 1e-4;
    if (allNearMultiples(seconds, windowsTick, slack) && ditherShare(seconds, windowsTick) > 0.04)
        return windowsTick;

    // Only a coarse clock gives frames of no length.
    if (std::ranges::count(seconds, 0.0) * 20 > std::ssize(seconds)) {
        std::vector<double> moving = seconds;
        std::erase(moving, 0.0);
        const double tick = moving.empty() ? 0 : quantileOf(moving, 0.05);
        if (tick > 1e-3 - rounding && allNearMultiples(seconds, tick, tick / 50))
            return tick;
    }
    if (!wholeMs)
        return 0;
    for (int ms = 20; ms >= 1; --ms) {
        const double tick = ms * 1e-3;
        if (allNearMultiples(seconds, tick, rounding))
            return (ms <= 2 ? ditherShare(seconds, tick) > 0.04 : dithersEvenly(seconds, tick)) ? tick : 0;
    }
    return 0;
}

Cadence findCadence(DeltaSpan deltas, double tick)
{
    Cadence cadence;
    if (deltas.size() < 20)
        return cadence;
    std::size_t examined = 0;
    const std::vector<SteadyStretch> stretches = steadyStretches(deltas, tick, examined);
    const auto agrees = [&](const SteadyStretch& stretch, double period) {
        return std::abs(stretch.period - period) < (stretch.noise + tick) / 40 + period / 2000;
    };
    std::ptrdiff_t most = 0;
    for (const SteadyStretch& candidate : stretches) {
        const auto votes =
            std::ranges::count_if(stretches, [&](const auto& one) { return agrees(one, candidate.period); });
        if (votes > most) {
            most = votes;
            cadence.period = candidate.period;
        }
    }
    cadence.share = static_cast<double>(most) / static_cast<double>(examined);

    std::vector<double> noises;
    for (const SteadyStretch& stretch : stretches) {
        constexpr double visibleNoise = 1e-4;
        if (!agrees(stretch, cadence.period) || stretch.noise < visibleNoise + tick * 0.7)
            continue;
        cadence.noisyBegin = noises.empty() ? stretch.begin : cadence.noisyBegin;
        cadence.noisyEnd = stretch.end;
        noises.push_back(stretch.noise);
    }
    cadence.noisyShare = static_cast<double>(noises.size()) / static_cast<double>(examined);
    cadence.noise = noises.empty() ? 0 : quantileOf(noises, 0.5);
    return cadence;
}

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
    // A game that is slower than this takes several refreshes a frame, and its frames do not show how many.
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
        // If the samples keep exactly to a slightly different rate, the common one would give a false
        // mismatch.
        if (std::abs(typical * hz - 1) < 0.005)
            return displayMismatchFinding(deltas, hz) ? guessDisplay(deltas) : hz;
    }
    return 0;
}

} // namespace loopscope
