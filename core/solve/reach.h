#pragma once

#include "core/game/level.h"
#include "core/solve/area.h"
#include "core/solve/work.h"

#include <optional>
#include <utility>

// Bounds on where the player can get. Moving actors never move the player, they only end the game,
// so leaving them out can only add to it.
namespace loopscope {

inline bool isOpenCell(const Level& level, Cell cell)
{
    return level.at(cell.x, cell.y) != Kind::Wall;
}

/// Neither wall nor still lava.
inline bool isSafeCell(const Level& level, Cell cell)
{
    const Kind kind = level.at(cell.x, cell.y);
    return kind != Kind::Wall && kind != Kind::Lava;
}

inline bool startsInWall(const Level& level)
{
    return level.touchedBy(level.playerStart()).has(Kind::Wall);
}

/// Whether the proofs know all that the level's cells do to the player. If not, they say nothing.
inline bool areKindsProvable(const Level& level)
{
    return std::ranges::all_of(level.activeKinds(),
                               [](Kind kind) { return kind == Kind::Platform || kind == Kind::Spring; });
}

/// An upper bound: it includes everywhere that the player can get to alive, and perhaps more.
struct Reach {
    Area touched;                    ///< by the player's box
    Area walked;                     ///< by the middle of its feet
    Area climbed;                    ///< by the middle of its feet, coming from the row below
    Area sky;                        ///< one row: the columns in which the feet get above the grid
    std::vector<std::size_t> missed; ///< the targets that the player cannot touch
};

/// In place of a number of slices: heights are kept as the very doubles that the game computes.
inline constexpr int exactHeights = 0;

struct ReachOptions {
    /// Take-offs from the same slice of a cell's height are followed as one. A power of two, from 4 up.
    int slices = 8;
    std::size_t memoryBytes = std::size_t{64} << 20;
};

/// Follows every jump and fall, with every way of steering it. Empty if that takes more than the budget or
/// the memory, or if the player starts inside a wall.
std::optional<Reach> findReach(const Level& level, double dt, const ReachOptions& options,
                               WorkBudget& budget);

/// Two coins, either of which puts the other out of reach for good; or a coin that does so to the finish.
/// Empty if none are found.
std::optional<std::pair<std::size_t, std::size_t>>
findExclusiveCoins(const Level& level, double dt, const ReachOptions& options, WorkBudget& budget);

/// Tries every key on every step, with the moving actors in play, and merges only states that are the
/// same to the last bit. Fills in `touched` and `missed`. Empty if every target can be touched, or if the
/// states outlast the budget or the memory, as they do in all but small or cramped levels.
std::optional<Reach> exhaustStates(const Level& level, double dt, std::size_t memoryBytes,
                                   WorkBudget& budget);

} // namespace loopscope
