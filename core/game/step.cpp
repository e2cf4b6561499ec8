#include "core/game/step.h"

#include <algorithm>

namespace loopscope {
namespace {

bool blocksMover(const Level& level, const Mover& mover, double place)
{
    // Where lava lies below the grid, moving lava still turns there instead of falling for ever.
    const Box box = mover.boxAt(place);
    return level.touchedBy(box).has(Kind::Wall) || box.position.y + box.size.y > level.height();
}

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
        if (mover.kind == Kind::Monster && player.position.y + playerSize.y < box.position.y + 0.5)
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
            if (state.coinsLeft == 0)
                outcome.offer({x, y}, Status::Won);
        }
    }
}

} // namespace

void moveMover(const Level& level, const Mover& mover, MoverState& state, double dt, double playerX)
{
    if (mover.kind == Kind::Monster) {
        if (state.isGone())
            return;
        state.velocity = playerX < state.place ? -monsterSpeed : monsterSpeed;
    }
    const double place = state.place + state.velocity * dt;
    if ((place >= mover.clearFrom && place <= mover.clearTo) || !blocksMover(level, mover, place))
        state.place = place;
    else if (mover.kind == Kind::DrippingLava)
        state.place = mover.startPlace();
    else if (mover.kind != Kind::Monster)
        state.velocity = -state.velocity;
}

void movePlayer(const Level& level, Player& player, double dt, Keys keys)
{
    const Rules& rules = level.rules();
    const auto tryMove = [&](Vec to) {
        const bool free = !level.touchedByPlayerAt(to).has(Kind::Wall);
        if (free)
            player.position = to;
        return free;
    };

    player.velocity.x = 0;
    if (keys.left != keys.right) {
        player.facesLeft = keys.left;
        player.velocity.x = keys.left ? -rules.runSpeed : rules.runSpeed;
        tryMove({player.position.x + player.velocity.x * dt, player.position.y});
    }
    player.velocity.y += dt * rules.gravity;
    if (!tryMove({player.position.x, player.position.y + player.velocity.y * dt}))
        player.velocity.y = keys.up && player.velocity.y > 0 ? -rules.jumpSpeed : 0;
}

void step(const Level& level, State& state, double dt, Keys keys)
{
    const double playerX = state.player.position.x;
    MoverState* moving = state.movers.data();
    for (const Mover& mover : level.movers())
        moveMover(level, mover, *moving++, dt, playerX);
    state.wobble += dt * wobbleSpeed;
    movePlayer(level, state.player, dt, keys);
    if (state.status != Status::Playing)
        return;

    const Kinds touched = level.touchedByPlayerAt(state.player.position);
    if (touched.has(Kind::Lava)) {
        state.status = Status::Lost;
        return;
    }
    StepOutcome outcome;
    meetMovers(level, state, outcome);
    if (touched.has(Kind::Coin))
        collectCoins(level, state, outcome);
    state.status = outcome.status;
}

} // namespace loopscope
