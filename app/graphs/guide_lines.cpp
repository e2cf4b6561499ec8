#include "app/graphs/guide_lines.h"

#include "app/graphs/graph.h"

#include <QPainter>

namespace loopscope {

void paintGuideLines(QPainter& painter, const Graph& graph, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    const std::vector<int> lanes = context.source.lanesIn(graph.kind());
    const int dash = std::max(style.line / 3, 2);
    std::vector<double> guides(lanes.size());
    for (int x = graph.plot().left(); x + dash <= graph.plot().right(); x += 2 * dash) {
        const Nanoseconds time = context.time.timeAt(x + dash / 2.0);
        std::ranges::transform(lanes, guides.begin(), [&](int lane) {
            return graph.kind().guideOf(context.source.lanes[lane].settingsAt(time));
        });
        for (std::ptrdiff_t index = 0; index < std::ssize(guides); ++index) {
            const double guide = guides[index];
            const bool isDrawnAlready = std::ranges::find(guides, guide) - guides.begin() < index;
            if (guide <= 0 || guide < graph.axis().low || guide > graph.axis().high || isDrawnAlready)
                continue;
            const bool isOwn = lanes.size() > 1 && std::ranges::count(guides, guide) == 1;
            painter.fillRect(x, qRound(graph.yOf(guide)), dash, 1,
                             isOwn ? style.lanes[lanes[index]] : style.guide);
        }
    }
}

} // namespace loopscope
