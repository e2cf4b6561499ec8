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
/// Whether a heading such as "FPS" or "avg_frame_rate" names a rate, and not a time.
bool isRateHeading(const QString& heading);

QString timeUnitSymbol(TimeUnit unit);

constexpr double nanosecondsIn(TimeUnit unit)
{
    return std::array{1e9, 1e6, 1e3, 1.0}[static_cast<std::size_t>(unit)];
}

} // namespace loopscope
