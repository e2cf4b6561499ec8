#pragma once

#include "core/game/rules.h"

#include <QPolygonF>

class QPainter;

// What the canvas can show of play. Painters and points are in cells.
namespace loopscope {

class Workbench;

/// Where the player's centre goes in a jump from `cell` at 60 steps a second: to the left, straight up and
/// to the right.
std::vector<QPolygonF> jumpArcs(const Workbench& bench, QPoint cell);

void paintJumpArcs(QPainter& painter, const std::vector<QPolygonF>& arcs);
void paintTrail(QPainter& painter, const QPolygonF& trail);

} // namespace loopscope
