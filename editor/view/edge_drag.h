#pragma once

#include "editor/view/viewport.h"

#include <optional>

namespace loopscope {

/// Resizing a level by dragging one of its edges, or a corner.
class EdgeDrag {
public:
    /// There is none unless `pixel` is just outside `level`, by at most `reach` pixels.
    static std::optional<EdgeDrag> from(QPointF pixel, const QRect& level, const Viewport& view,
                                        double reach);

    void moveTo(QPointF pixel, const Viewport& view);
    /// What the level would become, in its present cells.
    QRect frame() const { return m_frame; }
    Qt::CursorShape pointerShape() const;

private:
    EdgeDrag(Qt::Edges edges, const QRect& frame) : m_edges(edges), m_frame(frame) {}

    Qt::Edges m_edges;
    QRect m_frame;
};

} // namespace loopscope
