#include "core/loop/step_rule.h"

#include <limits>

namespace loopscope {
namespace {

/// In milliseconds, as the original.
class ScaledRule final : public CopyableRule<ScaledRule> {
public:
    explicit ScaledRule(const Settings& settings)
        : m_step(1000 / std::max(settings["rate"], 24.0)), m_scale(settings["scale"]), m_cap(settings["cap"])
    {
    }

    StepperTraits traits() const override
    {
        return {.step = m_step / 1000,
                .maxSteps = std::max(1, static_cast<int>(m_cap / m_step + 1e-6)),
                .accumulates = true,
                .baselineAtCreation = true};
    }

    double clockStep() const override
    {
        return m_scale > 0 ? m_step / 1000 / m_scale : std::numeric_limits<double>::infinity();
    }

    void inherit(double accumulator) override { m_accumulator = accumulator * 1000; }

    void advance(FrameSteps& frame) override
    {
        const double scaled = toMs(frame.raw) * m_scale;
        frame.dt = scaled / 1000;
        m_accumulator += scaled;
        frame.dropped = std::max(m_accumulator - m_cap, 0.0) / 1000;
        m_accumulator = std::min(m_accumulator, m_cap);
        frame.accumulatorBefore = m_accumulator / 1000;
        for (; m_accumulator > m_step; ++frame.steps)
            m_accumulator -= m_step;
        frame.accumulator = m_accumulator / 1000;
        frame.alpha = m_accumulator / m_step;
    }

private:
    double m_step;
    double m_scale;
    double m_cap;
    double m_accumulator = 0;
};

} // namespace

StepperInfo scaledStepper()
{
    Option rate = rateOption();
    rate.help = Phrase::trLater("Steps a second; below 24 counts as 24");
    return {.id = "scaled",
            .summary =
                Phrase::trLater("Scaled time fills a capped accumulator, drained while strictly over a step"),
            .origin = Phrase::trLater("A small browser engine's timer"),
            .options = {rate, scaleOption(10),
                        Option::number("cap", 300, 0.1, toMs(limits::delta), "ms",
                                       Phrase::trLater("The most that the accumulator holds")),
                        interpolateOption()},
            .make = ScaledRule::make};
}

} // namespace loopscope
