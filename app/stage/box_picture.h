#pragma once

#include <QColor>
#include <QRect>

class QPainter;

namespace loopscope {

class Lane;

/// Where the things of one lane's row go, in device pixels.
struct BoxRow {
    BoxRow(const QRect& whole, int labelHeight);

    QRect area;
    QRect track;
    QRect strobe;
};

/// The moving box on its track, and under it a magnified mark for each recent frame: even marks are smooth
/// motion. `strobeSpan` is how many of the box's pixels the strobe covers.
void drawBoxRow(QPainter& painter, const BoxRow& row, const Lane& lane, const QColor& colour,
                double strobeSpan);

} // namespace loopscope
