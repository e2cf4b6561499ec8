#pragma once

#include "core/solve/route_search.h"

namespace loopscope {

/// A series of searches, each learning from the one before: coarse ones cross a level quickly, and fine ones
/// go on from where those got stuck.
class RouteFinder {
public:
    RouteFinder(const Level& level, double rate, std::size_t memoryBytes, Effort& effort);

    /// The next search of the series, and its route tidied. `reach` guides it, and may be null.
    std::optional<Route> attempt(const Reach* reach);

    const SearchProgress& progress() const { return m_progress; }

private:
    SearchStyle nextStyle() const;
    Route polished(Route route, const Guide& guide, SearchStyle style);

    const Level& m_level;
    double m_rate;
    std::size_t m_memoryBytes;
    Effort& m_effort;
    SearchProgress m_progress;
    std::size_t m_rung = 0;
    std::size_t m_attempts = 0;
};

} // namespace loopscope
