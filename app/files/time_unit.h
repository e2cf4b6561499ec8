#pragma once

#include <QString>

#include <array>
#include <optional>
#include <string_view>

namespace loopscope {

enum class TimeUnit { Second, Millisecond, Microsecond, Nanosecond };

/// From "s", "ms", "us", "ns" or the word in full.
std::optional<TimeUnit> timeUnitNamed(std::string_view name);
/// The unit that a heading such as "dt (s)" or "frame_us" names.
std::optional<TimeUnit> timeUnitInHeading(const QString& heading);
QString timeUnitSymbol(TimeUnit unit);

constexpr double nanosecondsIn(TimeUnit unit)
{
    return std::array{1e9, 1e6, 1e3, 1.0}[static_cast<std::size_t>(unit)];
}

} // namespace loopscope
