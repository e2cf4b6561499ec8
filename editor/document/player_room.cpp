#include "editor/document/player_room.h"

#include <limits>

namespace loopscope {

std::optional<QPoint> nearestRoomForPlayer(const Plan& plan, const Legend& legend, QPoint cell)
{
    const auto isFree = [&](int x, int y) {
        const Kind kind = legend.playsAs(plan.at({x, y}));
        return kind == Kind::Empty || kind == Kind::Player || kind == Kind::Coin;
    };
    std::optional<QPoint> nearest;
    qint64 least = std::numeric_limits<qint64>::max();
    // The player's head is in the cell above, and above the first row is wall.
    for (int y = 1; y < plan.height(); ++y) {
        const qint64 down = y - cell.y();
        for (int x = 0; x < plan.width() && down * down < least; ++x) {
            const qint64 across = x - cell.x();
            if (const qint64 distance = down * down + across * across;
                distance < least && isFree(x, y) && isFree(x, y - 1)) {
                least = distance;
                nearest = QPoint(x, y);
            }
        }
    }
    return nearest;
}

} // namespace loopscope
