#pragma once

#include "core/game/level.h"

namespace loopscope {

inline bool isOpenCell(const Level& level, Cell cell)
{
    return level.at(cell.x, cell.y) != Kind::Wall;
}

/// Neither wall nor still lava.
inline bool isSafeCell(const Level& level, Cell cell)
{
    const Kind kind = level.at(cell.x, cell.y);
    return kind != Kind::Wall && kind != Kind::Lava;
}

inline bool startsInWall(const Level& level)
{
    return level.touchedBy(startBox(Kind::Player, level.playerCell())).has(Kind::Wall);
}

} // namespace loopscope
