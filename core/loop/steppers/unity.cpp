#include "core/loop/whole_step_rule.h"

namespace loopscope {

StepperInfo unityStepper()
{
    return {
        .id = "unity",
        .summary = phraseLater(
            "FixedUpdate catches up with a clamped clock (an approximation, modelled from documentation)"),
        .origin = phraseLater("Unity 6.3, modelled from documentation"),
        .isEngine = true,
        .howToInterpolate = phraseLater("Set Rigidbody.interpolation (in 2D, Rigidbody2D.interpolation) to "
                                        "Interpolate on the player and on whatever the camera follows."),
        .options = {rateOption(50).named("Time.fixedDeltaTime", EngineUnit::PeriodInSeconds),
                    clampOption(333.33334).named("Time.maximumDeltaTime", EngineUnit::Seconds),
                    scaleOption().named("Time.timeScale"),
                    interpolateOption().named("Rigidbody.interpolation")},
        .make = WholeStepRule::make};
}

} // namespace loopscope
