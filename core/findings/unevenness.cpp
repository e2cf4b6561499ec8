#include "core/findings/unevenness.h"

#include <algorithm>

namespace loopscope {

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
