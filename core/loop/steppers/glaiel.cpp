#include "core/loop/step_rule.h"

#include <array>
#include <numeric>

namespace loopscope {
namespace {

/// In ticks of a nanosecond clock.
class GlaielRule final : public CopyableRule<GlaielRule> {
public:
    explicit GlaielRule(const Settings& settings)
        : m_stepSeconds(1.0 / settings["rate"]),
          m_step(static_cast<std::int64_t>(1e9 / settings["rate"])),
          m_refresh(static_cast<std::int64_t>(1e9 / settings["display"])),
          m_unlocked(settings.isOn("unlocked")),
          m_multiplicity(settings.whole("multiplicity"))
    {
        m_history.fill(m_step);
    }

    StepperTraits traits() const override
    {
        return {.step = m_stepSeconds, .maxSteps = longestInSteps, .accumulates = true};
    }

    bool canInterpolate() const override { return m_unlocked; }

    void inherit(double accumulator) override
    {
        m_accumulator = fromSeconds(accumulator).count();
        m_resync = false;
    }

    void advance(FrameSteps& frame) override
    {
        std::int64_t delta = frame.raw.count();
        if (delta > m_step * longestInSteps) {
            frame.dropped = seconds(delta - m_step);
            delta = m_step;
        }
        delta = averaged(snapped(delta));
        m_accumulator += delta;
        if (m_resync || m_accumulator > m_step * longestInSteps) {
            frame.dropped += seconds(m_accumulator);
            m_accumulator = 0;
            delta = m_step;
            m_resync = false;
        }
        frame.accumulatorBefore = seconds(m_accumulator);
        if (m_unlocked)
            runUnlocked(frame, delta);
        else
            runLocked(frame);
        frame.accumulator = seconds(m_accumulator);
    }

private:
    static constexpr int longestInSteps = 8;
    static constexpr std::int64_t snapTolerance = 200'000;

    static double seconds(std::int64_t ticks) { return toSeconds(Nanoseconds(ticks)); }

    std::int64_t snapped(std::int64_t delta) const
    {
        for (int refreshes = 1; refreshes <= 8; ++refreshes) {
            if (std::abs(delta - m_refresh * refreshes) < snapTolerance)
                return m_refresh * refreshes;
        }
        return delta;
    }

    std::int64_t averaged(std::int64_t delta)
    {
        std::shift_left(m_history.begin(), m_history.end(), 1);
        m_history.back() = delta;
        const std::int64_t sum = std::accumulate(m_history.begin(), m_history.end(), m_rest);
        m_rest = sum % std::ssize(m_history);
        return sum / std::ssize(m_history);
    }

    /// dt is the sum of the variable updates that the original runs between its steps.
    void runUnlocked(FrameSteps& frame, std::int64_t left)
    {
        frame.steps = drain(m_accumulator, m_step);
        for (int step = 0; step < frame.steps && left > m_step; ++step) {
            frame.dt += m_stepSeconds;
            left -= m_step;
        }
        frame.dt += seconds(left);
        frame.alpha = static_cast<double>(m_accumulator) / static_cast<double>(m_step);
    }

    void runLocked(FrameSteps& frame)
    {
        frame.steps = drain(m_accumulator, m_step * m_multiplicity) * m_multiplicity;
        frame.skipped = m_multiplicity > 1 && frame.steps == 0;
        frame.dt = frame.steps * m_stepSeconds;
        frame.alpha = 1;
    }

    double m_stepSeconds;
    std::int64_t m_step;
    std::int64_t m_refresh;
    bool m_unlocked;
    int m_multiplicity;
    std::array<std::int64_t, 4> m_history{};
    std::int64_t m_rest = 0;
    std::int64_t m_accumulator = 0;
    bool m_resync = true;
};

} // namespace

StepperInfo glaielStepper()
{
    return {.id = "glaiel",
            .summary = Phrase::trLater("Deltas snap to the display's period and are averaged by fours"),
            .origin = Phrase::trLater("FrameTimingControl, by Tyler Glaiel"),
            .isEngine = true,
            .limiter = "multiplicity",
            .options = {rateOption().named("update_rate"),
                        Option::number("display", 60, limits::lowestRate, limits::highestRate, "Hz",
                                       Phrase::trLater("The rate that the display reports"))
                            .named("display_framerate")
                            .alsoTaking({{"0", 60}}),
                        Option::toggle("unlocked", true, Phrase::trLater("off draws only whole steps"))
                            .named("unlock_framerate"),
                        Option::whole("multiplicity", 1, 1, 8,
                                      Phrase::trLater("When locked, steps run in groups of this many"))
                            .named("update_multiplicity"),
                        interpolateOption(true)},
            .make = GlaielRule::make};
}

} // namespace loopscope
