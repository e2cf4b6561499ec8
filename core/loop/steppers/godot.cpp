#include "core/loop/godot_smoother.h"
#include "core/loop/step_rule.h"

#include <array>
#include <numeric>

namespace loopscope {
namespace {

/// Godot's clamp. Unlike std::clamp it is defined when the bounds cross, which they can.
template <typename T>
T godotClamp(T value, T low, T high)
{
    return value < low ? low : value > high ? high : value;
}

/// Godot's jitter fix: it keeps the steps of each frame in the pattern of the last twelve, within a
/// tolerance.
class GodotRule final : public CopyableRule<GodotRule> {
public:
    explicit GodotRule(const Settings& settings)
        : m_rate(settings["rate"]),
          m_step(1.0 / m_rate),
          m_max(settings.whole("max")),
          m_physicsInterpolation(settings.isOn("physics_interpolation")),
          m_jitterFix(m_physicsInterpolation ? 0 : settings["jitter_fix"]),
          m_scale(settings["scale"]),
          m_smooths(settings.isOn("smoothing") && settings.whole("vsync") == 0)
    {
        std::iota(m_taken.begin(), m_taken.end(), 0);
        m_usual = m_taken;
    }

    StepperTraits traits() const override
    {
        return {.step = m_step * m_scale,
                .maxSteps = m_max,
                .accumulates = true,
                .interpolates = m_physicsInterpolation};
    }

    double clockStep() const override { return m_step; }
    void inherit(double accumulator) override { m_accumulator = m_scale > 0 ? accumulator / m_scale : 0; }

    void advance(FrameSteps& frame) override
    {
        const std::int64_t microseconds = m_clock.ticksIn(frame.raw);
        const double delta =
            static_cast<double>(m_smooths ? m_smoother.smooth(microseconds) : microseconds) / 1e6;
        const double least = std::max(static_cast<float>(delta / 8), 1e-6F);
        const double owed = delta + m_deficit;
        std::int64_t steps = countSteps(owed);

        const double base = owed - m_accumulator;
        double dt = nearUsualRate(owed);
        dt = godotClamp(dt, owed - m_jitterFix * m_step, owed + m_jitterFix * m_step);
        dt = std::max(godotClamp(dt, base, base + m_step), least);
        m_accumulator = dt - base;
        if (m_accumulator > m_step) {
            const std::int64_t extra = wholeSteps(0);
            m_accumulator -= static_cast<double>(extra) * m_step;
            steps += extra;
        }
        m_deficit = owed - dt;

        const double dropped = static_cast<double>(std::max<std::int64_t>(steps - m_max, 0)) * m_step;
        frame.steps = static_cast<int>(std::min<std::int64_t>(steps, m_max));
        frame.dt = (dt - dropped) * m_scale;
        frame.dropped = dropped * m_scale;
        frame.alpha = m_accumulator / m_step;
        frame.accumulator = m_accumulator * m_scale;
        frame.accumulatorBefore = frame.accumulator + frame.simulated();
    }

private:
    static constexpr std::size_t history = 12;

    std::int64_t wholeSteps(double bias) const
    {
        return static_cast<std::int64_t>(std::floor(m_accumulator * m_rate + bias));
    }

    std::int64_t countSteps(double owed)
    {
        m_accumulator += owed;
        std::int64_t steps = wholeSteps(0);
        std::int64_t low = m_usual[0];
        std::int64_t high = low + 1;
        bool relearn = false;
        for (std::size_t i = 0; i + 1 < history && !relearn; ++i) {
            const std::int64_t toMatch = m_usual[i + 1] - m_taken[i];
            relearn = toMatch > high || toMatch + 1 < low;
            if (!relearn) {
                low = std::max(low, toMatch);
                high = std::min(high, toMatch + 1);
            }
        }
        if (steps < low) {
            steps = std::min(wholeSteps(m_jitterFix), low);
            relearn = relearn || steps < low;
        } else if (steps > high) {
            steps = std::max(wholeSteps(-m_jitterFix), high);
            relearn = relearn || steps > high;
        }
        steps = std::max<std::int64_t>(steps, 0);
        m_accumulator -= static_cast<double>(steps) * m_step;

        for (std::size_t i = history - 1; i > 0; --i)
            m_taken[i] = m_taken[i - 1] + steps;
        m_taken[0] = steps;
        for (std::size_t i = 0; relearn && i < history; ++i)
            m_usual[i] = godotClamp(m_usual[i], m_taken[i] - 1, m_taken[i]);
        return steps;
    }

    double nearUsualRate(double dt) const
    {
        auto low = static_cast<double>(m_usual[0]);
        double high = low + 1;
        std::size_t i = 1;
        for (; i < history; ++i) {
            const auto frames = static_cast<double>(i + 1);
            const double fewest = static_cast<double>(m_usual[i]) / frames;
            if (fewest > high)
                break;
            low = std::max(low, fewest);
            const double most = static_cast<double>(m_usual[i] + 1) / frames;
            if (most < low)
                break;
            high = std::min(high, most);
        }
        return i > 3 ? godotClamp(dt, low * m_step, high * m_step) : dt;
    }

    double m_rate;
    double m_step;
    int m_max;
    bool m_physicsInterpolation;
    double m_jitterFix;
    double m_scale;
    bool m_smooths;
    TickClock m_clock{std::chrono::microseconds(1)};
    GodotSmoother m_smoother;
    double m_accumulator = 0;
    double m_deficit = 0;
    std::array<std::int64_t, history> m_taken{}; ///< steps over the last i + 1 frames
    std::array<std::int64_t, history> m_usual{}; ///< what that usually is, or one less
};

} // namespace

StepperInfo godotStepper()
{
    // Godot numbers the modes in another order, from disabled.
    const Option vsync = Option::choice("vsync", {"enabled", "disabled", "adaptive", "mailbox"},
                                        Phrase::trLater("Smoothing needs enabled"))
                             .named("vsync_mode")
                             .alsoTaking({{"0", 1}, {"1", 0}, {"2", 2}, {"3", 3}})
                             .alsoTaking({{"VSYNC_DISABLED", 1}, {"VSYNC_ENABLED", 0}})
                             .alsoTaking({{"VSYNC_ADAPTIVE", 2}, {"VSYNC_MAILBOX", 3}});
    return {.id = "godot",
            .summary = Phrase::trLater(
                "Deltas snap to the estimated refresh, and the jitter fix keeps step counts regular"),
            .origin = Phrase::trLater("Godot 4.6, MainTimerSync"),
            .isEngine = true,
            .options = {rateOption().named("physics_ticks_per_second"),
                        maxStepsOption(8).named("max_physics_steps_per_frame"),
                        Option::number("jitter_fix", 0.5, 0, 10, "",
                                       Phrase::trLater("How many steps the game may stray from the clock"))
                            .named("physics_jitter_fix"),
                        Option::toggle("physics_interpolation", false,
                                       Phrase::trLater("Interpolate, with the jitter fix forced to 0"))
                            .named("physics_interpolation"),
                        Option::toggle("smoothing", true, Phrase::trLater("Snap deltas to whole refreshes"))
                            .named("delta_smoothing"),
                        vsync, scaleOption().named("Engine.time_scale"), interpolateOption()},
            .make = GodotRule::make};
}

} // namespace loopscope
