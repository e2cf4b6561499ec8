#include "core/solve/obstacle.h"

#include "core/game/step.h"
#include "core/solve/reach.h"
#include "core/solve/targets.h"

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
            if (next.y >= 0 && next.y < seen.height() && !seen.contains(next) && admits(next)) {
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
    // The flood is of the body's bottom left cell, a row lower, so that it has a row for the sky.
    const Cell body = bodyCells(level);
    Area feet(level.width(), level.height() + 1);
    Area room(level.width(), level.height());
    const auto fits = [&](Cell foot) {
        for (int index = 0; index < body.x * body.y; ++index) {
            if (!admits({foot.x + index % body.x, foot.y - 1 - index / body.x}))
                return false;
        }
        return true;
    };
    floodFrom({level.playerCell().x, level.playerCell().y + 1}, feet, counter, fits, [&](Cell foot) {
        room.add(Box{{1.0 * foot.x, 1.0 * foot.y - body.y}, {1.0 * body.x, 1.0 * body.y}});
        return false;
    });
    return room;
}

/// How far above its take-off the player can get without landing.
double highestRise(const Level& level)
{
    const Rules& rules = level.rules();
    return (std::pow(fastestRise(level), 2) + rules.mechanics.airJumps * std::pow(rules.jumpSpeed, 2)) /
           (2 * rules.gravity);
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
        return findRoom(level, counter).contains(coin) ? Obstacle::HighWall : Obstacle::Sealed;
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
    if (level.at(nearest->x, nearest->y) == Kind::Platform ||
        level.at(nearest->x, nearest->y + 1) == Kind::Platform)
        return Obstacle::UnderPlatform;
    return needsNoClimb ? Obstacle::ImpassableGap : Obstacle::HighWall;
}

/// Such steps skip cells, or leave the player hanging above the floor, which a level's shape does not show.
bool areStepsLong(const Level& level, double dt)
{
    const Rules& rules = level.rules();
    return rules.runSpeed * dt > std::max(level.playerSize().x, 0.8) ||
           fastestRise(level) * dt > std::max(level.playerSize().y, 1.5) || rules.gravity * dt * dt > 0.5;
}

double fallSpeedAt(const Level& level, Cell cell)
{
    return std::sqrt(2 * level.rules().gravity * (cell.y + 1));
}

/// Whether the player gets straight above the coin, and might drop past it within one step.
bool mayFallPast(const Level& level, double dt, Cell coin, const Area& reached)
{
    if ((fallSpeedAt(level, coin) + level.rules().gravity * dt) * dt < level.playerSize().y + coinSize.y)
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
Obstacle blameShapeOrSteps(const Level& level, double dt, std::size_t target, Cell cell, WorkCounter& counter)
{
    const Rules& rules = level.rules();
    const double shortStep = std::min({dt / 2, 0.125 / rules.runSpeed, 0.3 / fastestRise(level),
                                       std::sqrt(0.01 / rules.gravity), 1 / fallSpeedAt(level, cell)});
    WorkBudget budget(counter, 20'000'000);
    const auto smooth = findReach(level, shortStep, {}, budget);
    if (!smooth)
        return Obstacle::Unknown;
    return std::ranges::count(smooth->missed, target) > 0
               ? findObstacleInShape(level, cell, smooth->touched, counter)
               : Obstacle::LongSteps;
}

} // namespace

Area findRoom(const Level& level, WorkCounter& counter)
{
    return roomFor(level, counter, [&](Cell cell) { return isOpenCell(level, cell); });
}

std::vector<std::size_t> targetsOutside(const Level& level, const Area& room)
{
    std::vector<std::size_t> missed;
    for (std::size_t coin = 0; coin < level.coins().size(); ++coin) {
        if (!room.contains(level.coins()[coin].cell))
            missed.push_back(coin);
    }
    // The room has no cells above the grid, so a finish there is taken to be in it.
    if (hasFinish(level) && std::ranges::none_of(finishCells(level), [&](Cell cell) {
            return cell.y < 0 || room.contains(cell);
        }))
        missed.push_back(level.coins().size());
    return missed;
}

bool holdsPlayer(const Level& level, const Area& room, double dt)
{
    if (startsInWall(level) || !areKindsProvable(level))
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
    const double fastestFall =
        std::sqrt(2 * rules.gravity *
                  (rows + (rules.mechanics.openAbove ? highestRise(level) + level.playerSize().y : 0))) +
        2 * rules.gravity * dt;
    return rules.runSpeed * dt < level.playerSize().x + 0.9 &&
           std::max(fastestFall, fastestRise(level)) * dt < level.playerSize().y + 0.9;
}

bool startsStuck(const Level& level, double dt)
{
    if (!startsInWall(level) || !areKindsProvable(level))
        return false;
    const Box start = level.playerStart();
    // A blocked move leaves one of these speeds.
    const double sprung = level.touchedBy(start).has(Kind::Spring) ? -level.mechanics().springSpeed : 0;
    for (const double speed : {0.0, -level.rules().jumpSpeed, sprung}) {
        for (const Keys keys : {Keys{}, Keys{.left = true}, Keys{.right = true}}) {
            Player player{start.position, {0, speed}, start.size};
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
    const Box box = startBox(level.at(coin.x, coin.y), coin);
    const double left = box.position.x - level.playerCell().x;
    const double firstStop = std::ceil((left - level.playerSize().x + edge) / stride) * stride;
    return stride > level.playerSize().x && firstStop > left + box.size.x - edge;
}

Obstacle findObstacle(const Level& level, double dt, std::size_t target, Cell cell, const Area& reached,
                      WorkCounter& counter)
{
    const Obstacle shape = findObstacleInShape(level, cell, reached, counter);
    if (shape == Obstacle::Sealed || !(areStepsLong(level, dt) || mayFallPast(level, dt, cell, reached)) ||
        (shape == Obstacle::NarrowGap && holdsPlayer(level, findRoom(level, counter), dt)))
        return shape;
    if (isAboveAllOf(reached, cell))
        return Obstacle::TooHigh;
    return liesBetweenStrides(level, dt, cell) ? Obstacle::BetweenStrides
                                               : blameShapeOrSteps(level, dt, target, cell, counter);
}

} // namespace loopscope
