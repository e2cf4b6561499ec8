#pragma once

#include "app/graphs/graph.h"
#include "app/graphs/graph_overlay.h"

namespace loopscope {

/// The times under the plots, with tags for the cursor and the selection. Labels may use all of `strip`.
void paintTimeRuler(QPainter& painter, const QRect& strip, const QRect& plots, const GraphContext& context,
                    const GraphOverlay& overlay);

} // namespace loopscope
