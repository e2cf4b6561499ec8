#pragma once

#include "core/game/level.h"
#include "core/solve/area.h"
#include "core/solve/effort.h"
#include "core/solve/reasons.h"

// Whether the level's shape or the length of a step keeps the player from a coin.
namespace loopscope {

/// Whether every place that whole strides lead to is beside the coin, or only meets its edge.
bool liesBetweenStrides(const Level& level, double dt, Cell coin);

/// Why the coin of that index, which is known to lie out of reach, does so. `reached` is where the player can
/// get.
Obstacle findObstacle(const Level& level, double dt, std::size_t coin, const Area& reached, Effort& effort);

} // namespace loopscope
