#include "core/game/kind.h"

namespace loopscope {

/// Something that the real game has and ours has not, such as a ladder or a key. It plays as empty, and the
/// check says nothing about a level that has one.
KindInfo unsimulatedKind()
{
    constexpr std::uint32_t chalk = 0x9aa6c4;
    return {.keyword = "unsimulated",
            .title = Phrase::trLater("Not simulated"),
            .letter = 'u',
            .colour = chalk,
            .picture = {{chalk, {{0.08, 0.08}, {0.84, 0.84}}, 0.16},
                        {0x232c52, {{0.14, 0.14}, {0.72, 0.72}}, 0.11},
                        {0x232c52, {{0.38, 0.06}, {0.24, 0.88}}},
                        {0x232c52, {{0.06, 0.38}, {0.88, 0.24}}},
                        {chalk, {{0.25, 0.44}, {0.12, 0.12}}, 1},
                        {chalk, {{0.44, 0.44}, {0.12, 0.12}}, 1},
                        {chalk, {{0.63, 0.44}, {0.12, 0.12}}, 1}}};
}

} // namespace loopscope
