#pragma once

#include "core/game/state.h"

#include <cmath>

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
inline void moveMover(const Level& level, const Mover& mover, MoverState& state, double dt, double playerX)
{
    if (state.isGone())
        return;
    if (mover.motion.chasesPlayer)
        state.velocity = playerX < state.place ? -std::abs(state.velocity) : std::abs(state.velocity);
    const double place = state.place + state.velocity * dt;
    if ((place >= mover.clearFrom && place <= mover.clearTo) ||
        !level.blocks(mover, place, state.velocity < 0))
        state.place = place;
    else if (mover.motion.whenBlocked == Motion::Restarts)
        state.place = mover.startPlace();
    else if (mover.motion.whenBlocked == Motion::Turns)
        state.velocity = -state.velocity;
}

} // namespace loopscope
