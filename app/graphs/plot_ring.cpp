#include "app/graphs/plot_ring.h"

#include <QPainter>

namespace loopscope {

void PlotRing::paint(QPainter& painter, QPoint topLeft, int height, const PlotScene& scene)
{
    const TimeAxis& time = scene.time;
    if (const QSize size(time.columns, height); m_image.size() != size) {
        m_image = QImage(size, QImage::Format_RGB32);
        invalidate();
    }
    if (m_image.isNull())
        return;
    if (std::exchange(m_perColumn, time.perColumn) != time.perColumn)
        invalidate();
    forgetChanged(scene);
    const std::int64_t keptBegin = std::clamp(m_validBegin, time.firstColumn, time.endColumn());
    const std::int64_t keptEnd = std::clamp(m_validEnd, keptBegin, time.endColumn());
    draw(scene, time.firstColumn, keptBegin);
    draw(scene, keptEnd, time.endColumn());
    m_validBegin = time.firstColumn;
    m_validEnd = time.endColumn();

    // In device pixels, so that these are plain copies at any scale.
    const double ratio = scene.style.pixelRatio;
    const QTransform logical = painter.transform();
    painter.scale(1 / ratio, 1 / ratio);
    const QPoint corner = topLeft * ratio;
    const int seam = static_cast<int>(time.firstColumn % time.columns);
    painter.drawImage(corner, m_image, QRect(seam, 0, time.columns - seam, height));
    if (seam > 0)
        painter.drawImage(corner + QPoint(time.columns - seam, 0), m_image, QRect(0, 0, seam, height));
    painter.setTransform(logical);
}

void PlotRing::forgetChanged(const PlotScene& scene)
{
    const GraphSource& source = scene.source;
    for (std::size_t lane = 0; lane < source.lanes.size(); ++lane) {
        const Trace& trace = *source.lanes[lane].trace;
        forgetChanged(trace, {trace.first(), trace.size()}, m_seenLanes[lane], scene);
    }
    // A frame's costs are known only after it has been drawn.
    if (const FrameCosts* costs = source.costs;
        costs != nullptr && scene.kind.id == GraphId::Cost && source.lead()) {
        const std::int64_t known = std::min({costs->update.size(), costs->stage.size(), costs->tool.size()});
        forgetChanged(*source.lead(), {costs->update.first(), known}, m_seenCosts, scene);
    }
}

void PlotRing::forgetChanged(const Trace& trace, Seen now, Seen& seen, const PlotScene& scene)
{
    if (now.size != seen.size) {
        const std::int64_t index = std::clamp(seen.size, trace.first(), trace.size());
        m_validEnd = std::min(m_validEnd, trace.startOf(index) / m_perColumn - 1);
    }
    if (now.first != seen.first &&
        scene.time.range().from <= trace.startOf(std::min(trace.first() + 1, trace.size())))
        invalidate();
    seen = now;
}

void PlotRing::draw(const PlotScene& scene, std::int64_t begin, std::int64_t end)
{
    while (begin < end) {
        const int left = static_cast<int>(begin % m_image.width());
        const int count = static_cast<int>(std::min<std::int64_t>(end - begin, m_image.width() - left));
        paintColumns(scene, begin, count, m_image, left);
        begin += count;
    }
}

} // namespace loopscope
