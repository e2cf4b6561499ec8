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

    /// With a `reach`, it knows which climbs are possible, which drops are one-way and which gaps too wide.
    Guide(const Level& level, const Reach* reach, WorkCounter& counter);

    /// To the nearest of `targets`, avoiding cells from which one of `remaining` can no longer be had.
    Distances distancesTo(std::span<const std::size_t> targets, std::span<const std::size_t> remaining) const;

    /// An index into Distances.
    std::size_t placeOf(Vec playerPosition) const;

    /// The work of one call of distancesTo(), at most.
    std::int64_t workOfDistances() const { return std::ssize(m_ways) + m_approachCount / 3; }

private:
    enum Way : std::uint8_t { Open = 1, FromBelow = 2, OnGround = 4 };
    /// The cells from which one jump or fall gets to some goal, each with its distance.
    using Approaches = std::vector<std::pair<std::uint32_t, std::uint16_t>>;

    template <typename Action>
    void forEachWayInto(std::size_t place, Action action) const;
    template <typename Action>
    void forEachPlaceAt(std::size_t coin, bool beside, Action action) const;
    std::uint64_t bitOf(std::size_t coin) const;
    void findCoinsAhead();
    void findApproaches();
    Approaches widened(Approaches found, Cell goal, std::vector<bool>& seen) const;
    bool keepsCoinsAhead(std::size_t place, std::uint64_t coins) const;
    Distances byCells(std::span<const std::size_t> targets, std::uint64_t needed) const;
    Distances byJumps(std::span<const std::size_t> targets, std::uint64_t needed) const;

    const Level& m_level;
    WorkCounter& m_counter;
    std::size_t m_pitch; ///< a closed border spares the bounds checks
    std::vector<std::uint8_t> m_ways;
    std::vector<std::uint64_t> m_coinsAhead; ///< which of up to 64 coins can be had from each cell
    std::vector<Approaches> m_toGround;      ///< by cell; empty if they would be too many
    std::vector<Approaches> m_toCoins;
    std::int64_t m_approachCount = 0;
};

} // namespace loopscope
