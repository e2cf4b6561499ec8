#pragma once

#include <QString>

#include <cmath>
#include <vector>

namespace loopscope {

enum class AxisMode { Automatic, Fixed, Logarithmic };

/// A graph's y axis. A logarithmic one turns linear near zero, so that it can show 0 and negative values.
struct ValueAxis {
    double low = 0;
    double high = 1;
    bool isLogarithmic = false;

    /// Where a value lies on a scale on which equal steps are equal heights.
    double warped(double value) const
    {
        return isLogarithmic ? std::copysign(std::log1p(std::abs(value) / knee()), value) : value;
    }

    /// 0 at the bottom and 1 at the top.
    double fractionOf(double value) const
    {
        return (warped(value) - warped(low)) / (warped(high) - warped(low));
    }

    /// Round values, at least `gap` of the height apart and no finer than `finest`.
    std::vector<double> ticks(double gap, double finest = 0) const;

    bool operator==(const ValueAxis&) const = default;

private:
    double knee() const { return std::fmin(1, std::fmax(std::abs(low), std::abs(high)) / 50); }
};

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, which must be positive.
double roundStepAbove(double value);
/// The same with finer choices, for the end of an axis.
double roundLimitAbove(double value);

/// A tick's label, short even for large values.
QString formatTick(double value);
/// A measured value, to about four digits.
QString formatReading(double value);

} // namespace loopscope
