#pragma once

#include "core/trace/trace.h"
#include "tests/bench/bench.h"

#include <QSize>

namespace loopscope::bench {

/// How long each takes to repaint a graph of a trace's raw deltas, with axes.
Peer repaintWithQCustomPlot(const Trace& trace, QSize size, int count);
Peer repaintWithQtCharts(const Trace& trace, QSize size, int count);

} // namespace loopscope::bench
