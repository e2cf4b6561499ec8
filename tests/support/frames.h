#pragma once

#include "core/frames/frames.h"
#include "core/trace/smoothness.h"

#include <QString>

namespace loopscope::test {

Deltas deltasFromMs(const std::vector<double>& milliseconds);

/// One of tests/data/reference/traces, by its name without the extension.
Deltas referenceTrace(const QString& name);

/// From a simulated display with these settings, such as "hz=144,noise=0.5".
Deltas simulatedFrames(const QString& settings, int count);

/// A loop's totals over some frames.
Smoothness totalsOf(const QString& loop, const Deltas& deltas, double displayHz = 0);

} // namespace loopscope::test
