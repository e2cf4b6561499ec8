#pragma once

#include <loopscope/time.h>

#include <cstdint>

namespace loopscope {

/// Rounds halves away from zero, as std::llround does, but can be used in a constant expression.
constexpr std::int64_t roundToWhole(double value)
{
    const auto whole = static_cast<std::int64_t>(value);
    const double rest = value - static_cast<double>(whole);
    return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
}

constexpr double toSeconds(Nanoseconds time)
{
    return static_cast<double>(time.count()) / 1e9;
}

constexpr double toMs(Nanoseconds time)
{
    return static_cast<double>(time.count()) / 1e6;
}

constexpr Nanoseconds fromSeconds(double seconds)
{
    return Nanoseconds(roundToWhole(seconds * 1e9));
}

constexpr Nanoseconds fromMs(double ms)
{
    return Nanoseconds(roundToWhole(ms * 1e6));
}

} // namespace loopscope
