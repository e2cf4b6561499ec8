#include "core/game/state.h"

#include <algorithm>
#include <cmath>

namespace loopscope {
namespace {

/// Every top edge that the feet would pass counts, so no fall is fast enough to go through.
bool platformStops(const Level& level, const Player& player, double y)
{
    const double bottom = std::min<double>(y + player.size.y, level.height());
    const double firstRow =
        std::clamp<double>(std::ceil(player.position.y + player.size.y), 0, level.height());
    return firstRow < bottom &&
           level.touchedBy({{player.position.x, firstRow}, {player.size.x, std::ceil(bottom) - firstRow}})
               .has(Kind::Platform);
}

} // namespace

KindInfo platformKind()
{
    return {.keyword = "platform",
            .title = Phrase::trLater("Platform"),
            .letter = '-',
            .colour = 0xc08f5a,
            .stopsMove = platformStops,
            .picture = {{0x5c3f28, {{0.16, 0.2}, {0.12, 0.3}}, 0.05},
                        {0x5c3f28, {{0.72, 0.2}, {0.12, 0.3}}, 0.05},
                        {0x7d5836, {{0, 0}, {1, 0.32}}},
                        {0xc08f5a, {{0.02, 0}, {0.96, 0.25}}, 0.04},
                        {0xecc590, {{0, 0}, {1, 0.07}}},
                        {0x7d5836, {{0.18, 0.12}, {0.08, 0.08}}, 1},
                        {0x7d5836, {{0.74, 0.12}, {0.08, 0.08}}, 1}}};
}

} // namespace loopscope
