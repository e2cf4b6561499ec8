#include "core/solve/enclosure.h"

#include "core/game/step.h"
#include "core/solve/terrain.h"

#include <array>
#include <cmath>
#include <deque>

namespace loopscope {
namespace {

/// Visits, nearest first, the cells that `admits` joins to `start`, until `isGoal`. Returns that cell.
template <typename Admits, typename IsGoal>
std::optional<Cell> floodFrom(Cell start, Area& seen, Effort& effort, Admits admits, IsGoal isGoal)
{
    std::deque<Cell> queue{start};
    seen.add(start);
    for (; !queue.empty() && effort.spend(3); queue.pop_front()) {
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
Area roomFor(const Level& level, Effort& effort, Admits admits)
{
    Area feet(level.width(), level.height());
    Area room = feet;
    floodFrom(
        level.playerCell(), feet, effort,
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

} // namespace

Area findRoom(const Level& level, Effort& effort)
{
    return roomFor(level, effort, [&](Cell cell) { return isOpenCell(level, cell); });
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

Obstacle findObstacleInShape(const Level& level, Cell coin, const Area& reached, Effort& effort)
{
    const auto isOpen = [&](Cell cell) { return isOpenCell(level, cell); };
    const auto isSafe = [&](Cell cell) { return isSafeCell(level, cell); };
    const auto nearestReached = [&](const auto& admits) {
        Area seen(level.width(), level.height());
        return floodFrom(coin, seen, effort, admits, [&](Cell cell) { return reached.contains(cell); });
    };

    if (!nearestReached(isOpen))
        return Obstacle::Sealed;
    if (!findRoom(level, effort).contains(coin))
        return Obstacle::NarrowGap;
    const Area safeRoom = roomFor(level, effort, isSafe);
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
        floodFrom(*nearest, seen, effort, isDownhill, [&](Cell cell) { return cell == coin; }).has_value();
    if (*nearest == coin || nearest->y > coin.y)
        return Obstacle::TooHigh;
    return needsNoClimb ? Obstacle::ImpassableGap : Obstacle::HighWall;
}

} // namespace loopscope
