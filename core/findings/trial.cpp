#include "core/findings/trial.h"

#include "core/trace/smoothness.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

/// Counts each frame's refreshes in two ways.
class RefreshCounter {
public:
    explicit RefreshCounter(double displayHz) : m_hz(displayHz) {}

    /// From one timestamp's nearest refresh to the next one's, as Smoothness does.
    double byClock(Nanoseconds delta)
    {
        m_clock += delta;
        const std::int64_t before = std::exchange(m_refresh, roundToWhole(toSeconds(m_clock) * m_hz));
        return static_cast<double>(m_refresh - before);
    }

    double byDelta(Nanoseconds delta) const { return std::max(1.0, std::round(toSeconds(delta) * m_hz)); }

private:
    double m_hz;
    Nanoseconds m_clock{};
    std::int64_t m_refresh = 0;
};

/// Timestamps that fall midway between refreshes seem to skip and repeat them all the time.
bool staysInPhase(DeltaSpan deltas, double displayHz)
{
    RefreshCounter counter(displayHz);
    std::ptrdiff_t falseSkips = 0;
    for (const Nanoseconds delta : deltas)
        falseSkips += (counter.byClock(delta) != 1 ? 1 : 0) - (counter.byDelta(delta) != 1 ? 1 : 0);
    return falseSkips * 100 <= std::ssize(deltas);
}

} // namespace

Trial tryLoop(DeltaSpan deltas, Stepper stepper, double displayHz)
{
    Trial trial;
    std::int64_t measured = 0;
    double behindBefore = 0;
    RefreshCounter counter(displayHz);
    const bool isInPhase = displayHz > 0 && staysInPhase(deltas, displayHz);
    for (const Nanoseconds& delta : deltas) {
        const FrameSteps frame = stepper.advance(delta);
        const double behind = (1 - frame.blend) * frame.step;
        const double refreshes = isInPhase ? counter.byClock(frame.raw) : counter.byDelta(frame.raw);
        const double displayed = displayHz > 0 ? refreshes / displayHz : toSeconds(frame.raw);
        const double error = std::abs(frame.simulated() - (behind - behindBefore) - displayed);
        behindBefore = behind;
        trial.dropped += frame.dropped;
        if (&delta != deltas.data() && frame.raw <= Smoothness::longestFrame) {
            ++measured;
            trial.animationError += error;
            trial.irregularFrames += Smoothness::isIrregular(error, displayed) ? 1 : 0;
        }
    }
    trial.animationError /= static_cast<double>(std::max<std::int64_t>(measured, 1));
    return trial;
}

DeltaSpan trialFrames(DeltaSpan deltas, std::size_t index)
{
    const std::size_t count = std::min<std::size_t>(deltas.size(), 5000);
    return deltas.subspan(std::min(index - std::min(index, count / 10), deltas.size() - count), count);
}

} // namespace loopscope
