#include "editor/view/edge_drag.h"

#include "core/limits.h"

namespace loopscope {

std::optional<EdgeDrag> EdgeDrag::from(QPointF pixel, const QRect& level, const Viewport& view, double reach)
{
    const QRectF box = view.pixelsOf(level);
    Qt::Edges edges;
    edges.setFlag(Qt::LeftEdge, pixel.x() < box.left());
    edges.setFlag(Qt::RightEdge, pixel.x() >= box.right());
    edges.setFlag(Qt::TopEdge, pixel.y() < box.top());
    edges.setFlag(Qt::BottomEdge, pixel.y() >= box.bottom());
    if (!edges || !box.adjusted(-reach, -reach, reach, reach).contains(pixel))
        return std::nullopt;
    return EdgeDrag(edges, level);
}

void EdgeDrag::moveTo(QPointF pixel, const Viewport& view)
{
    const QPoint line = view.cellAt(pixel + QPointF(0.5, 0.5) * view.cellPixels);
    constexpr int most = limits::levelSide - 1;
    if (m_edges.testFlag(Qt::LeftEdge))
        m_frame.setLeft(std::clamp(line.x(), m_frame.right() - most, m_frame.right()));
    if (m_edges.testFlag(Qt::RightEdge))
        m_frame.setRight(std::clamp(line.x() - 1, 0, most));
    if (m_edges.testFlag(Qt::TopEdge))
        m_frame.setTop(std::clamp(line.y(), m_frame.bottom() - most, m_frame.bottom()));
    if (m_edges.testFlag(Qt::BottomEdge))
        m_frame.setBottom(std::clamp(line.y() - 1, 0, most));
}

Qt::CursorShape EdgeDrag::pointerShape() const
{
    if (!m_edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge))
        return Qt::SizeHorCursor;
    if (!m_edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge))
        return Qt::SizeVerCursor;
    return m_edges.testFlag(Qt::LeftEdge) == m_edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                           : Qt::SizeBDiagCursor;
}

} // namespace loopscope
