#pragma once

#include "editor/document/legend.h"

namespace loopscope {

/// The cell nearest to `cell` where the player can start without touching a wall, lava or a monster. Of two
/// that are as near, the higher.
std::optional<QPoint> nearestRoomForPlayer(const Plan& plan, const Legend& legend, QPoint cell);

} // namespace loopscope
