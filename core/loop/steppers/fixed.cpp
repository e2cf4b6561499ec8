#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class FixedRule final : public CopyableRule<FixedRule> {
public:
    explicit FixedRule(const Settings& settings) : m_step(1 / settings["rate"]), m_max(settings.whole("max"))
    {
    }

    StepperTraits traits() const override { return {.step = m_step, .maxSteps = m_max, .accumulates = true}; }
    void inherit(double accumulator) override { m_accumulator = accumulator; }

    void advance(FrameSteps& frame) override
    {
        const double raw = toSeconds(frame.raw);
        frame.dt = std::min(raw, m_step * m_max);
        frame.dropped = raw - frame.dt;
        m_accumulator += frame.dt;
        frame.accumulatorBefore = m_accumulator;
        frame.steps = drain(m_accumulator, m_step, m_max);
        if (frame.steps == m_max) {
            frame.dropped += m_accumulator;
            m_accumulator = 0;
        }
        frame.accumulator = m_accumulator;
        frame.alpha = m_accumulator / m_step;
    }

private:
    double m_step;
    int m_max;
    double m_accumulator = 0;
};

} // namespace

StepperInfo fixedStepper()
{
    return {.id = "fixed",
            .summary =
                Phrase::trLater("Fixed steps from an accumulator, which is emptied when the cap is reached"),
            .origin = Phrase::trLater("The classic accumulator, as taught for Cocos"),
            .options = {rateOption(), maxStepsOption(5), interpolateOption()},
            .make = FixedRule::make};
}

} // namespace loopscope
