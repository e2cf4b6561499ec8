#pragma once

#include "core/game/level.h"

#include <span>
#include <string>

// The words of a verdict's reason.
namespace loopscope {

/// What keeps the player from a coin or an exit.
enum class Obstacle {
    Unknown,
    StuckAtStart,
    Sealed,
    NarrowGap,
    Lava,
    FarOverLava,
    TooHigh,
    ImpassableGap,
    HighWall,
    UnderPlatform,
    BetweenStrides,
    LongSteps,
    Guarded,
    Deadly,
};

namespace reasons {

std::string noCoins();
std::string noExit();
std::string unsimulated(Cell cell);
std::string route(const Level& level, double seconds);
/// `cell` is a coin's or an exit's. `others` is how many more coins are out of reach.
std::string missedTarget(const Level& level, Cell cell, Obstacle obstacle, std::size_t others);
/// `column` is the last that the player may get to.
std::string missedEdge(int column);
std::string exclusiveCoins(Cell one, Cell other);
std::string coinWithNoWayOut(Cell coin);
std::string outOfTime(const Level& level, std::span<const Cell> unreached);

} // namespace reasons
} // namespace loopscope
