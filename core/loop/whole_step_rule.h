#pragma once

#include "core/loop/step_rule.h"

namespace loopscope {

/// Clamp, scale, accumulate and drain, in whole nanoseconds: the loop that Bevy and Unity share.
class WholeStepRule final : public CopyableRule<WholeStepRule> {
public:
    explicit WholeStepRule(const Settings& settings)
        : m_step(fromSeconds(1 / settings["rate"])),
          m_clamp(fromMs(settings["clamp"])),
          m_scale(settings["scale"])
    {
    }

    StepperTraits traits() const override
    {
        const int most = stepsWithin(toSeconds(m_clamp) * m_scale, toSeconds(m_step));
        return {.step = toSeconds(m_step), .maxSteps = std::max(most, 1), .accumulates = true};
    }

    void inherit(double accumulator) override { m_accumulator = fromSeconds(accumulator); }

    void advance(FrameSteps& frame) override
    {
        Nanoseconds used = std::min(frame.raw, m_clamp);
        frame.dropped = toSeconds(frame.raw - used) * m_scale;
        if (m_scale != 1)
            used = fromSeconds(toSeconds(used) * m_scale);
        frame.dt = toSeconds(used);
        m_accumulator += used;
        frame.accumulatorBefore = toSeconds(m_accumulator);
        frame.steps = drain(m_accumulator, m_step);
        frame.accumulator = toSeconds(m_accumulator);
        frame.alpha = frame.accumulator / frame.step;
    }

private:
    Nanoseconds m_step;
    Nanoseconds m_clamp;
    double m_scale;
    Nanoseconds m_accumulator{};
};

} // namespace loopscope
