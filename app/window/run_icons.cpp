#include "app/window/run_icons.h"

#include "editor/view/icons.h"

#include <QPainter>

namespace loopscope {
namespace {

void drawRunIcon(QPainter& painter, RunIcon icon)
{
    const auto solid = [&](const QPolygonF& shape) {
        painter.setBrush(painter.pen().color());
        painter.drawPolygon(shape);
    };
    QPen opaque = painter.pen(); // or an outline would show through its fill
    opaque.setColor(QColor(opaque.color().rgb()));
    painter.setPen(painter.pen().color().alphaF() > 0.5F ? opaque : painter.pen());
    if (icon == RunIcon::PreviousFrame || icon == RunIcon::Back)
        painter.setTransform(QTransform(-1, 0, 0, 1, 24, 0), true);
    switch (icon) {
    case RunIcon::Play:
        solid(QPolygonF({{7, 5}, {19, 12}, {7, 19}}));
        break;
    case RunIcon::Pause:
        solid(QPolygonF(QRectF(7, 5, 2.5, 14)));
        solid(QPolygonF(QRectF(14.5, 5, 2.5, 14)));
        break;
    case RunIcon::NextFrame:
    case RunIcon::PreviousFrame:
        solid(QPolygonF({{6, 6}, {14, 12}, {6, 18}}));
        painter.drawLine(18, 5, 18, 19);
        break;
    case RunIcon::Restart:
        painter.drawArc(QRectF(5, 5, 15, 15), 200 * 16, 300 * 16);
        painter.drawPolyline(QPolygonF({{5, 3.5}, {5.5, 8.5}, {10.5, 8.5}}));
        break;
    case RunIcon::Add:
        painter.drawLine(12, 5, 12, 19);
        painter.drawLine(5, 12, 19, 12);
        break;
    case RunIcon::Hitch:
        painter.drawPolyline(QPolygonF({{2, 18}, {9, 18}, {12, 4}, {15, 18}, {22, 18}}));
        break;
    case RunIcon::Back:
    case RunIcon::Forward:
        painter.drawPolyline(QPolygonF({{9, 5}, {16, 12}, {9, 19}}));
        break;
    }
}

} // namespace

QIcon runIcon(RunIcon icon)
{
    return drawnIcon([icon](QPainter& painter) { drawRunIcon(painter, icon); });
}

} // namespace loopscope
