#include "core/game/step.h"

#include <algorithm>
#include <cmath>

namespace loopscope {
namespace {

/// How a step ends. The book meets actors in the order of the plan, so if the player touches lava and the
/// last coin in one step, the later of the two decides.
struct StepOutcome {
    Cell cell{-1, -1};
    Status status = Status::Playing;

    void offer(Cell from, Status ending)
    {
        if (readsBefore(cell, from))
            *this = {from, ending};
    }
};

void meetMovers(const Level& level, State& state, StepOutcome& outcome)
{
    const Box player = state.player.box();
    MoverState* moving = state.movers.data();
    for (const Mover& mover : level.movers()) {
        MoverState& own = *moving++;
        const Box box = mover.boxAt(own.place);
        if (!box.overlaps(player) || own.isGone())
            continue;
        if (mover.motion.canBeStomped && player.position.y + player.size.y < box.position.y + 0.5)
            own.velocity = 0;
        else
            outcome.offer(mover.cell, Status::Lost);
    }
}

/// A coin never leaves its cell, so only the cells that the player touches need a look.
void collectCoins(const Level& level, State& state, StepOutcome& outcome)
{
    const Box player = state.player.box();
    const Vec end = player.position + player.size;
    for (int y = static_cast<int>(player.position.y); y < end.y; ++y) {
        for (int x = static_cast<int>(player.position.x); x < end.x; ++x) {
            if (level.at(x, y) != Kind::Coin)
                continue;
            const std::size_t index = level.firstCoinFrom({x, y});
            if (state.isTaken(index) || !coinBox(level.coins()[index], state.wobble).overlaps(player))
                continue;
            state.take(index);
            if (state.coinsLeft == 0 && level.mechanics().goal == Goal::Coins)
                outcome.offer({x, y}, Status::Won);
        }
    }
}

bool meetsGoal(const Level& level, const State& state, Kinds touched)
{
    const Goal goal = level.mechanics().goal;
    if (goal == Goal::RightEdge)
        return state.player.position.x + state.player.size.x > level.width() - 1;
    return needsExit(goal) && touched.has(Kind::Exit) && (goal == Goal::Exit || state.coinsLeft == 0);
}

bool isStoppedByActiveKind(const Level& level, const Player& player, double y)
{
    return std::ranges::any_of(level.activeKinds(), [&](Kind kind) {
        const auto stops = infoOf(kind).stopsMove;
        return stops != nullptr && stops(level, player, y);
    });
}

Footing moveVertically(const Level& level, Player& player, double dt, bool up)
{
    const Rules& rules = level.rules();
    const bool isFreshPress = up && !player.heldUp;
    player.heldUp = up && rules.mechanics.airJumps > 0;
    player.velocity.y += dt * rules.gravity;
    const double y = player.position.y + player.velocity.y * dt;
    if (level.touchedByPlayerAt({player.position.x, y}).has(Kind::Wall) ||
        (!level.activeKinds().empty() && isStoppedByActiveKind(level, player, y))) {
        const bool wasFalling = player.velocity.y > 0;
        player.velocity.y = up && wasFalling ? -rules.jumpSpeed : 0;
        if (!wasFalling)
            return Footing::Bumped;
        player.airJumpsUsed = 0;
        return up ? Footing::Jumped : Footing::Landed;
    }
    player.position.y = y;
    if (!isFreshPress || player.airJumpsUsed >= rules.mechanics.airJumps)
        return Footing::InAir;
    ++player.airJumpsUsed;
    player.velocity.y = -rules.jumpSpeed;
    return Footing::AirJumped;
}

} // namespace

Footing movePlayer(const Level& level, Player& player, double dt, Keys keys)
{
    player.velocity.x = 0;
    if (keys.left != keys.right) {
        player.facesLeft = keys.left;
        player.velocity.x = keys.left ? -level.rules().runSpeed : level.rules().runSpeed;
        const Vec to{player.position.x + player.velocity.x * dt, player.position.y};
        if (!level.touchedByPlayerAt(to).has(Kind::Wall))
            player.position = to;
    }
    Footing footing = moveVertically(level, player, dt, keys.up);
    for (const Kind kind : level.activeKinds()) {
        const auto act = infoOf(kind).whenTouched;
        if (act != nullptr && level.touchedByPlayerAt(player.position).has(kind)) {
            act(level, player);
            footing = Footing::Sprung;
        }
    }
    return footing;
}

Footing step(const Level& level, State& state, double dt, Keys keys)
{
    const double playerX = state.player.position.x;
    MoverState* moving = state.movers.data();
    for (const Mover& mover : level.movers())
        moveMover(level, mover, *moving++, dt, playerX);
    state.wobble += dt * wobbleSpeed;
    const Footing footing = movePlayer(level, state.player, dt, keys);
    if (state.status != Status::Playing)
        return footing;

    const Kinds touched = level.touchedByPlayerAt(state.player.position);
    if (touched.has(Kind::Lava)) {
        state.status = Status::Lost;
        return footing;
    }
    StepOutcome outcome;
    meetMovers(level, state, outcome);
    if (touched.has(Kind::Coin))
        collectCoins(level, state, outcome);
    state.status =
        outcome.status == Status::Playing && meetsGoal(level, state, touched) ? Status::Won : outcome.status;
    return footing;
}

} // namespace loopscope
