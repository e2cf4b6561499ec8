#include "core/findings/cadence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

} // namespace loopscope
