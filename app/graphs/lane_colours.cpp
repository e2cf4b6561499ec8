#include "app/graphs/lane_colours.h"

#include <QPalette>

#include <array>

namespace loopscope {

bool isDarkPalette(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QColor laneColour(int lane, const QPalette& palette)
{
    // The first three are after Okabe and Ito's palette. The rest differ from them in lightness as well as
    // hue, and all have a contrast of at least 3 to 1 with their background.
    constexpr std::array<QRgb, 6> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xa02c6e, 0x5c4400, 0x2a1a80};
    constexpr std::array<QRgb, 6> onDark{0x56b4e9, 0xf08a24, 0x3fd6a0, 0xd0609a, 0xf5ec5a, 0xf4f4ff};
    return {(isDarkPalette(palette) ? onDark : onLight)[static_cast<unsigned>(lane) % onLight.size()]};
}

} // namespace loopscope
