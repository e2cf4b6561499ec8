#include "core/loop/step_rule.h"

#include <limits>
#include <numeric>
#include <utility>

namespace loopscope {
namespace {

/// Phaser's TimeStep, in milliseconds: it tames each delta, then averages the last few.
class PhaserSmoother {
public:
    explicit PhaserSmoother(const Settings& settings)
        : m_target(1000 / settings["target"]),
          m_longest(settings.isOn("min") ? 1000 / settings["min"] : std::numeric_limits<double>::infinity()),
          m_coolDownFrames(settings.whole("cooldown")),
          m_coolDown(m_coolDownFrames),
          m_history(static_cast<std::size_t>(settings.whole("history")), m_target)
    {
    }

    /// Returns the delta as it was stored.
    double store(double delta)
    {
        if (m_coolDown > 0) {
            --m_coolDown;
            delta = std::min(delta, m_target);
        }
        if (delta > m_longest)
            delta = std::min(m_history[m_slot], m_longest);
        m_history[m_slot] = delta;
        m_slot = (m_slot + 1) % m_history.size();
        return delta;
    }

    double mean() const
    {
        return std::accumulate(m_history.begin(), m_history.end(), 0.0) /
               static_cast<double>(m_history.size());
    }

    double target() const { return m_target; }
    double longest() const { return std::max(m_longest, m_target); }

    void reset()
    {
        for (double& delta : m_history)
            delta = std::min(delta, m_target);
        m_slot = 0;
        m_coolDown = m_coolDownFrames;
    }

private:
    double m_target;
    double m_longest;
    int m_coolDownFrames;
    int m_coolDown;
    std::vector<double> m_history;
    std::size_t m_slot = 0;
};

/// TimeStep driving an Arcade physics world.
class PhaserRule final : public CopyableRule<PhaserRule> {
public:
    explicit PhaserRule(const Settings& settings)
        : m_smoother(settings),
          m_smooths(settings.isOn("smoothing")),
          m_leastGap(settings.isOn("limit") ? 1000 / settings["limit"] : 0),
          m_step(1 / settings["rate"]),
          m_slowness(settings.isOn("fixed") ? settings["scale"] : 1), // it only spaces out fixed steps
          m_msPerStep(1000 * m_step * m_slowness),
          m_fixed(settings.isOn("fixed")),
          m_interpolates(settings.isOn("interpolate"))
    {
    }

    StepperTraits traits() const override
    {
        if (!m_fixed)
            return {};
        const bool isGuarded = m_smooths && std::isfinite(m_smoother.longest());
        const int most =
            isGuarded ? stepsWithin(m_smoother.longest() + m_leastGap, m_msPerStep) : limits::stepsPerFrame;
        return {.step = m_step, .maxSteps = most, .accumulates = true};
    }

    double clockStep() const override { return m_fixed ? m_step * m_slowness : 0; }
    void inherit(double accumulator) override { m_accumulator = accumulator * 1000 * m_slowness; }

    void refocus() override
    {
        m_smoother.reset();
        m_hasRefocused = true;
    }

    void advance(FrameSteps& frame) override
    {
        const double raw = toMs(m_clock + frame.raw) - toMs(m_clock);
        m_clock += frame.raw;
        double seen = raw;
        if (std::exchange(m_hasRefocused, false)) {
            // Phaser restarts its clock as the window returns. That moment is taken to be one frame ago.
            seen = std::min(raw, m_smoother.target());
            frame.dropped = gameSeconds(std::exchange(m_waiting, 0));
        }
        frame.dropped += gameSeconds(raw - (m_smooths ? m_smoother.store(seen) : seen));
        m_waiting += m_smooths ? m_smoother.mean() : seen;
        frame.skipped = m_waiting < m_leastGap;
        const double delta = frame.skipped ? 0 : std::exchange(m_waiting, 0);
        frame.dt = delta / 1000;
        if (m_fixed)
            stepWorld(frame, delta);
        else if (!frame.skipped)
            runOneStep(frame, frame.dt);
    }

private:
    double gameSeconds(double ms) const { return ms / 1000 / m_slowness; }

    void stepWorld(FrameSteps& frame, double delta)
    {
        m_accumulator += delta;
        frame.accumulatorBefore = gameSeconds(m_accumulator);
        frame.steps = drain(m_accumulator, m_msPerStep);
        if (m_accumulator >= m_msPerStep) // Phaser has no cap; this is Loopscope's limit on one frame
            frame.dropped += gameSeconds(std::exchange(m_accumulator, 0));
        frame.accumulator = gameSeconds(m_accumulator);
        frame.alpha = m_interpolates ? m_accumulator / m_msPerStep : 0;
    }

    PhaserSmoother m_smoother;
    bool m_smooths;
    double m_leastGap;
    double m_step;
    double m_slowness;
    double m_msPerStep;
    bool m_fixed;
    bool m_interpolates;
    bool m_hasRefocused = false;
    Nanoseconds m_clock{};
    double m_waiting = 0;
    double m_accumulator = 0;
};

} // namespace

StepperInfo phaserStepper()
{
    const auto hertz = [](const char* key, double initial, double least, Phrase help) {
        return Option::number(key, initial, least, limits::highestRate, "Hz", help)
            .named(std::string("fps.") + key);
    };
    constexpr int endless = 1'000'000'000; // more frames than a run can have
    return {
        .id = "phaser",
        .summary = Phrase::trLater(
            "The mean of the last deltas drives fixed Arcade steps; a long delta is replaced"),
        .origin = Phrase::trLater("Phaser 3.90, TimeStep and Arcade World"),
        .isEngine = true,
        .limiter = "limit",
        .options = {rateOption().named("arcade.fps"),
                    Option::toggle("fixed", true, Phrase::trLater("off takes one variable step a frame"))
                        .named("arcade.fixedStep"),
                    Option::number("scale", 1, 0.01, 100, "",
                                   Phrase::trLater("Larger is slower; for fixed steps only"))
                        .named("arcade.timeScale"),
                    hertz("target", 60, 1,
                          Phrase::trLater("During the cool-down no frame counts as slower than this")),
                    hertz("min", 5, 0,
                          Phrase::trLater("A slower frame is replaced by an earlier one; 0 for never")),
                    limitOption(Phrase::trLater("Updates come no faster than this; 0 for no limit"))
                        .named("fps.limit"),
                    Option::toggle("smoothing", true, Phrase::trLater("Tame and average the deltas"))
                        .named("fps.smoothStep"),
                    Option::whole("history", 10, 1, 120, Phrase::trLater("How many deltas are averaged"))
                        .named("fps.deltaHistory"),
                    Option::whole("cooldown", 120, 0, endless,
                                  Phrase::trLater("Frames of cool-down at the start and on regaining focus"))
                        .named("fps.panicMax")
                        .alsoTaking({{"Infinity", endless}, {"POSITIVE_INFINITY", endless}}),
                    interpolateOption()},
        .make = PhaserRule::make};
}

} // namespace loopscope
