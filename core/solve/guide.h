#pragma once

#include "core/solve/reach.h"

#include <cstdint>

namespace loopscope {

/// Tells a search roughly how far the next target is. It only orders the search, so it may be wrong.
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
    enum Way : std::uint8_t { Open = 1, FromBelow = 2, FromAbove = 4, OnGround = 8, OnSpring = 16 };
    /// The cells from which one jump or fall gets to some goal, each with its distance.
    using Approaches = std::vector<std::pair<std::uint32_t, std::uint16_t>>;

    template <typename Action>
    void forEachWayInto(std::size_t place, Action action) const;
    template <typename Action>
    void forEachPlaceAt(std::size_t target, bool beside, Action action) const;
    std::uint8_t waysInto(Cell cell, const Reach* reach) const;
    std::size_t indexOf(Cell cell) const { return (cell.y + 2) * m_pitch + cell.x + 1; }
    Cell cellAt(std::size_t place) const
    {
        return {static_cast<int>(place % m_pitch) - 1, static_cast<int>(place / m_pitch) - 2};
    }
    std::uint64_t bitOf(std::size_t target) const;
    void findCoinsAhead();
    void findApproaches();
    Approaches widened(Approaches found, Cell first, Cell last, std::vector<bool>& seen) const;
    bool keepsCoinsAhead(std::size_t place, std::uint64_t coins) const;
    Distances byCells(std::span<const std::size_t> targets, std::uint64_t needed) const;
    Distances byJumps(std::span<const std::size_t> targets, std::uint64_t needed) const;

    const Level& m_level;
    WorkCounter& m_counter;
    std::size_t m_pitch; ///< there is a row for the sky, and a closed border that spares the bounds checks
    std::vector<Cell> m_finish;
    std::vector<std::uint8_t> m_ways;
    std::vector<std::uint64_t> m_coinsAhead; ///< which of up to 64 targets can be had from each cell
    std::vector<Approaches> m_toGround;      ///< by cell; empty if they would be too many
    std::vector<Approaches> m_toTargets;
    std::int64_t m_approachCount = 0;
};

} // namespace loopscope
