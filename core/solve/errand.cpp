#include "core/solve/errand.h"

#include "core/solve/key_table.h"
#include "core/solve/reach.h"
#include "core/solve/targets.h"

#include <cmath>

namespace loopscope {
namespace {

bool isTakenByWalking(const Level& level, Cell coin, Stretch ground)
{
    const Box box = startBox(Kind::Coin, coin);
    return coin.x >= ground.first && coin.x <= ground.last && coin.y < ground.row &&
           box.position.y + box.size.y - wobbleHeight > ground.row - level.playerSize().y;
}

/// Whether it is in the way of a player who walks, or may come to be.
bool threatensWalk(const Level& level, const Mover& mover, Stretch ground)
{
    const double top = mover.movesSideways() ? mover.start.position.y : mover.clearFrom;
    const double bottom = (mover.movesSideways() ? top : mover.clearTo) + mover.start.size.y;
    return top < ground.row && bottom > ground.row - level.playerSize().y;
}

} // namespace

Stretch stretchUnder(const Level& level, const Player& player)
{
    const int headroom = bodyCells(level).y;
    const auto isGround = [&](int x, int row) {
        bool isClear = isFloor(level.at(x, row));
        for (int up = 1; up <= headroom && isClear; ++up)
            isClear =
                isSafeCell(level, {x, row - up}) && infoOf(level.at(x, row - up)).whenTouched == nullptr;
        return isClear;
    };
    const double bottom = std::clamp<double>(player.position.y + player.size.y, 0, level.height());
    for (auto row = static_cast<int>(std::ceil(bottom)); row <= level.height(); ++row) {
        for (auto x = static_cast<int>(player.position.x); x < player.position.x + player.size.x; ++x) {
            if (!isFloor(level.at(x, row)))
                continue;
            Stretch stretch{row, x, x};
            while (isGround(stretch.first - 1, row))
                --stretch.first;
            while (isGround(stretch.last + 1, row))
                ++stretch.last;
            return stretch;
        }
    }
    return {};
}

int sideOf(const Level& level, const State& state, std::size_t mover)
{
    return state.player.box().centre().x > level.movers()[mover].boxAt(state.movers[mover].place).centre().x
               ? 1
               : -1;
}

Errand Errand::between(const Level& level, Stretch from, const State& before, const State& after,
                       bool usesSpring)
{
    Errand errand{.from = from, .usesSpring = usesSpring};
    if (after.status != Status::Won)
        errand.to = stretchUnder(level, after.player);
    for (std::size_t coin = 0; before.coinsLeft != after.coinsLeft && coin < level.coins().size(); ++coin) {
        const Cell cell = level.coins()[coin].cell;
        if (after.isTaken(coin) && !before.isTaken(coin) &&
            (!errand.to.exists() ||
             (!isTakenByWalking(level, cell, from) && !isTakenByWalking(level, cell, errand.to))))
            errand.coins.push_back(coin);
    }
    errand.passingDirection = after.player.position.x > before.player.position.x ? 1 : -1;
    for (std::size_t mover = 0; errand.to == from && mover < level.movers().size(); ++mover) {
        // Lava that rises and falls can be walked past after the coins are taken.
        if (!errand.coins.empty() && !level.movers()[mover].movesSideways())
            continue;
        if (!before.movers[mover].isGone() && threatensWalk(level, level.movers()[mover], from) &&
            sideOf(level, before, mover) == -errand.passingDirection &&
            (after.movers[mover].isGone() || sideOf(level, after, mover) == errand.passingDirection))
            errand.passed.push_back(mover);
    }
    return errand;
}

std::uint64_t Errand::key() const
{
    std::uint64_t key = usesSpring ? 1 : 0;
    for (const int number : {from.row, from.first, to.row, to.first, to.last})
        key = mixedKey(key, static_cast<std::uint64_t>(number));
    for (const std::size_t coin : coins)
        key = mixedKey(key, coin);
    return key;
}

} // namespace loopscope
