#include "app/graphs/lane_colours.h"

#include "editor/art/palette.h"

#include <QPalette>

#include <array>

namespace loopscope {

QColor laneColour(int lane, const QPalette& palette)
{
    // A lane has one hue on both backgrounds, with a contrast of at least 3 to 1. That rules out yellow,
    // which on white must be brown. The first three are after Okabe and Ito's palette.
    constexpr std::array<QRgb, 6> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xa02c6e, 0x7a3fe0, 0x62a012};
    constexpr std::array<QRgb, 6> onDark{0x56b4e9, 0xf08a24, 0x3fd6a0, 0xd0609a, 0x9b69ff, 0x8cdc28};
    return {(isDarkPalette(palette) ? onDark : onLight)[static_cast<unsigned>(lane) % onLight.size()]};
}

} // namespace loopscope
