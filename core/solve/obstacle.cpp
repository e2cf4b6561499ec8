#include "core/solve/obstacle.h"

#include "core/solve/enclosure.h"
#include "core/solve/reach.h"
#include "core/solve/terrain.h"

#include <cmath>

namespace loopscope {
namespace {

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
Obstacle blameShapeOrSteps(const Level& level, double dt, std::size_t coin, Effort& effort)
{
    const Rules& rules = level.rules();
    const Cell cell = level.coins()[coin].cell;
    const double shortStep = std::min({dt / 2, 0.125 / rules.runSpeed, 0.3 / rules.jumpSpeed,
                                       std::sqrt(0.01 / rules.gravity), 1 / fallSpeedAt(level, cell)});
    Ration ration(effort, 20'000'000);
    const auto smooth = findReach(level, shortStep, {}, ration);
    if (!smooth)
        return Obstacle::Unknown;
    return std::ranges::count(smooth->missed, coin) > 0
               ? findObstacleInShape(level, cell, smooth->touched, effort)
               : Obstacle::LongSteps;
}

} // namespace

bool liesBetweenStrides(const Level& level, double dt, Cell coin)
{
    constexpr double edge = 1e-6;
    const double stride = level.rules().runSpeed * dt;
    const double left = startBox(Kind::Coin, coin).position.x - level.playerCell().x;
    const double firstStop = std::ceil((left - playerSize.x + edge) / stride) * stride;
    return stride > playerSize.x && firstStop > left + coinSize.x - edge;
}

Obstacle findObstacle(const Level& level, double dt, std::size_t coin, const Area& reached, Effort& effort)
{
    const Cell cell = level.coins()[coin].cell;
    const Obstacle shape = findObstacleInShape(level, cell, reached, effort);
    if (shape == Obstacle::Sealed ||
        !(areStepsLong(level.rules(), dt) || mayFallPast(level, dt, cell, reached)) ||
        (shape == Obstacle::NarrowGap && holdsPlayer(level, findRoom(level, effort), dt)))
        return shape;
    if (isAboveAllOf(reached, cell))
        return Obstacle::TooHigh;
    return liesBetweenStrides(level, dt, cell) ? Obstacle::BetweenStrides
                                               : blameShapeOrSteps(level, dt, coin, effort);
}

} // namespace loopscope
