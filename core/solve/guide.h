#pragma once

#include "core/solve/reach.h"

#include <cstdint>

namespace loopscope {

/// Tells a search roughly how far the next coin is. It only orders the search, so it may be wrong.
class Guide {
public:
    /// Cells to go, for each cell that the player's feet can be in.
    using Distances = std::vector<std::uint16_t>;
    static constexpr std::uint16_t noWay = 0xFFFF;

    /// With a `reach`, it knows which climbs are possible, and so which drops are one-way.
    Guide(const Level& level, const Reach* reach, Effort& effort);

    /// To the nearest of `targets`, avoiding cells from which one of `remaining` can no longer be had.
    Distances distancesTo(std::span<const std::size_t> targets, std::span<const std::size_t> remaining) const;

    /// An index into Distances.
    std::size_t placeOf(Vec playerPosition) const;

    std::size_t bytesUsed() const { return m_ways.size() + m_coinsAhead.size() * sizeof(std::uint64_t); }

private:
    enum Way : std::uint8_t { Open = 1, FromBelow = 2 };

    template <typename Action>
    void forEachWayInto(std::size_t place, Action action) const;
    template <typename Action>
    void forEachPlaceAt(std::size_t coin, bool beside, Action action) const;
    std::uint64_t bitOf(std::size_t coin) const;
    void findCoinsAhead();

    const Level& m_level;
    Effort& m_effort;
    std::size_t m_pitch; ///< a closed border spares the bounds checks
    std::vector<std::uint8_t> m_ways;
    std::vector<std::uint64_t> m_coinsAhead; ///< which of up to 64 coins can be had from each cell
};

} // namespace loopscope
