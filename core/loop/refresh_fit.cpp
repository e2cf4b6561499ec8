#include "core/loop/refresh_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace loopscope {
namespace {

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

} // namespace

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
        // Equal deltas share their whole length, which says only that the clock may count milliseconds.
        double tick = divisor >= finestTick ? divisor / 1e9 : 0;
        if (tick > guess / 2)
            tick = divisor % 1'000'000 == 0 && guess >= 2e-3 ? 1e-3 : 0;
        const RefreshFit fit = fitLine(sums, guess, tick);
        if (fit.period > 0 && (!best || fit.evidence > best->evidence))
            best = fit;
    }
    return best;
}

} // namespace loopscope
