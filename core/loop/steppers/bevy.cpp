#include "core/loop/whole_step_rule.h"

namespace loopscope {

StepperInfo bevyStepper()
{
    return {
        .id = "bevy",
        .summary = Phrase::trLater("Fixed steps in whole nanoseconds, from a clamped virtual clock"),
        .origin = Phrase::trLater("Bevy 0.19, bevy_time"),
        .isEngine = true,
        .howToInterpolate = Phrase::trLater(
            "Draw each Transform between its last two fixed states, by Time<Fixed>::overstep_fraction."),
        .options =
            {rateOption(64).named("Time<Fixed>::from_hz"),
             clampOption(250).named("Time<Virtual>::max_delta").alsoTaking({{"MAX", toMs(limits::delta)}}),
             scaleOption().named("Time<Virtual>::relative_speed"),
             interpolateOption().named("Time<Fixed>::overstep_fraction")},
        .make = WholeStepRule::make};
}

} // namespace loopscope
