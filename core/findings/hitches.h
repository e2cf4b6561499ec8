#pragma once

#include "core/findings/deltas.h"
#include "core/findings/findings.h"

namespace loopscope {

/// `tick` is the clock's resolution in seconds, if it is coarse: a frame one tick long is no hitch.
std::vector<Finding> hitchFindings(DeltaSpan deltas, double tick);

/// Each counts, also where one finding tells of many.
std::size_t countHitches(DeltaSpan deltas);

} // namespace loopscope
