#pragma once

#include "app/graphs/graph.h"

// Changes of setting, as they are drawn over a plot.

namespace loopscope {

struct MarkLabel {
    QString text;
    QRect box;
};

/// Beside their lines, in up to three rows under the one that spikes' labels use. Later marks choose first.
std::vector<MarkLabel> markLabelsIn(const QRect& plot, const GraphContext& context);

void paintMarkLines(QPainter& painter, const QRect& plot, const GraphContext& context);
void paintMarkLabels(QPainter& painter, const QRect& plot, const GraphContext& context);

} // namespace loopscope
