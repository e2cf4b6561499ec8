#pragma once

#include "app/graphs/column_painter.h"

#include <QImage>

namespace loopscope {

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
    Seen m_seenCosts;
};

} // namespace loopscope
