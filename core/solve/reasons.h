#pragma once

#include "core/game/geometry.h"

#include <span>
#include <string>

// The words of a verdict's reason.
namespace loopscope {

/// What keeps the player from a coin.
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
    BetweenStrides,
    LongSteps,
    Guarded,
    Deadly,
};

namespace reasons {

std::string noCoins();
std::string route(std::size_t coins, double seconds);
/// `others` is how many more coins are out of reach.
std::string missedCoin(Cell coin, Obstacle obstacle, std::size_t others);
std::string exclusiveCoins(Cell one, Cell other);
std::string outOfTime(std::span<const Cell> unreached);

} // namespace reasons
} // namespace loopscope
