#pragma once

#include <QColor>
#include <QRect>

#include <vector>

class QPainter;

namespace loopscope {

class Scene;
class World;

/// Where the things of one lane's row go, in device pixels.
struct BoxRow {
    BoxRow(const QRect& whole, int labelHeight);

    QRect area;
    bool isLow; ///< too low for labels above the track, so they stand beside it
    QRect track;
    QRect strobe;
};

/// In the box's pixels. Boxes that keep together go round a short track. Once they have parted it is long
/// enough for all, or the one in front could seem to be behind.
double boxTrackLength(const World& world, const std::vector<int>& lanes);

/// The moving box on its track, and under it a magnified mark for each recent frame: even marks are smooth
/// motion. `strobeSpan` is how many of the box's pixels the strobe covers.
void drawBoxRow(QPainter& painter, const BoxRow& row, const Scene& scene, const QColor& colour,
                double trackLength, double strobeSpan);

} // namespace loopscope
