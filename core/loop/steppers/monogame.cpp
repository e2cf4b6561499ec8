#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

/// In ticks of 100 ns. Each frame is one reading of the clock; with no step due, the real loop draws nothing.
class MonogameRule final : public CopyableRule<MonogameRule> {
public:
    explicit MonogameRule(const Settings& settings)
        : m_step(roundToWhole(ticksPerSecond / settings["rate"])),
          m_fixed(settings.isOn("fixed")),
          m_most(
              std::max(ticksInMs(m_fixed ? clampMs(settings, seconds(m_step)) : settings["clamp"]), m_step)),
          m_interpolates(settings.isOn("interpolate"))
    {
    }

    StepperTraits traits() const override
    {
        if (!m_fixed)
            return {};
        return {.step = seconds(m_step), .maxSteps = static_cast<int>(m_most / m_step), .accumulates = true};
    }

    void inherit(double accumulator) override { m_accumulator = roundToWhole(accumulator * ticksPerSecond); }

    void advance(FrameSteps& frame) override
    {
        m_accumulator += m_clock.ticksIn(frame.raw);
        frame.dropped = seconds(std::max<std::int64_t>(m_accumulator - m_most, 0));
        m_accumulator = std::min(m_accumulator, m_most);
        if (!m_fixed) {
            runOneStep(frame, seconds(m_accumulator));
            m_accumulator = 0;
            return;
        }
        frame.accumulatorBefore = seconds(m_accumulator);
        frame.steps = drain(m_accumulator, m_step);
        frame.dt = seconds(frame.steps * m_step);
        frame.accumulator = seconds(m_accumulator);
        frame.alpha = m_interpolates ? frame.accumulator / frame.step : 0;
        if (frame.steps > 0)
            trackLag(frame.steps);
        frame.runningSlowly = m_runningSlowly;
    }

private:
    static constexpr double ticksPerSecond = 1e7;

    static double seconds(std::int64_t ticks) { return static_cast<double>(ticks) / ticksPerSecond; }
    static std::int64_t ticksInMs(double ms) { return roundToWhole(ms / 1000 * ticksPerSecond); }

    void trackLag(int steps)
    {
        m_lag += steps - 1;
        m_runningSlowly = m_runningSlowly ? m_lag != 0 : m_lag >= 5;
        if (steps == 1 && m_lag > 0)
            --m_lag;
    }

    std::int64_t m_step;
    bool m_fixed;
    std::int64_t m_most;
    bool m_interpolates;
    TickClock m_clock{Nanoseconds(100)};
    std::int64_t m_accumulator = 0;
    std::int64_t m_lag = 0;
    bool m_runningSlowly = false;
};

} // namespace

StepperInfo monogameStepper()
{
    Option most = clampOption(500).named("MaxElapsedTime").alsoTaking({{"MaxValue", toMs(limits::delta)}});
    most.help = Phrase::trLater("The most that the accumulator holds");
    return {.id = "monogame",
            .summary = Phrase::trLater("Waits until a fixed step is due; the accumulator is capped"),
            .origin = Phrase::trLater("MonoGame 3.8.4, Game.Tick"),
            .isEngine = true,
            .options = {rateOption().named("TargetElapsedTime", EngineUnit::PeriodInMs), most,
                        Option::toggle("fixed", true, Phrase::trLater("off takes one variable step a frame"))
                            .named("IsFixedTimeStep"),
                        interpolateOption()},
            .make = MonogameRule::make};
}

} // namespace loopscope
