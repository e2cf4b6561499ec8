#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class GafferRule final : public CopyableRule<GafferRule> {
public:
    explicit GafferRule(const Settings& settings)
        : m_step(1 / settings["rate"]), m_clamp(settings["clamp"] / 1000)
    {
    }

    StepperTraits traits() const override
    {
        return {.step = m_step, .maxSteps = stepsWithin(m_clamp, m_step), .accumulates = true};
    }

    void inherit(double accumulator) override { m_accumulator = accumulator; }

    void advance(FrameSteps& frame) override
    {
        frame.dt = std::min(toSeconds(frame.raw), m_clamp);
        frame.dropped = toSeconds(frame.raw) - frame.dt;
        m_accumulator += frame.dt;
        frame.accumulatorBefore = m_accumulator;
        frame.steps = drain(m_accumulator, m_step);
        frame.accumulator = m_accumulator;
        frame.alpha = m_accumulator / m_step;
    }

private:
    double m_step;
    double m_clamp;
    double m_accumulator = 0;
};

} // namespace

StepperInfo gafferStepper()
{
    return {.id = "gaffer",
            .summary = Phrase::trLater("Fixed steps from a clamped delta, drawn between the last two states"),
            .origin = Phrase::trLater("\"Fix Your Timestep!\", by Glenn Fiedler"),
            .isEngine = true,
            .options = {rateOption(100).named("dt", EngineUnit::PeriodInSeconds), clampOption(250),
                        interpolateOption(true)},
            .make = GafferRule::make};
}

} // namespace loopscope
