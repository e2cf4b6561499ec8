#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class VariableRule final : public CopyableRule<VariableRule> {
public:
    explicit VariableRule(const Settings& settings) : m_clamp(fromMs(settings["clamp"])) {}

    StepperTraits traits() const override { return {}; }

    void advance(FrameSteps& frame) override
    {
        const Nanoseconds used = std::min(frame.raw, m_clamp);
        runOneStep(frame, toSeconds(used));
        frame.dropped = toSeconds(frame.raw - used);
    }

private:
    Nanoseconds m_clamp;
};

} // namespace

StepperInfo variableStepper()
{
    return {.id = "variable",
            .summary = Phrase::trLater("One step a frame, as long as the frame but no longer than the clamp"),
            .origin = Phrase::trLater("Eloquent JavaScript, by Marijn Haverbeke"),
            .options = {clampOption(100)},
            .make = VariableRule::make};
}

} // namespace loopscope
