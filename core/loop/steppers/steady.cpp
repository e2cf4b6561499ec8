#include "core/loop/refresh_tracker.h"
#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class SteadyRule final : public CopyableRule<SteadyRule> {
public:
    explicit SteadyRule(const Settings& settings) : m_step(1 / settings["rate"]), m_max(settings.whole("max"))
    {
    }

    StepperTraits traits() const override { return {.step = m_step, .maxSteps = m_max, .accumulates = true}; }
    void inherit(double accumulator) override { m_accumulator = accumulator; }

    void advance(FrameSteps& frame) override
    {
        frame.dt = smoothed(frame.raw);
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
    /// The display's own interval where there is one, else the raw delta, steered to stay near the clock.
    double smoothed(Nanoseconds rawDelta)
    {
        const double raw = toSeconds(rawDelta);
        const RefreshTracker::Reading reading = m_tracker.read(rawDelta);
        // A constant lead cannot be seen and every correction can, so a small lead is left alone.
        const double slack = reading.locked ? std::min(reading.noise, m_step / 4) : m_step / 4;
        const double stray = m_lead + reading.interval - raw - reading.offset;
        const double correction = (std::clamp(stray, -slack, slack) - stray) / 32;
        const double bound = 0.95 * m_step;
        const double lead = std::clamp(m_lead + reading.interval + correction - raw, -bound, bound);
        const double dt = std::max(raw + lead - m_lead, 0.0);
        m_lead += dt - raw;
        return dt;
    }

    double m_step;
    int m_max;
    RefreshTracker m_tracker;
    double m_lead = 0; ///< of our clock over the raw one: this is the drift
    double m_accumulator = 0;
};

} // namespace

StepperInfo steadyStepper()
{
    return {
        .id = "steady",
        .summary = phraseLater(
            "Fixed steps on the display's own clock when the timestamps reveal one, else on the raw clock"),
        .origin = phraseLater("Loopscope"),
        .options = {rateOption(), maxStepsOption(8), interpolateOption(true)},
        .make = SteadyRule::make};
}

} // namespace loopscope
