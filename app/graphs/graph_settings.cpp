#include "app/graphs/graph_settings.h"

#include "app/graphs/graph_stack.h"

namespace loopscope {
namespace {

constexpr int graphStateVersion = 1;

} // namespace

QVariantMap savedGraphSettings(const GraphStack& stack)
{
    QVariantMap axes;
    for (const Graph& graph : stack.graphs()) {
        if (graph.mode() == AxisMode::Fixed)
            axes[graph.kind().key] = QVariantList{graph.axis().low, graph.axis().high};
        else if (graph.mode() == AxisMode::Logarithmic)
            axes[graph.kind().key] = "log";
    }
    return {{"version", graphStateVersion}, {"graphs", stack.shownGraphs()}, {"axes", axes}};
}

void restoreGraphSettings(GraphStack& stack, const QVariantMap& state)
{
    const QVariantMap known = state.value("version").toInt() == graphStateVersion ? state : QVariantMap();
    const QVariantMap axes = known.value("axes").toMap();
    for (Graph& graph : stack.graphs()) {
        const QVariant axis = axes.value(graph.kind().key);
        graph.setMode(axis.toString() == "log" ? AxisMode::Logarithmic : AxisMode::Automatic);
        if (const QVariantList range = axis.toList(); range.size() == 2)
            graph.fixAxis(range[0].toDouble(), range[1].toDouble());
    }
    stack.showGraphs(known.value("graphs").toStringList());
}

} // namespace loopscope
