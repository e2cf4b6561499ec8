#pragma once

#include <random>

namespace loopscope {

/// From 0 up to 1. Made from the raw output, because the standard's distributions differ between libraries.
inline double uniform(std::mt19937_64& random)
{
    return static_cast<double>(random() >> 11) * 0x1p-53;
}

} // namespace loopscope
