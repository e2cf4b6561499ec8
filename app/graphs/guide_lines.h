#pragma once

class QPainter;

namespace loopscope {

class Graph;
struct GraphContext;

/// The dashed lines for the budget, the step or the most steps: each stretch at the value that it had.
void paintGuideLines(QPainter& painter, const Graph& graph, const GraphContext& context);

} // namespace loopscope
