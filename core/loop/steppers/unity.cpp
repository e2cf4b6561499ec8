#include "core/loop/whole_step_rule.h"

namespace loopscope {

StepperInfo unityStepper()
{
    const double none = toMs(limits::delta);
    Option clamp = clampOption(333.33334)
                       .named("Time.maximumDeltaTime", EngineUnit::Seconds)
                       .alsoTaking({{"Infinity", none}, {"PositiveInfinity", none}, {"MaxValue", none}});
    clamp.help = Phrase::trLater("A longer delta is cut to this; less than a step counts as one step");
    clamp.least = 0;
    Option drawing = interpolateOption().named("Rigidbody.interpolation").alsoTaking({{"2", extrapolating}});
    drawing.help = Phrase::trLater("Draw between the last two states, or ahead of the last, by alpha");
    drawing.choices.emplace_back("extrapolate");
    drawing.most = extrapolating;
    return {
        .id = "unity",
        .summary = Phrase::trLater(
            "FixedUpdate catches up with a clamped clock (an approximation, modelled from documentation)"),
        .origin = Phrase::trLater("Unity 6.3, modelled from documentation"),
        .isEngine = true,
        .howToInterpolate =
            Phrase::trLater("Set Rigidbody.interpolation (in 2D, Rigidbody2D.interpolation) to "
                            "Interpolate on the player and on whatever the camera follows."),
        .options = {rateOption(50).named("Time.fixedDeltaTime", EngineUnit::PeriodInSeconds), clamp,
                    scaleOption().named("Time.timeScale"), drawing},
        .make = [](const Settings& settings) -> std::unique_ptr<StepRule> {
            return std::make_unique<WholeStepRule>(settings, WholeStepRule::AtLeastOneStep);
        }};
}

} // namespace loopscope
