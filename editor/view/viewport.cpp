#include "editor/view/viewport.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace loopscope {
namespace {

constexpr std::array<double, 23> zoomLadder{0.0625, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1,  2,  3,  4,  6,
                                            8,      10,    13,     16,   20,    26,  32,   40, 56, 80, 128};

} // namespace

QPoint Viewport::cellAt(QPointF pixel) const
{
    const QPointF place = (pixel - origin) / cellPixels;
    return {static_cast<int>(std::floor(place.x())), static_cast<int>(std::floor(place.y()))};
}

QRect Viewport::pixelsOf(const QRect& cells) const
{
    const QPoint corner = cells.topLeft() * cellPixels;
    const QPoint end = (cells.bottomRight() + QPoint(1, 1)) * cellPixels;
    return {origin + corner, QSize(std::max(1, end.x() - corner.x()), std::max(1, end.y() - corner.y()))};
}

void Viewport::zoomAbout(QPointF pixel, int steps)
{
    const auto from = steps > 0 ? std::ranges::upper_bound(zoomLadder, cellPixels) - zoomLadder.begin() - 1
                                : std::ranges::lower_bound(zoomLadder, cellPixels) - zoomLadder.begin();
    zoomTo(pixel, zoomLadder.at(std::clamp<std::ptrdiff_t>(from + steps, 0, std::ssize(zoomLadder) - 1)));
}

void Viewport::zoomTo(QPointF pixel, double pixels)
{
    origin = (pixel - (pixel - origin) * pixels / cellPixels).toPoint();
    cellPixels = pixels;
}

void Viewport::fit(const QRect& cells, int margin, double mostPixels)
{
    const double room = std::min((size.width() - 2.0 * margin) / std::max(1, cells.width()),
                                 (size.height() - 2.0 * margin) / std::max(1, cells.height()));
    cellPixels = room >= 1 ? std::floor(std::min(room, mostPixels)) : std::max(room, zoomLadder.front());
    origin = (QPointF(size.width(), size.height()) / 2 - QRectF(cells).center() * cellPixels).toPoint();
}

void Viewport::reveal(QPoint cell, int margin)
{
    const QRect box = pixelsOf({cell, cell}).adjusted(-margin, -margin, margin, margin);
    origin += QPoint(std::max(0, -box.left()) - std::max(0, box.right() - size.width()),
                     std::max(0, -box.top()) - std::max(0, box.bottom() - size.height()));
}

bool Viewport::scrollTowards(QPointF pixel, const QRect& cells, int margin)
{
    const auto along = [margin](int place, int length, int first, int last) {
        const auto stride = [margin](int overshoot, int hidden) {
            return overshoot > 0 ? std::clamp(hidden, 0, std::min(2 + overshoot / 2, 2 * margin)) : 0;
        };
        return stride(-place, margin - first) - stride(place - length, last + margin - length);
    };
    const QRect box = pixelsOf(cells);
    const QPoint step(along(qRound(pixel.x()), size.width(), box.left(), box.right()),
                      along(qRound(pixel.y()), size.height(), box.top(), box.bottom()));
    origin += step;
    return !step.isNull();
}

void Viewport::keepNear(const QRect& cells)
{
    constexpr int glimpse = 48;
    const QSize whole = pixelsOf(cells).size();
    origin = {std::max(glimpse - whole.width(), std::min(origin.x(), size.width() - glimpse)),
              std::max(glimpse - whole.height(), std::min(origin.y(), size.height() - glimpse))};
}

} // namespace loopscope
