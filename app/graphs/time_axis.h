#pragma once

#include <loopscope/time.h>

#include <QRect>
#include <QString>
#include <QtMath>

#include <cstdint>

namespace loopscope {

struct TimeRange {
    Nanoseconds from{};
    Nanoseconds to{};

    Nanoseconds span() const { return to - from; }
    bool contains(Nanoseconds time) const { return time >= from && time <= to; }
    TimeRange shifted(Nanoseconds by) const { return {from + by, to + by}; }
    TimeRange ordered() const { return from <= to ? *this : TimeRange{to, from}; }
    bool operator==(const TimeRange&) const = default;
};

/// Time cut into columns of one device pixel. They are counted from time 0, so a column holds the same
/// frames wherever the view has scrolled to, and can be drawn once.
struct TimeAxis {
    Nanoseconds perColumn{1};
    std::int64_t firstColumn = 0;
    int columns = 0;
    Nanoseconds tick{1}; ///< between grid lines

    /// The axis that shows all of `range`, with grid lines at least `tickColumns` apart.
    static TimeAxis over(TimeRange range, int columns, int tickColumns);

    std::int64_t endColumn() const { return firstColumn + columns; }
    TimeRange range() const { return {perColumn * firstColumn, perColumn * endColumn()}; }
    /// In columns from the left edge, and not far past either edge.
    int offsetOf(Nanoseconds time) const;
    Nanoseconds timeAt(double offset) const;
};

/// A moment, as "12.5 s" or "1:02:03.5", with the decimals that `precision` needs.
QString formatMoment(Nanoseconds time, Nanoseconds precision);
/// A length of time, in the unit that suits it.
QString formatSpan(Nanoseconds span);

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
