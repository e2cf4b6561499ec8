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
    // The hues of Okabe and Ito's palette, shaded to a contrast of at least 3 to 1 with each background.
    constexpr std::array<QRgb, 6> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xb8569a, 0x8a6d00, 0x3b3b58};
    constexpr std::array<QRgb, 6> onDark{0x56b4e9, 0xf59a23, 0x1fbf92, 0xe08cbd, 0xf0e442, 0xe4e4f2};
    return {(isDarkPalette(palette) ? onDark : onLight)[static_cast<unsigned>(lane) % onLight.size()]};
}

} // namespace loopscope
