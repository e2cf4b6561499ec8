#include "app/graphs/time_axis.h"

#include "core/time/units.h"

#include <QCoreApplication>

#include <algorithm>

namespace loopscope {
namespace {

struct TimeText {
    Q_DECLARE_TR_FUNCTIONS(TimeAxis)
};

Nanoseconds roundTickAbove(Nanoseconds least)
{
    using namespace std::chrono_literals;
    const auto decimal = [least](Nanoseconds unit) {
        for (;; unit *= 10) {
            for (const int factor : {1, 2, 5}) {
                if (unit * factor >= least)
                    return unit * factor;
            }
        }
    };
    if (least <= 10s)
        return decimal(1ns);
    for (const int seconds : {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}) {
        if (std::chrono::seconds(seconds) >= least)
            return std::chrono::seconds(seconds);
    }
    return decimal(24h);
}

} // namespace

TimeAxis TimeAxis::over(TimeRange range, int columns, int tickColumns)
{
    TimeAxis axis;
    axis.columns = std::max(columns, 3);
    // Two columns are spare, since neither end of the range falls on a column's edge.
    axis.perColumn = range.span() / (axis.columns - 2) + Nanoseconds(1);
    axis.firstColumn = range.from / axis.perColumn;
    axis.tick = roundTickAbove(axis.perColumn * std::clamp(tickColumns, 1, axis.columns));
    return axis;
}

int TimeAxis::offsetOf(Nanoseconds time) const
{
    constexpr std::int64_t outside = 4096;
    return static_cast<int>(std::clamp(time / perColumn - firstColumn, -outside, columns + outside));
}

Nanoseconds TimeAxis::timeAt(double offset) const
{
    offset = std::clamp<double>(offset, 0, columns);
    return range().from + Nanoseconds(roundToWhole(offset * static_cast<double>(perColumn.count())));
}

QString formatMoment(Nanoseconds time, Nanoseconds precision)
{
    constexpr std::int64_t second = 1'000'000'000;
    int decimals = 0;
    std::int64_t unit = second;
    for (; unit > precision.count() && unit > 1; unit /= 10)
        ++decimals;
    const std::int64_t rounded = (time.count() + unit / 2) / unit * unit;
    const qint64 whole = rounded / second;
    const auto padded = [](qint64 number, int digits) {
        return QString::number(number).rightJustified(digits, '0');
    };
    const QString fraction = decimals > 0 ? '.' + padded(rounded % second / unit, decimals) : QString();
    if (whole < 60 && precision.count() < 15 * second)
        return TimeText::tr("%1 s").arg(QString::number(whole) + fraction);
    const QString minutes = whole < 3600 ? QString::number(whole / 60)
                                         : QString::number(whole / 3600) + ':' + padded(whole / 60 % 60, 2);
    return minutes + ':' + padded(whole % 60, 2) + fraction;
}

QString formatSpan(Nanoseconds span)
{
    const double seconds = toSeconds(span);
    if (seconds < 0.9995)
        return TimeText::tr("%1 ms").arg(QString::number(seconds * 1000, 'g', 3));
    if (seconds < 120)
        return TimeText::tr("%1 s").arg(QString::number(seconds, 'g', 3));
    if (seconds < 7200)
        return TimeText::tr("%1 min").arg(QString::number(seconds / 60, 'g', 3));
    return TimeText::tr("%1 h").arg(QString::number(seconds / 3600, 'f', 1));
}

} // namespace loopscope
