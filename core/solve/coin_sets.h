#pragma once

#include "core/game/state.h"
#include "core/solve/guide.h"
#include "core/solve/key_table.h"

#include <deque>

namespace loopscope {

/// Numbers the sets of taken coins that a search meets, and keeps the distances that each is guided by.
class CoinSets {
public:
    /// Distances are forgotten, and worked out again when needed, rather than outgrow `distanceBytes`.
    CoinSets(const Level& level, const Guide& guide, std::vector<bool> urgent, std::size_t distanceBytes);

    std::uint32_t numberOf(const State& state);
    void load(std::uint32_t set, State& state) const;
    std::vector<std::size_t> remaining(std::uint32_t set) const;

    /// To the next coin; Guide::noWay where the guide sees none.
    int distance(std::uint32_t set, Vec playerPosition);

    /// Less the distances, which have their own limit.
    std::size_t bytesUsed() const;

private:
    struct Entry {
        decltype(State::takenCoins) taken;
        int coinsLeft = 0;
        Guide::Distances distances;
    };

    const Level& m_level;
    const Guide& m_guide;
    std::vector<bool> m_urgent;
    std::size_t m_distanceBytes;
    std::deque<Entry> m_entries;
    KeyTable m_numbers;
    std::deque<std::uint32_t> m_guided; ///< the sets that have distances, oldest first
};

} // namespace loopscope
