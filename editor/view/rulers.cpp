#include "editor/view/rulers.h"

#include "editor/art/game_art.h"

#include <QPainter>
#include <QWidget>

namespace loopscope {

void paintRulers(QPainter& painter, const Viewport& view, const QRect& cells, const QWidget& widget)
{
    QFont font = widget.font();
    font.setPointSizeF(std::max(6.0, font.pointSizeF() * 0.8));
    painter.setFont(font);
    const int height = painter.fontMetrics().height();
    const int width = painter.fontMetrics().horizontalAdvance(QString::number(cells.height())) + 6;
    painter.fillRect(0, 0, widget.width(), height, widget.palette().window());
    painter.fillRect(0, 0, width, widget.height(), widget.palette().window());
    painter.setPen(art::faded(widget.palette().windowText().color(), 170));
    const double scale = widget.devicePixelRatioF();
    int every = 1;
    for (int step = 0; every * view.cellPixels / scale < 36; ++step)
        every = step % 3 == 1 ? every * 5 / 2 : every * 2;
    const QRect visible = view.visibleCells() & cells;
    const auto centre = [&](int x, int y) { return QRectF(view.pixelsOf({x, y, 1, 1})).center() / scale; };
    for (int x = visible.left(); x <= visible.right(); ++x) {
        if ((x + 1) % every == 0 && centre(x, 0).x() > width + 8)
            painter.drawText(QRectF(centre(x, 0).x() - 30, 0, 60, height), Qt::AlignCenter,
                             QString::number(x + 1));
    }
    for (int y = visible.top(); y <= visible.bottom(); ++y) {
        if ((y + 1) % every == 0 && centre(0, y).y() > height * 1.5)
            painter.drawText(QRectF(0, centre(0, y).y() - height / 2.0, width, height), Qt::AlignCenter,
                             QString::number(y + 1));
    }
}

} // namespace loopscope
