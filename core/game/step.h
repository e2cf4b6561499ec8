#pragma once

#include "core/game/state.h"

namespace loopscope {

/// How the player's vertical move ended.
enum class Footing : std::uint8_t {
    InAir,
    Bumped, ///< it was blocked on the way up
    Landed, ///< it was blocked on the way down, as it is in every step on the ground
    Jumped, ///< the same, with up held
    AirJumped,
    Sprung, ///< something that it touched then set its speed
};

constexpr bool isOnGround(Footing footing)
{
    return footing == Footing::Landed || footing == Footing::Jumped;
}

/// One step of the game, `dt` seconds long. It allocates nothing.
Footing step(const Level& level, State& state, double dt, Keys keys);

/// The player's part of a step, which no other actor affects.
Footing movePlayer(const Level& level, Player& player, double dt, Keys keys);

/// One mover's part of a step. Only one that chases looks at `playerX`, the player's x before the step.
void moveMover(const Level& level, const Mover& mover, MoverState& state, double dt, double playerX);

} // namespace loopscope
