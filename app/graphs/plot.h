#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/graph_style.h"
#include "app/graphs/value_axis.h"

#include <QImage>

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

/// A graph's pixels, in a ring: time's column c lives at c modulo the width. Scrolling moves nothing, and
/// draws only the columns that have come into view or gained frames.
class PlotRing {
public:
    /// For any change but scrolling, zooming, resizing and the growth of the traces.
    void invalidate() { m_validEnd = m_validBegin; }

    /// Brings the pixels up to date and copies them out. `height` is in device pixels.
    void paint(QPainter& painter, QPoint topLeft, int height, const PlotScene& scene);

private:
    struct Seen {
        std::int64_t first = 0;
        std::int64_t size = 0;
    };

    void forgetChanged(const PlotScene& scene);
    void forgetChanged(const Trace& trace, Seen now, Seen& seen, const PlotScene& scene);
    void draw(const PlotScene& scene, std::int64_t begin, std::int64_t end);

    QImage m_image;
    Nanoseconds m_perColumn{};
    std::int64_t m_validBegin = 0;
    std::int64_t m_validEnd = 0;
    std::array<Seen, limits::lanes> m_seenLanes;
};

} // namespace loopscope
