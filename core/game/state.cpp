#include "core/game/state.h"

#include <cmath>

namespace loopscope {

std::string_view statusName(Status status)
{
    return status == Status::Playing ? "playing" : status == Status::Won ? "won" : "lost";
}

State::State(const Level& level)
    : player{.position = level.playerStart().position, .size = level.playerSize()},
      coinsLeft(static_cast<int>(level.coins().size())),
      movers(level.movers().size()),
      takenCoins((level.coins().size() + 63) / 64)
{
    std::size_t index = 0;
    for (const Mover& mover : level.movers())
        movers[index++] = {mover.startPlace(), mover.motion.startVelocity(level.rules())};
}

Box coinBox(const Coin& coin, double wobble)
{
    Box box = startBox(Kind::Coin, coin.cell);
    box.position.y += std::sin(coin.phase + wobble) * wobbleHeight;
    return box;
}

State carriedOver(const Level& before, const State& state, const Level& after)
{
    State moved(after);
    moved.wobble = state.wobble;
    moved.status = state.status;
    if (before.playerCell() == after.playerCell() && before.playerSize() == after.playerSize() &&
        !after.touchedBy(state.player.box()).has(Kind::Wall))
        moved.player = state.player;

    for (std::size_t index = 0; index < after.coins().size(); ++index) {
        const Cell cell = after.coins()[index].cell;
        if (before.at(cell.x, cell.y) == Kind::Coin && state.isTaken(before.firstCoinFrom(cell)))
            moved.take(index);
    }
    // Erasing the last coin that was left must not leave a game that cannot end.
    if (moved.status == Status::Playing && moved.coinsLeft == 0 && !after.coins().empty() &&
        after.mechanics().goal == Goal::Coins)
        moved.status = Status::Won;

    for (std::size_t index = 0; index < after.movers().size(); ++index) {
        const Mover& mover = after.movers()[index];
        if (before.at(mover.cell.x, mover.cell.y) != mover.kind)
            continue;
        const MoverState& old = state.movers[before.firstMoverFrom(mover.cell)];
        if (old.isGone() || !after.touchedBy(mover.boxAt(old.place)).has(Kind::Wall))
            moved.movers[index] = {
                old.place, old.isGone() ? 0 : std::copysign(moved.movers[index].velocity, old.velocity)};
    }
    return moved;
}

} // namespace loopscope
