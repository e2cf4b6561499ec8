#pragma once

#include "core/game/state.h"

namespace loopscope {

/// One step of the game, `dt` seconds long. It allocates nothing.
void step(const Level& level, State& state, double dt, Keys keys);

/// The player's part of a step, which no other actor affects.
void movePlayer(const Level& level, Player& player, double dt, Keys keys);

/// One mover's part of a step. Only a monster looks at `playerX`, the player's x before the step.
void moveMover(const Level& level, const Mover& mover, MoverState& state, double dt, double playerX);

} // namespace loopscope
