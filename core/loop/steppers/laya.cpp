#include "core/loop/step_rule.h"

#include <utility>

namespace loopscope {
namespace {

class LayaRule final : public CopyableRule<LayaRule> {
public:
    explicit LayaRule(const Settings& settings) : m_halfRate(settings.isOn("mode")) {}

    StepperTraits traits() const override { return {}; }

    void advance(FrameSteps& frame) override
    {
        frame.blend = 0; // it draws before it updates
        m_sinceUpdate += frame.raw;
        m_oddFrame = !m_oddFrame;
        if (!m_halfRate || !m_oddFrame)
            runOneStep(frame, toSeconds(std::exchange(m_sinceUpdate, {})));
    }

private:
    bool m_halfRate;
    bool m_oddFrame = false;
    Nanoseconds m_sinceUpdate{};
};

} // namespace

StepperInfo layaStepper()
{
    return {
        .id = "laya",
        .summary = phraseLater("Draws, then takes one variable step, so the picture is an update behind"),
        .origin = phraseLater("LayaAir's stage"),
        .options = {Option::choice("mode", {"fast", "slow"}, phraseLater("slow works on even frames only"))
                        .named("stage.frameRate")},
        .make = LayaRule::make};
}

} // namespace loopscope
