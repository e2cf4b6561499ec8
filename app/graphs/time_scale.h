#pragma once

#include "app/graphs/time_axis.h"

#include <QRect>
#include <QtMath>

namespace loopscope {

/// A time axis in its place on the screen, in logical pixels.
struct TimeScale {
    TimeAxis axis;
    int left = 0;
    double pixelRatio = 1;

    int xOf(Nanoseconds time) const { return left + qFloor(axis.offsetOf(time) / pixelRatio); }
    Nanoseconds timeAt(double x) const { return axis.timeAt((x - left) * pixelRatio); }

    /// The part of `within` that a range of time takes up.
    QRect bandOf(TimeRange range, const QRect& within) const
    {
        return QRect(QPoint(xOf(range.from), within.top()), QPoint(xOf(range.to), within.bottom())) & within;
    }
};

} // namespace loopscope
