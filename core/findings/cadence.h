#pragma once

#include "core/findings/deltas.h"

// What a list of deltas reveals of the display and the clock behind it. The doubles are seconds.
namespace loopscope {

/// The resolution of the clock, if it is a millisecond or worse; else 0.
double coarseTick(DeltaSpan deltas);

/// The stretches of a run whose timestamps stay near the refreshes of one steady display.
struct Cadence {
    double period = 0;
    double share = 0; ///< of the run that keeps to it
    /// The same for the stretches among them that are read with a noisy clock.
    double noisyShare = 0;
    double noise = 0; ///< their median distance between a delta and a whole number of periods
    std::size_t noisyBegin = 0;
    std::size_t noisyEnd = 0;
};

Cadence findCadence(DeltaSpan deltas, double tick);

} // namespace loopscope
