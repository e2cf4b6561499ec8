#include "core/findings/trial.h"

#include "core/trace/smoothness.h"

#include <algorithm>

namespace loopscope {

Trial tryLoop(DeltaSpan deltas, Stepper stepper, double displayHz)
{
    Trial trial;
    std::int64_t measured = 0;
    double behindBefore = 0;
    for (const Nanoseconds& delta : deltas) {
        const FrameSteps frame = stepper.advance(delta);
        const double behind = (1 - frame.blend) * frame.step;
        const double raw = toSeconds(frame.raw);
        const double displayed = displayHz > 0 ? std::max(1.0, std::round(raw * displayHz)) / displayHz : raw;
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
