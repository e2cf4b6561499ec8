#include "core/findings/deltas.h"

#include "core/time/units.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

std::vector<double> inSeconds(DeltaSpan deltas)
{
    std::vector<double> seconds(deltas.size());
    std::ranges::transform(deltas, seconds.begin(), toSeconds);
    return seconds;
}

double medianDistance(std::vector<double> values, double from)
{
    for (double& value : values)
        value = std::abs(value - from);
    return quantileOf(std::move(values), 0.5);
}

double quantileOf(std::vector<double> values, double fraction)
{
    const auto wanted =
        values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, wanted);
    return *wanted;
}

double typicalDelta(DeltaSpan deltas)
{
    // It samples runs of neighbouring frames, because single samples could all fall on one part of a pattern.
    constexpr std::size_t run = 64;
    std::vector<double> sample;
    for (std::size_t begin = 0; begin < deltas.size(); begin += std::max(run, deltas.size() / run))
        std::ranges::transform(deltas.subspan(begin, std::min(run, deltas.size() - begin)),
                               std::back_inserter(sample), toSeconds);
    return sample.empty() ? 0 : quantileOf(std::move(sample), 0.5);
}

bool isUnevenThroughout(DeltaSpan deltas)
{
    constexpr std::size_t shortestPart = 20;
    constexpr std::size_t longestPart = 200;
    const std::size_t parts = std::min<std::size_t>(deltas.size() / shortestPart, 16);
    std::size_t uneven = 0;
    for (std::size_t index = 0; index < parts; ++index) {
        const std::vector<double> seconds = inSeconds(
            deltas.subspan(deltas.size() * index / parts, std::min(deltas.size() / parts, longestPart)));
        const double brief = quantileOf(seconds, 0.1);
        uneven += quantileOf(seconds, 0.9) > std::max(1.5 * brief, brief + 0.004) ? 1 : 0;
    }
    return uneven * 2 > parts;
}

} // namespace loopscope
