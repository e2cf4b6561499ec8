#pragma once

#include "core/loop/step_rule.h"

#include <limits>

namespace loopscope {

/// Clamp, scale, accumulate and drain, in whole nanoseconds: the loop that Bevy and Unity share.
class WholeStepRule final : public CopyableRule<WholeStepRule> {
public:
    enum Clamp { AsGiven, AtLeastOneStep };

    explicit WholeStepRule(const Settings& settings, Clamp clamp = AsGiven)
        : m_step(fromSeconds(1 / settings["rate"])),
          m_scale(settings["scale"]),
          m_clamp(fromMs(clampMs(settings, clockStep())))
    {
        if (clamp == AtLeastOneStep)
            m_clamp = std::max(m_clamp, m_step);
    }

    double clockStep() const override
    {
        return m_scale > 0 ? toSeconds(m_step) / m_scale : std::numeric_limits<double>::infinity();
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
    double m_scale;
    Nanoseconds m_clamp;
    Nanoseconds m_accumulator{};
};

} // namespace loopscope
