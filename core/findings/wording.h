#pragma once

#include "core/text/text.h"

#include <cmath>
#include <cstdint>

// Quantities as findings spell them.
namespace loopscope::wording {

/// About three significant digits.
inline std::string number(double value)
{
    const double size = std::abs(value);
    return formatRounded(value, size >= 100 ? 0 : size >= 10 ? 1 : 2);
}

inline std::string duration(double seconds)
{
    return std::abs(seconds) >= 0.9995 ? number(seconds) + " s" : number(seconds * 1000) + " ms";
}

inline std::string rate(double hz)
{
    return formatRounded(hz, 2) + " Hz";
}

inline std::string percent(double fraction)
{
    return number(fraction * 100) + "%";
}

inline std::string count(std::int64_t amount, const std::string& noun)
{
    return std::to_string(amount) + " " + noun + (amount == 1 ? "" : "s");
}

} // namespace loopscope::wording
