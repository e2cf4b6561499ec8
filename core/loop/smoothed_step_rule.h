#pragma once

#include "core/loop/step_rule.h"

namespace loopscope {

/// Fixed steps on a smoothed clock, whose advance(delta, step) gives the seconds that a frame is to use.
template <typename SmoothedClock>
class SmoothedStepRule final : public CopyableRule<SmoothedStepRule<SmoothedClock>> {
public:
    explicit SmoothedStepRule(const Settings& settings)
        : m_step(1 / settings["rate"]), m_max(settings.whole("max"))
    {
    }

    StepperTraits traits() const override { return {.step = m_step, .maxSteps = m_max, .accumulates = true}; }
    void inherit(double accumulator) override { m_accumulator = accumulator; }

    void advance(FrameSteps& frame) override
    {
        frame.dt = m_clock.advance(frame.raw, m_step);
        m_accumulator += frame.dt;
        // Only whole steps are dropped, so alpha runs on through a stall and the picture never goes back.
        if (const double excess = std::floor(m_accumulator / m_step) - m_max; excess > 0) {
            frame.dropped = excess * m_step;
            frame.dt -= frame.dropped;
            m_accumulator -= frame.dropped;
        }
        frame.accumulatorBefore = m_accumulator;
        frame.steps = drain(m_accumulator, m_step, m_max);
        frame.accumulator = m_accumulator;
        frame.alpha = m_accumulator / m_step;
    }

private:
    double m_step;
    int m_max;
    SmoothedClock m_clock;
    double m_accumulator = 0;
};

} // namespace loopscope
