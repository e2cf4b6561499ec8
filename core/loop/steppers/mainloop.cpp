#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

/// In milliseconds, from differences of timestamps, as the original.
class MainloopRule final : public CopyableRule<MainloopRule> {
public:
    explicit MainloopRule(const Settings& settings)
        : m_step(1000 / settings["rate"]),
          m_leastGap(settings.isOn("limit") ? 1000 / settings["limit"] : 0),
          m_resetsOnPanic(settings.isOn("reset"))
    {
    }

    StepperTraits traits() const override
    {
        return {.step = m_step / 1000, .maxSteps = panicSteps, .accumulates = true};
    }
    void inherit(double accumulator) override { m_accumulator = accumulator * 1000; }

    void advance(FrameSteps& frame) override
    {
        m_clock += frame.raw;
        const double now = toMs(m_clock);
        frame.accumulatorBefore = m_accumulator / 1000;
        frame.skipped = now < m_accepted + m_leastGap;
        if (!frame.skipped) {
            m_accumulator += now - m_accepted;
            m_accepted = now;
            frame.dt = frame.accumulatorBefore = m_accumulator / 1000; // begin() is given the leftover too
            frame.steps = drain(m_accumulator, m_step, panicSteps);
            frame.runningSlowly = frame.steps == panicSteps;
        }
        if (frame.runningSlowly && m_resetsOnPanic) {
            frame.dropped = m_accumulator / 1000;
            m_accumulator = 0;
        }
        frame.accumulator = m_accumulator / 1000;
        frame.alpha = m_accumulator / m_step;
    }

private:
    static constexpr int panicSteps = 240;

    double m_step;
    double m_leastGap;
    bool m_resetsOnPanic;
    Nanoseconds m_clock{};
    double m_accepted = 0;
    double m_accumulator = 0;
};

} // namespace

StepperInfo mainloopStepper()
{
    return {.id = "mainloop",
            .summary = Phrase::trLater("Fixed steps, up to 240 a frame; the debt is kept"),
            .origin = Phrase::trLater("MainLoop.js 1.0.4, by Isaac Sukin"),
            .isEngine = true,
            .howToInterpolate =
                Phrase::trLater("Draw between the last two states, by the "
                                "interpolationPercentage that the setDraw callback is given."),
            .limiter = "limit",
            .options = {rateOption().named("setSimulationTimestep", EngineUnit::PeriodInMs),
                        limitOption(Phrase::trLater("Sooner frames are ignored; 0 for no limit"))
                            .named("setMaxAllowedFPS"),
                        Option::toggle("reset", false, Phrase::trLater("Drop the debt on a panic"))
                            .named("resetFrameDelta"),
                        interpolateOption(true).named("interpolationPercentage")},
            .make = MainloopRule::make};
}

} // namespace loopscope
