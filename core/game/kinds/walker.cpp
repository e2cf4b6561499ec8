#include "core/game/level.h"

#include <cmath>

namespace loopscope {
namespace {

bool isOverLedge(const Level& level, const Box& box, bool leftward)
{
    const double column = leftward ? std::floor(box.position.x) : std::ceil(box.position.x + box.size.x) - 1;
    return !isFloor(level.at(static_cast<int>(column), static_cast<int>(box.position.y) + 1));
}

} // namespace

KindInfo walkerKind()
{
    return {.keyword = "walker",
            .title = Phrase::trLater("Walker"),
            .letter = 'w',
            .colour = 0xe8698f,
            .actorBox = Box{{}, {1, 1}},
            .motion = {.startVelocity = [](const Rules& rules) { return -rules.mechanics.walkerSpeed; },
                       .isSideways = true,
                       .canBeStomped = true,
                       .refuses = isOverLedge},
            .picture = {{0x6e2a45, {{0.14, 0.72}, {0.28, 0.28}}, 0.1, -0.08},
                        {0x8f3858, {{0.56, 0.72}, {0.28, 0.28}}, 0.1, 0.08},
                        {0xb8476d, {{0, 0.04}, {1, 0.8}}, 0.36},
                        {0xe8698f, {{0, 0}, {1, 0.72}}, 0.36},
                        {0xf7a6bf, {{0.14, 0.14}, {0.18, 0.14}}, 1},
                        {0xf7a6bf, {{0.1, 0.4}, {0.12, 0.11}}, 1},
                        {0xffffff, {{0.42, 0.22}, {0.24, 0.3}}, 1},
                        {0xffffff, {{0.69, 0.22}, {0.24, 0.3}}, 1},
                        {0x141a2e, {{0.53, 0.31}, {0.11, 0.15}}, 1},
                        {0x141a2e, {{0.8, 0.31}, {0.11, 0.15}}, 1},
                        {0x141a2e, {{0.4, 0.19}, {0.54, 0.08}}, 0.04},
                        {0x141a2e, {{0.56, 0.59}, {0.26, 0.06}}, 0.03}}};
}

} // namespace loopscope
