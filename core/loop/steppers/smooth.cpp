#include "core/loop/smoothed_step_rule.h"

#include <array>

namespace loopscope {
namespace {

/// Guesses how long after the last picture this frame's will appear. It keeps running means of the last 1, 2,
/// 4 ... 128 deltas, and trusts the one that has lately foretold the next delta best.
/// The constants were chosen on real captures.
class IntervalGuesser {
public:
    double guess(double delta)
    {
        if (m_frames < std::ssize(m_first)) {
            warmUp(delta);
            return delta;
        }
        m_frames = std::min(m_frames + 1, 1000);
        const double young = 1.0 / static_cast<double>(m_frames - std::ssize(m_first) + 1);
        // A hitch says little about which mean is best, or what the next frame will take.
        const double worstMiss = 8 * m_wander + tiny;
        const double furthestPull = 20 * m_wander + tiny;

        std::size_t best = 0;
        double bestMiss = 0;
        double bestScore = HUGE_VAL;
        for (std::size_t index = 0; index < m_means.size(); ++index) {
            Mean& mean = m_means[index];
            const double miss = delta - mean.value;
            mean.miss += (std::min(std::abs(miss), worstMiss) - mean.miss) * std::max(1.0 / 16, young);
            // Of two that do equally well, the shorter is the safer.
            if (const double score = mean.miss * (1 + 0.005 * static_cast<double>(index)); score < bestScore)
                std::tie(best, bestMiss, bestScore) = std::tuple(index, std::abs(miss), score);
            if (index == 0)
                mean.value = delta;
            else if (mean.miss > worstMiss / 2)
                mean.value = m_means[index - 1].value; // the frame rate has changed
            else
                mean.value +=
                    std::clamp(miss, -furthestPull, furthestPull) * std::max(1.0 / (1U << index), young);
        }
        m_wander += (std::min(bestMiss, 4 * m_wander + 1000 * tiny) - m_wander) * std::max(1.0 / 32, young);
        return m_means[best].value;
    }

private:
    static constexpr double tiny = 1e-9; ///< so that a perfect clock does not stop the learning

    struct Mean {
        double value = 0;
        double miss = 0; ///< how far off it has lately been
    };

    /// A game's first frames are unlike the rest, so the means start from their median.
    void warmUp(double delta)
    {
        m_first[static_cast<std::size_t>(m_frames++)] = delta;
        if (m_frames < std::ssize(m_first))
            return;
        std::ranges::sort(m_first);
        m_means.fill({m_first[m_first.size() / 2]});
        m_wander = m_means.front().value / 25;
    }

    std::array<double, 15> m_first{};
    int m_frames = 0;
    std::array<Mean, 8> m_means{};
    double m_wander = 0; ///< how far a usual delta is from the best guess
};

class GuessingClock {
public:
    double advance(Nanoseconds rawDelta, double step)
    {
        const double raw = toSeconds(rawDelta);
        // A player sees each correction, but not a constant lead. So a small one is paid back very slowly.
        const double share = m_lead / step;
        const double payment = m_lead * (0.0015 + 0.025 * share * share);
        const double wanted = m_lead + m_guesser.guess(raw) - payment - raw;
        const double dt = std::max(raw + std::clamp(wanted, -0.99 * step, 0.99 * step) - m_lead, 0.0);
        m_lead += dt - raw;
        return dt;
    }

private:
    IntervalGuesser m_guesser;
    double m_lead = 0; ///< how far this clock is ahead of the raw one
};

} // namespace

StepperInfo smoothStepper()
{
    return {.id = "smooth",
            .summary = Phrase::trLater(
                "Fixed steps on a clock that averages the deltas by as much as has lately been best"),
            .origin = Phrase::trLater("Loopscope"),
            .options = {rateOption(), maxStepsOption(8), interpolateOption(true)},
            .make = SmoothedStepRule<GuessingClock>::make};
}

} // namespace loopscope
