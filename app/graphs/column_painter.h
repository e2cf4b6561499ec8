#pragma once

#include "app/graphs/graph_source.h"
#include "app/graphs/graph_style.h"
#include "app/graphs/value_axis.h"

namespace loopscope {

/// All that decides the pixels of a graph's columns.
struct PlotScene {
    const GraphKind& kind;
    const GraphSource& source;
    const GraphStyle& style;
    const TimeAxis& time;
    const ValueAxis& values;
    const std::vector<double>& gridValues;
};

/// Draws `count` of the time axis's columns, from `firstColumn` on, into the image from `left` on.
/// A column depends on no later frame than the one that spans its right edge.
void paintColumns(const PlotScene& scene, std::int64_t firstColumn, int count, QImage& image, int left);

} // namespace loopscope
