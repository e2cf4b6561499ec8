#pragma once

#include "core/game/level.h"

// What the player has to touch. The targets are numbered: the coins first, and then the finish if the goal
// has one. The finish is any exit, or the last column.
namespace loopscope {

inline bool hasFinish(const Level& level)
{
    return level.mechanics().goal != Goal::Coins;
}

inline std::size_t targetCount(const Level& level)
{
    return level.coins().size() + (hasFinish(level) ? 1 : 0);
}

inline bool isFinish(const Level& level, Cell cell)
{
    return level.mechanics().goal == Goal::RightEdge
               ? cell.x == level.width() - 1
               : hasFinish(level) && level.at(cell.x, cell.y) == Kind::Exit;
}

/// In reading order. Under an open top, the last column has one above the grid.
std::vector<Cell> finishCells(const Level& level);

/// The level less the coins that its goal does not ask for. They change nothing else, so its routes and its
/// proofs are the level's own.
Level withoutIdleCoins(const Level& level);

/// The fewest columns and rows that the player's box touches.
Cell bodyCells(const Level& level);

/// The most that the player's upward speed can be.
double fastestRise(const Level& level);

} // namespace loopscope
