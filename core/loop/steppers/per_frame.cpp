#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class PerFrameRule final : public CopyableRule<PerFrameRule> {
public:
    explicit PerFrameRule(const Settings& settings) : m_step(1 / settings["rate"]) {}

    StepperTraits traits() const override { return {.step = m_step}; }
    void advance(FrameSteps& frame) override { runOneStep(frame, m_step); }

private:
    double m_step;
};

} // namespace

StepperInfo perFrameStepper()
{
    return {.id = "per-frame",
            .summary = Phrase::trLater("One fixed step a frame, without a look at the clock"),
            .origin = Phrase::trLater("The mistake that delta time cures"),
            .options = {rateOption()},
            .make = PerFrameRule::make};
}

} // namespace loopscope
