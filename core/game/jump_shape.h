#pragma once

#include "core/game/rules.h"

namespace loopscope {

/// A jump as a designer thinks of it. A step shortens a jump, so these are its figures at 60 steps a second.
struct JumpShape {
    static constexpr double stepLength = 1.0 / 60;

    double height = 0;   ///< in cells
    double seconds = 0;  ///< to the top
    double distance = 0; ///< on flat ground, at a run

    static JumpShape of(const Rules& rules)
    {
        const double seconds = rules.jumpSpeed / rules.gravity;
        return {rules.jumpSpeed * (seconds - stepLength) / 2, seconds,
                rules.runSpeed * (2 * seconds - stepLength)};
    }

    /// `seconds` must be longer than a step.
    Rules appliedTo(Rules rules) const
    {
        rules.jumpSpeed = 2 * height / (seconds - stepLength);
        rules.gravity = rules.jumpSpeed / seconds;
        rules.runSpeed = distance / (2 * seconds - stepLength);
        return rules;
    }
};

} // namespace loopscope
