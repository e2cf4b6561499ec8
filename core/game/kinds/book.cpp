#include "core/game/kind.h"

namespace loopscope {

std::vector<KindInfo> bookKinds()
{
    constexpr Box wholeCell{{}, {1, 1}};
    constexpr std::uint32_t flame = 0xff9a3d;
    constexpr auto two = [](const Rules&) { return 2.0; };
    constexpr auto three = [](const Rules&) { return 3.0; };
    constexpr auto four = [](const Rules&) { return 4.0; };
    return {
        {"empty", Phrase::trLater("Empty"), '.', 0x182040},
        {"wall", Phrase::trLater("Wall"), '#', 0x6f7ca3},
        {"lava", Phrase::trLater("Lava"), '+', 0xf4602a},
        {"player", Phrase::trLater("Player"), '@', 0x56b4e9, Box{{0, -0.5}, Mechanics().playerSize}},
        {"coin", Phrase::trLater("Coin"), 'o', 0xffd447, Box{{0.2, 0.1}, coinSize}},
        {"sideways-lava",
         Phrase::trLater("Sideways lava"),
         '=',
         flame,
         wholeCell,
         {.startVelocity = two, .isSideways = true}},
        {"vertical-lava", Phrase::trLater("Vertical lava"), '|', flame, wholeCell, {.startVelocity = two}},
        {"dripping-lava",
         Phrase::trLater("Dripping lava"),
         'v',
         flame,
         wholeCell,
         {.startVelocity = three, .whenBlocked = Motion::Restarts}},
        {"monster",
         Phrase::trLater("Monster"),
         'M',
         0xa96be0,
         Box{{0, -1}, {1.2, 2}},
         {.startVelocity = four,
          .isSideways = true,
          .whenBlocked = Motion::Waits,
          .chasesPlayer = true,
          .canBeStomped = true}},
    };
}

} // namespace loopscope
