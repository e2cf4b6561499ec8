#include "core/game/state.h"

namespace loopscope {

KindInfo springKind()
{
    return {.keyword = "spring",
            .title = Phrase::trLater("Spring"),
            .letter = 's',
            .colour = 0x5fe0a0,
            .whenTouched = [](const Level& level,
                              Player& player) { player.velocity.y = -level.mechanics().springSpeed; },
            .picture = {{0x66739a, {{0.34, 0.3}, {0.32, 0.6}}},
                        {0xc9d4ee, {{0.22, 0.41}, {0.56, 0.1}}, 0.05},
                        {0xaebbdc, {{0.22, 0.57}, {0.56, 0.1}}, 0.05},
                        {0x96a4c8, {{0.22, 0.73}, {0.56, 0.1}}, 0.05},
                        {0x48527a, {{0.1, 0.87}, {0.8, 0.13}}, 0.05},
                        {0x2f9e6c, {{0.04, 0.12}, {0.92, 0.24}}, 0.11},
                        {0x5fe0a0, {{0.04, 0.1}, {0.92, 0.18}}, 0.09},
                        {0xd4ffe8, {{0.18, 0.14}, {0.3, 0.05}}, 0.02}}};
}

} // namespace loopscope
