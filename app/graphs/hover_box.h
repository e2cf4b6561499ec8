#pragma once

#include "app/graphs/graph.h"

namespace loopscope {

/// The box beside the pointer: a frame, its values in one graph, and the marks nearby.
class HoverBox {
    Q_DECLARE_TR_FUNCTIONS(HoverBox)

public:
    /// It keeps inside `room` if it can.
    HoverBox(const GraphKind& kind, const GraphContext& context, ReadingPoint point, QPoint pointer,
             const QRect& room);

    ReadingPoint point() const { return m_point; }
    const QRect& box() const { return m_box; }
    void paint(QPainter& painter, const GraphStyle& style) const;

private:
    void addMarksNear(int x, const GraphContext& context, int widest);
    QSize sizeIn(const GraphStyle& style) const;

    ReadingPoint m_point;
    std::vector<Reading> m_lines;
    QRect m_box;
};

} // namespace loopscope
