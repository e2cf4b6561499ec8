#pragma once

#include "core/game/level.h"
#include "core/solve/area.h"
#include "core/solve/reasons.h"
#include "core/solve/work.h"

// What keeps the player from a coin or an exit: the walls alone, the level's shape, or the length of a step.
namespace loopscope {

/// The cells that the player, as a body of whole cells, can slide to from the player's start. Only some of
/// them, if the check is stopped.
Area findRoom(const Level& level, WorkCounter& counter);

/// The targets that have no cell in `room`.
std::vector<std::size_t> targetsOutside(const Level& level, const Area& room);

/// Whether steps are too short to carry the player through a wall and out of `room`.
bool holdsPlayer(const Level& level, const Area& room, double dt);

/// Whether the player starts inside a wall and no keys move it.
bool startsStuck(const Level& level, double dt);

/// Whether every place that whole strides lead to is beside the coin, or only meets its edge.
bool liesBetweenStrides(const Level& level, double dt, Cell coin);

/// Why the target of that index, which is known to lie out of reach, does so. `cell` is one of its cells, and
/// `reached` is where the player can get.
Obstacle findObstacle(const Level& level, double dt, std::size_t target, Cell cell, const Area& reached,
                      WorkCounter& counter);

} // namespace loopscope
