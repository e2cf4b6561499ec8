#pragma once

#include <QPalette>

namespace loopscope {

inline bool isDarkPalette(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

} // namespace loopscope
