#pragma once

#include <loopscope/time.h>

#include <span>
#include <vector>

namespace loopscope {

using DeltaSpan = std::span<const Nanoseconds>;

std::vector<double> inSeconds(DeltaSpan deltas);

/// The value that `fraction` of `values` are below. They must not be empty.
double quantileOf(std::vector<double> values, double fraction);

/// The median of how far `values` are from `from`. They must not be empty.
double medianDistance(std::vector<double> values, double from);

/// The median in seconds, of a sample if there are very many.
double typicalDelta(DeltaSpan deltas);

/// Whether most parts of a run mix long frames with short ones. No hitch stands out of such a run.
bool isUnevenThroughout(DeltaSpan deltas);

} // namespace loopscope
