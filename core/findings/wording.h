#pragma once

#include "core/text/phrase.h"
#include "core/text/text.h"

#include <cmath>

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
    return std::abs(seconds) >= 0.9995 ? Phrase::tr("%1 s", number(seconds))
                                       : Phrase::tr("%1 ms", number(seconds * 1000));
}

/// One of a lane's totals, to the digit that a table shows.
inline std::string total(double seconds)
{
    return Phrase::tr("%1 ms", formatRounded(seconds * 1000, 3));
}

inline std::string rate(double hz, int decimals = 2)
{
    return Phrase::tr("%1 Hz", formatRounded(hz, decimals));
}

inline std::string percent(double fraction)
{
    return Phrase::tr("%1%", number(fraction * 100));
}

/// Whole sentences, one after another. Empty ones are left out.
inline std::string sentences(std::vector<std::string> parts)
{
    std::erase(parts, "");
    return joined(parts, " ");
}

} // namespace loopscope::wording
