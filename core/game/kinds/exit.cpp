#include "core/game/kind.h"

namespace loopscope {

/// What touching it does is up to the Goal.
KindInfo exitKind()
{
    return {.keyword = "exit",
            .title = Phrase::trLater("Exit"),
            .letter = 'E',
            .colour = 0x8ff0e8,
            .picture = {{.colour = 0x8ff0e8, .box = {{}, {1, 1}}, .isGlow = true},
                        {0xaab6d8, {{0.1, 0.02}, {0.8, 0.8}}, 1},
                        {0xaab6d8, {{0.1, 0.42}, {0.8, 0.58}}},
                        {0x2aa6a8, {{0.2, 0.12}, {0.6, 0.6}}, 1},
                        {0x2aa6a8, {{0.2, 0.42}, {0.6, 0.58}}},
                        {0x8ff0e8, {{0.28, 0.22}, {0.44, 0.76}}, 0.22},
                        {0xf0fffd, {{0.39, 0.38}, {0.22, 0.6}}, 0.11},
                        {0x7d8ab2, {{0.04, 0.92}, {0.92, 0.08}}, 0.02}}};
}

} // namespace loopscope
