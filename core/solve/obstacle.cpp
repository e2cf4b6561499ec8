#include "core/solve/obstacle.h"

#include "core/game/step.h"
#include "core/solve/reach.h"

#include <array>
#include <cmath>
#include <deque>

namespace loopscope {
namespace {

/// Visits, nearest first, the cells that `admits` joins to `start`, until `isGoal`. Returns that cell.
template <typename Admits, typename IsGoal>
std::optional<Cell> floodFrom(Cell start, Area& seen, WorkCounter& counter, Admits admits, IsGoal isGoal)
{
    std::deque<Cell> queue{start};
    seen.add(start);
    for (; !queue.empty() && counter.spend(3); queue.pop_front()) {
        const Cell cell = queue.front();
        if (isGoal(cell))
            return cell;
        for (const Cell next : std::array<Cell, 4>{
                 {{cell.x, cell.y + 1}, {cell.x - 1, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y - 1}}}) {
            if (next.y < seen.height() && !seen.contains(next) && admits(next)) {
                seen.add(next);
                queue.push_back(next);
            }
        }
    }
    return std::nullopt;
}

template <typename Admits>
Area roomFor(const Level& level, WorkCounter& counter, Admits admits)
{
    Area feet(level.width(), level.height());
    Area room = feet;
    floodFrom(
        level.playerCell(), feet, counter,
        [&](Cell cell) { return admits(cell) && admits({cell.x, cell.y - 1}); },
        [&](Cell cell) {
            room.add(cell);
            room.add(Cell{cell.x, cell.y - 1});
            return false;
        });
    return room;
}

bool isAboveLava(const Level& level, Cell cell)
{
    while (isSafeCell(level, cell))
        ++cell.y;
    return level.at(cell.x, cell.y) == Kind::Lava;
}

/// Why a coin that is known to lie out of reach does so, for a player who moves in short steps. `reached` is
/// where the player can get.
Obstacle findObstacleInShape(const Level& level, Cell coin, const Area& reached, WorkCounter& counter)
{
    const auto isOpen = [&](Cell cell) { return isOpenCell(level, cell); };
    const auto isSafe = [&](Cell cell) { return isSafeCell(level, cell); };
    const auto nearestReached = [&](const auto& admits) {
        Area seen(level.width(), level.height());
        return floodFrom(coin, seen, counter, admits, [&](Cell cell) { return reached.contains(cell); });
    };

    if (!nearestReached(isOpen))
        return Obstacle::Sealed;
    if (!findRoom(level, counter).contains(coin))
        return Obstacle::NarrowGap;
    const Area safeRoom = roomFor(level, counter, isSafe);
    const auto nearest = nearestReached([&](Cell cell) { return safeRoom.contains(cell); });
    if (!safeRoom.contains(coin) || !nearest)
        return Obstacle::Lava;
    if (isAboveLava(level, *nearest) && (nearest->x != coin.x || nearest->y < coin.y))
        return Obstacle::FarOverLava;

    // The nearest cell may be one that only the player's head gets to.
    const auto isDownhill = [&](Cell cell) {
        return safeRoom.contains(cell) && cell.y >= nearest->y + (cell.x == nearest->x ? 0 : 2);
    };
    Area seen(level.width(), level.height());
    const bool needsNoClimb =
        floodFrom(*nearest, seen, counter, isDownhill, [&](Cell cell) { return cell == coin; }).has_value();
    if (*nearest == coin || nearest->y > coin.y)
        return Obstacle::TooHigh;
    return needsNoClimb ? Obstacle::ImpassableGap : Obstacle::HighWall;
}

/// Such steps skip cells, or leave the player hanging above the floor, which a level's shape does not show.
bool areStepsLong(const Rules& rules, double dt)
{
    return rules.runSpeed * dt > playerSize.x || rules.jumpSpeed * dt > playerSize.y ||
           rules.gravity * dt * dt > 0.5;
}

double fallSpeedAt(const Level& level, Cell cell)
{
    return std::sqrt(2 * level.rules().gravity * (cell.y + 1));
}

/// Whether the player gets straight above the coin, and might drop past it within one step.
bool mayFallPast(const Level& level, double dt, Cell coin, const Area& reached)
{
    if ((fallSpeedAt(level, coin) + level.rules().gravity * dt) * dt < playerSize.y + coinSize.y)
        return false;
    for (Cell cell{coin.x, coin.y - 1}; cell.y >= 0 && isSafeCell(level, cell); --cell.y) {
        if (reached.contains(cell))
            return true;
    }
    return false;
}

bool isAboveAllOf(const Area& reached, Cell coin)
{
    for (int y = 0; y <= coin.y; ++y) {
        for (int x = 0; x < reached.width(); ++x) {
            if (reached.contains({x, y}))
                return false;
        }
    }
    return true;
}

/// Sweeps again in steps so short that motion is smooth. If the coin is still missed, the shape is to blame.
Obstacle blameShapeOrSteps(const Level& level, double dt, std::size_t coin, WorkCounter& counter)
{
    const Rules& rules = level.rules();
    const Cell cell = level.coins()[coin].cell;
    const double shortStep = std::min({dt / 2, 0.125 / rules.runSpeed, 0.3 / rules.jumpSpeed,
                                       std::sqrt(0.01 / rules.gravity), 1 / fallSpeedAt(level, cell)});
    WorkBudget budget(counter, 20'000'000);
    const auto smooth = findReach(level, shortStep, {}, budget);
    if (!smooth)
        return Obstacle::Unknown;
    return std::ranges::count(smooth->missed, coin) > 0
               ? findObstacleInShape(level, cell, smooth->touched, counter)
               : Obstacle::LongSteps;
}

} // namespace

Area findRoom(const Level& level, WorkCounter& counter)
{
    return roomFor(level, counter, [&](Cell cell) { return isOpenCell(level, cell); });
}

bool holdsPlayer(const Level& level, const Area& room, double dt)
{
    if (startsInWall(level))
        return false;
    int rows = 0;
    for (int y = 0; y < room.height(); ++y) {
        int x = 0;
        while (x < room.width() && !room.contains({x, y}))
            ++x;
        rows += x < room.width() ? 1 : 0;
    }
    // To skip a wall, a move must be a cell longer than the player.
    const Rules& rules = level.rules();
    const double fastestFall = std::sqrt(2 * rules.gravity * rows) + 2 * rules.gravity * dt;
    return rules.runSpeed * dt < playerSize.x + 0.9 &&
           std::max(fastestFall, rules.jumpSpeed) * dt < playerSize.y + 0.9;
}

bool startsStuck(const Level& level, double dt)
{
    if (!startsInWall(level))
        return false;
    const Box start = startBox(Kind::Player, level.playerCell());
    // A blocked move leaves one of these two speeds.
    for (const double speed : {0.0, -level.rules().jumpSpeed}) {
        for (const Keys keys : {Keys{}, Keys{.left = true}, Keys{.right = true}}) {
            Player player{start.position, {0, speed}};
            movePlayer(level, player, dt, keys);
            if (player.position != start.position)
                return false;
        }
    }
    return true;
}

bool liesBetweenStrides(const Level& level, double dt, Cell coin)
{
    constexpr double edge = 1e-6;
    const double stride = level.rules().runSpeed * dt;
    const double left = startBox(Kind::Coin, coin).position.x - level.playerCell().x;
    const double firstStop = std::ceil((left - playerSize.x + edge) / stride) * stride;
    return stride > playerSize.x && firstStop > left + coinSize.x - edge;
}

Obstacle findObstacle(const Level& level, double dt, std::size_t coin, const Area& reached,
                      WorkCounter& counter)
{
    const Cell cell = level.coins()[coin].cell;
    const Obstacle shape = findObstacleInShape(level, cell, reached, counter);
    if (shape == Obstacle::Sealed ||
        !(areStepsLong(level.rules(), dt) || mayFallPast(level, dt, cell, reached)) ||
        (shape == Obstacle::NarrowGap && holdsPlayer(level, findRoom(level, counter), dt)))
        return shape;
    if (isAboveAllOf(reached, cell))
        return Obstacle::TooHigh;
    return liesBetweenStrides(level, dt, cell) ? Obstacle::BetweenStrides
                                               : blameShapeOrSteps(level, dt, coin, counter);
}

} // namespace loopscope
