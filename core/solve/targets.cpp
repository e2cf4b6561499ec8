#include "core/solve/targets.h"

#include <cmath>

namespace loopscope {

std::vector<Cell> finishCells(const Level& level)
{
    std::vector<Cell> cells;
    const bool isEdge = level.mechanics().goal == Goal::RightEdge;
    for (int y = -1; y < level.height() && hasFinish(level); ++y) {
        for (int x = isEdge ? level.width() - 1 : 0; x < level.width(); ++x) {
            if (isFinish(level, {x, y}) && level.at(x, y) != Kind::Wall)
                cells.push_back({x, y});
        }
    }
    return cells;
}

Level withoutIdleCoins(const Level& level)
{
    std::vector<Kind> cells(level.cells().begin(), level.cells().end());
    if (!needsCoins(level.mechanics().goal))
        std::ranges::replace(cells, Kind::Coin, Kind::Empty);
    return {level.width(), level.height(), std::move(cells), level.rules(), level.seed()};
}

Cell bodyCells(const Level& level)
{
    // Less a hair, because the far edge of a box that is barely over a whole size may round down to it.
    const auto cells = [](double side) { return static_cast<int>(std::ceil(side - 1e-9)); };
    return {cells(level.playerSize().x), cells(level.playerSize().y)};
}

double fastestRise(const Level& level)
{
    return std::max(level.rules().jumpSpeed, level.has(Kind::Spring) ? level.mechanics().springSpeed : 0);
}

} // namespace loopscope
