#pragma once

#include "core/game/level.h"
#include "core/solve/area.h"
#include "core/solve/effort.h"
#include "core/solve/reasons.h"

// What walls alone say about a level, with no thought of gravity.
namespace loopscope {

/// The cells that a body one cell wide and two high can slide to from the player's start. Only some of them,
/// if the effort is stopped.
Area findRoom(const Level& level, Effort& effort);

/// Whether steps are too short to carry the player through a wall and out of `room`.
bool holdsPlayer(const Level& level, const Area& room, double dt);

/// Whether the player starts inside a wall and no keys move it.
bool startsStuck(const Level& level, double dt);

/// Why a coin that is known to lie out of reach does so, for a player who moves in short steps. `reached` is
/// where the player can get.
Obstacle findObstacleInShape(const Level& level, Cell coin, const Area& reached, Effort& effort);

} // namespace loopscope
