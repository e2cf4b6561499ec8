#include "app/graphs/graph_data.h"

#include <algorithm>

namespace loopscope {

std::span<const LaneSettings> GraphLane::settingsIn(TimeRange range) const
{
    const auto firstFrom = [this](Nanoseconds time) {
        return std::ranges::lower_bound(settings.begin() + 1, settings.end(), time, {}, &LaneSettings::since);
    };
    return {std::prev(firstFrom(range.from)), firstFrom(range.to)};
}

} // namespace loopscope
