#include "app/check/check_overlay.h"

#include "app/check/background_checker.h"

#include <QImage>
#include <QPainter>

namespace loopscope {
namespace {

// These lie on the level's own colours, not on the window's, so each has a dark edge instead of a theme.
constexpr QRgb overlayEdge = qRgba(10, 14, 24, 170);
constexpr QRgb overlayRoute = qRgb(110, 240, 200);
constexpr QRgb overlayArea = qRgba(70, 220, 170, 70);
constexpr QRgb overlayMissed = qRgb(255, 90, 200);

/// Not cosmetic, since those are measured in device pixels and come out thin on a scaled screen.
QPen pixelPen(QRgb colour, double width, double cellPixels)
{
    return {QColor::fromRgba(colour), width / cellPixels, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void paintReachedArea(QPainter& painter, const QRect& visible, const Area& area)
{
    const QRect cells = visible & QRect(0, 0, area.width(), area.height());
    if (cells.isEmpty())
        return;
    // Zoomed far out, a sample of the cells will do.
    const int stride = 1 + std::max(cells.width(), cells.height()) / 512;
    const QPoint corner(cells.left() / stride, cells.top() / stride);
    QImage image(QRect(corner, QPoint(cells.right() / stride, cells.bottom() / stride)).size(),
                 QImage::Format_ARGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x)
            row[x] = area.contains({(corner.x() + x) * stride, (corner.y() + y) * stride}) ? overlayArea : 0;
    }
    painter.drawImage(QRectF(corner * stride, image.size() * stride), image);
}

/// As dots, which hide less of the level than a line and are far quicker to draw than a wide one.
void paintRouteDots(QPainter& painter, const QRect& visible, const QPolygonF& path, double cellPixels)
{
    const QRectF nearby = QRectF(visible).adjusted(-1, -1, 1, 1);
    const double width = std::clamp(cellPixels / 5, 2.0, 5.0);
    QPolygonF dots;
    QPointF last(-1e9, 0);
    for (const QPointF point : path) {
        if (QLineF(last, point).length() * cellPixels < 1.7 * width)
            continue;
        last = point;
        if (nearby.contains(point))
            dots << point;
    }
    painter.setPen(pixelPen(overlayEdge, width + 2, cellPixels));
    painter.drawPoints(dots);
    painter.setPen(pixelPen(overlayRoute, width, cellPixels));
    painter.drawPoints(dots);
}

void paintMissedCoins(QPainter& painter, const QRect& visible, const std::vector<Cell>& coins,
                      double cellPixels)
{
    constexpr int mostRings = 500;
    const double radius = std::max(0.8, 6 / cellPixels);
    const int margin = static_cast<int>(radius) + 1;
    const QRect nearby = visible.adjusted(-margin, -margin, margin, margin);
    painter.setBrush(Qt::NoBrush);
    int rings = 0;
    for (const Cell coin : coins) {
        if (!nearby.contains(coin.x, coin.y) || ++rings > mostRings)
            continue;
        for (const QPen& pen :
             {pixelPen(overlayEdge, 4.5, cellPixels), pixelPen(overlayMissed, 2.5, cellPixels)}) {
            painter.setPen(pen);
            painter.drawEllipse(QPointF(coin.x + 0.5, coin.y + 0.4), radius, radius);
        }
    }
}

} // namespace

void paintCheck(QPainter& painter, const QRect& visible, const RateCheck& check, CheckLayers layers)
{
    const double cellPixels = painter.worldTransform().m11();
    painter.save();
    // The old verdict fades rather than vanishes, since the new one is often the same.
    painter.setOpacity(check.progress == RateCheck::Stale ? 0.4 : 1);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    if (layers.area)
        paintReachedArea(painter, visible, check.result.reached);
    painter.setRenderHint(QPainter::Antialiasing);
    if (layers.route)
        paintRouteDots(painter, visible, check.path, cellPixels);
    if (layers.missedCoins && check.progress != RateCheck::Looking)
        paintMissedCoins(painter, visible, check.result.missedCoins, cellPixels);
    painter.restore();
}

} // namespace loopscope
