#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class RawRule final : public CopyableRule<RawRule> {
public:
    explicit RawRule(const Settings& /*settings*/) {}

    StepperTraits traits() const override { return {}; }
    void advance(FrameSteps& frame) override { runOneStep(frame, toSeconds(frame.raw)); }
};

} // namespace

StepperInfo rawStepper()
{
    return {.id = "raw",
            .summary = Phrase::trLater("One step a frame, as long as the frame, however long that is"),
            .origin = Phrase::trLater("A Cocos Creator component's update"),
            .make = RawRule::make};
}

} // namespace loopscope
