#pragma once

#include "core/game/level.h"

namespace loopscope {

/// Level::touchedBy for a box of the player's size, with no loops: a step asks up to three times.
inline Kinds touchedByPlayer(const Level& level, double x, double y)
{
    Vec position{x, y}; // not const, since GCC then keeps it out of registers
    static_assert(playerSize.x <= 1 && playerSize.y > 1 && playerSize.y <= 2,
                  "two columns, two or three rows");
    Vec end = position + playerSize;
    const std::ptrdiff_t width = level.width();
    if (position.x < 0 || position.y < 0 || end.x > level.width() || end.y > level.height())
        return level.touchedBy({position, playerSize});
    const auto lastBefore = [](double edge) {
        const int cell = static_cast<int>(edge);
        return cell == edge ? cell - 1 : cell;
    };
    const int left = static_cast<int>(position.x);
    const int right = lastBefore(end.x);
    Kinds kinds;
    const auto addRow = [&](int index) {
        const Kind* row = level.cells().data() + index * width;
        kinds.add(row[left]);
        kinds.add(row[right]);
    };
    addRow(static_cast<int>(position.y));
    addRow(static_cast<int>(position.y) + 1);
    addRow(lastBefore(end.y));
    return kinds;
}

} // namespace loopscope
