#include "editor/art/game_art.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace loopscope::art {
namespace {

constexpr QRgb ink = 0x141a2e;

/// A pseudo-random number that depends only on the cell, so that a tile always looks the same.
unsigned scatter(int x, int y)
{
    unsigned value = static_cast<unsigned>(x) * 0x9E3779B1U ^ static_cast<unsigned>(y) * 0x85EBCA77U;
    value = (value ^ value >> 15U) * 0x2C1B3C6DU;
    return value ^ value >> 13U;
}

void paintGlow(QPainter& painter, QPointF centre, double radius, const QColor& colour)
{
    QRadialGradient glow(centre, radius);
    glow.setColorAt(0, colour);
    glow.setColorAt(0.55, faded(colour, colour.alpha() * 2 / 5));
    glow.setColorAt(1, faded(colour, 0));
    painter.fillRect(QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)), glow);
}

void paintStar(QPainter& painter, const QRect& tile, unsigned variety)
{
    if (variety % 13 != 0 || tile.width() < 8)
        return;
    const int dot = std::max(1, tile.width() / (variety % 3 == 0 ? 10 : 20));
    const auto room = static_cast<unsigned>(tile.width() - dot);
    painter.fillRect(tile.x() + static_cast<int>((variety >> 8U) % room),
                     tile.y() + static_cast<int>((variety >> 16U) % room), dot, dot,
                     QColor(190, 205, 255, 40 + static_cast<int>((variety >> 24U) % 90)));
}

void paintWall(QPainter& painter, const QRect& tile, Cell cell, const KindAt& kindAt)
{
    const auto [x, y] = cell;
    const QColor stone = colourOf(Kind::Wall).darker(112 + static_cast<int>(scatter(x, y) % 4) * 4);
    painter.fillRect(tile, stone);
    const int size = tile.width();
    if (size < 8)
        return;
    const int line = std::max(1, size / 18);
    const QColor mortar = stone.darker(122);
    painter.fillRect(tile.x(), tile.y() + size / 2 - line, size, line, mortar);
    painter.fillRect(tile.x(), tile.y() + size - line, size, line, mortar);
    painter.fillRect(tile.x() + size - line, tile.y(), line, size / 2, mortar);
    painter.fillRect(tile.x() + size / 2, tile.y() + size / 2, line, size / 2, mortar);
    if (kindAt(x - 1, y) != Kind::Wall)
        painter.fillRect(tile.x(), tile.y(), line, size, stone.lighter(125));
    if (kindAt(x + 1, y) != Kind::Wall)
        painter.fillRect(tile.x() + size - line, tile.y(), line, size, stone.darker(150));
    if (kindAt(x, y + 1) != Kind::Wall)
        painter.fillRect(tile.x(), tile.y() + size - 2 * line, size, 2 * line, stone.darker(160));
    // Moss marks what can be stood on.
    if (const Kind above = kindAt(x, y - 1); above != Kind::Wall && above != Kind::Lava) {
        painter.fillRect(tile.x(), tile.y(), size, size / 5, QColor(0x4fb58b));
        painter.fillRect(tile.x(), tile.y(), size, line, QColor(0x9be8b8));
        painter.fillRect(tile.x() + static_cast<int>(scatter(y, x) % 3) * size / 4, tile.y() + size / 5,
                         size / 3, 2 * line, QColor(0x4fb58b));
    }
}

void paintLava(QPainter& painter, const QRect& tile, Cell cell, const KindAt& kindAt)
{
    const bool isSurface = kindAt(cell.x, cell.y - 1) != Kind::Lava;
    const QColor deep(0xe2431e);
    QLinearGradient heat(tile.topLeft(), tile.bottomLeft());
    heat.setColorAt(0, isSurface ? QColor(0xffd35c) : deep);
    heat.setColorAt(0.25, isSurface ? QColor(0xff8a2b) : deep);
    heat.setColorAt(1, deep);
    painter.fillRect(tile, heat);
    const int size = tile.width();
    const unsigned variety = scatter(cell.x, cell.y);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(QColor(255, 200, 90, 130));
    const double radius = size * (0.05 + 0.02 * (variety % 4));
    painter.drawEllipse(QPointF(tile.x() + size * (0.2 + 0.06 * ((variety >> 4U) % 10)),
                                tile.y() + size * (0.4 + 0.04 * ((variety >> 12U) % 10))),
                        radius, radius);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

/// The painter's unit is the cell.
void paintShapes(QPainter& painter, Kind kind, double phase)
{
    for (const Shape& shape : infoOf(kind).picture) {
        const QRectF box(shape.box.position.x + shape.swing * std::sin(phase * 2 * std::numbers::pi),
                         shape.box.position.y, shape.box.size.x, shape.box.size.y);
        painter.setBrush(QColor(shape.colour));
        // Square parts meet their like in the next cell, where a soft edge would show as a seam.
        painter.setRenderHint(QPainter::Antialiasing, shape.rounding > 0);
        if (shape.isGlow)
            paintGlow(painter, box.center(), box.width() / 2 + actorMargin, faded(QColor(shape.colour), 130));
        else
            painter.drawRoundedRect(box, shape.rounding, shape.rounding);
    }
}

// The actors are drawn in cells, from the top left corner of their boxes, facing right.

void paintPlayer(QPainter& painter, const Pose& pose, bool isSquat)
{
    const QColor suit = pose.colour.isValid() ? pose.colour : colourOf(Kind::Player);
    const double swing = pose.airborne ? 0.1 : 0.14 * std::sin(pose.phase * 2 * std::numbers::pi);
    // In a squat box the body is pressed flat, so that the head stays round.
    const QTransform whole = painter.transform();
    const QTransform body = isSquat ? QTransform(1, 0, 0, 0.68, 0, 0.48) * whole : whole;
    painter.setTransform(body);
    painter.setBrush(suit.darker(165));
    painter.drawRoundedRect(QRectF(0.12 - swing, 1.05, 0.25, pose.airborne ? 0.34 : 0.45), 0.08, 0.08);
    painter.drawRoundedRect(QRectF(-0.06, 0.62, 0.24, 0.44), 0.08, 0.08);
    painter.setBrush(suit.darker(130));
    painter.drawRoundedRect(QRectF(0.43 + swing, 1.05, 0.25, 0.45), 0.08, 0.08);
    painter.setBrush(suit);
    painter.drawRoundedRect(QRectF(0.08, 0.55, 0.64, 0.65), 0.16, 0.16);
    painter.setTransform(QTransform::fromScale(1, isSquat ? 1.45 : 1) * whole);
    painter.setBrush(suit.lighter(118));
    painter.drawRoundedRect(QRectF(0, 0, 0.8, 0.68), 0.3, 0.3);
    painter.setBrush(QColor(ink));
    painter.drawRoundedRect(QRectF(0.26, 0.16, 0.51, 0.34), 0.15, 0.15);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(0.47, 0.33), 0.05, 0.08);
    painter.drawEllipse(QPointF(0.65, 0.33), 0.05, 0.08);
    painter.setTransform(body);
    painter.setBrush(suit.darker(130));
    painter.drawRoundedRect(QRectF(0.3 - swing, pose.airborne ? 0.66 : 0.76, 0.2, 0.32), 0.09, 0.09);
}

void paintCoin(QPainter& painter, const Pose& pose)
{
    const QColor gold = colourOf(Kind::Coin);
    const QPointF centre(0.3, 0.3);
    const double turn = 0.3 + 0.7 * std::abs(std::cos(pose.phase * std::numbers::pi));
    paintGlow(painter, centre, 0.7, faded(gold, 90));
    painter.setBrush(QColor(0xd99a1b));
    painter.drawEllipse(centre, 0.3 * turn, 0.3);
    painter.setBrush(gold);
    painter.drawEllipse(centre, 0.23 * turn, 0.23);
    painter.setBrush(QColor(0xfff6cf));
    painter.drawRoundedRect(QRectF(0.3 - 0.04 * turn, 0.16, 0.08 * turn, 0.28), 0.03, 0.03);
}

void paintMovingLava(QPainter& painter, Kind kind, const Pose& pose)
{
    paintGlow(painter, {0.5, 0.5}, 0.5 + actorMargin, faded(colourOf(Kind::Lava), 200));
    QRadialGradient heat({0.5, 0.5}, 0.62 + 0.07 * std::sin(pose.phase * 2 * std::numbers::pi));
    heat.setColorAt(0, QColor(0xffe98a));
    heat.setColorAt(0.5, QColor(0xff9a2e));
    heat.setColorAt(1, QColor(0xe2431e));
    painter.setBrush(heat);
    painter.drawRoundedRect(QRectF(0, 0, 1, 1), 0.24, 0.24);

    // Arrowheads tell which way it goes.
    painter.setBrush(QColor(120, 24, 8, 190));
    painter.translate(0.5, 0.5);
    painter.rotate(kind == Kind::SidewaysLava ? 90 : 0);
    for (int heads = kind == Kind::DrippingLava ? 1 : 2; heads > 0; --heads) {
        painter.drawPolygon(QPolygonF({{-0.17, 0.14}, {0.17, 0.14}, {0, 0.36}}));
        painter.rotate(180);
    }
}

void paintMonster(QPainter& painter, const Pose& pose)
{
    const QColor hide = colourOf(Kind::Monster);
    const double swing = 0.08 * std::sin(pose.phase * 2 * std::numbers::pi);
    painter.setBrush(hide.darker(170));
    painter.drawRoundedRect(QRectF(0.14 - swing, 1.6, 0.38, 0.4), 0.12, 0.12);
    painter.drawRoundedRect(QRectF(0.68 + swing, 1.6, 0.38, 0.4), 0.12, 0.12);
    painter.setBrush(hide);
    painter.drawRoundedRect(QRectF(0, 0, 1.2, 1.78), 0.45, 0.45);
    painter.setBrush(hide.lighter(125));
    painter.drawEllipse(QPointF(0.66, 1.42), 0.34, 0.24);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(0.7, 0.52), 0.27, 0.27);
    painter.setBrush(QColor(ink));
    painter.drawEllipse(QPointF(0.8, 0.55), 0.12, 0.13);
    painter.drawPolygon(QPolygonF({{0.38, 0.16}, {1.04, 0.36}, {1.02, 0.45}, {0.36, 0.28}}));
    painter.drawRoundedRect(QRectF(0.34, 0.92, 0.74, 0.24), 0.1, 0.1);
    painter.setBrush(Qt::white);
    for (const double x : {0.42, 0.63, 0.84})
        painter.drawPolygon(QPolygonF({{x, 0.92}, {x + 0.16, 0.92}, {x + 0.08, 1.08}}));
}

} // namespace

QColor faded(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

QColor skyColour()
{
    return colourOf(Kind::Empty);
}

QColor colourOf(Kind kind)
{
    return {infoOf(kind).colour};
}

void paintTiles(QPainter& painter, const QRect& cells, int cellPixels, const KindAt& kindAt)
{
    const auto tileAt = [&](int x, int y) {
        return QRect((x - cells.x()) * cellPixels, (y - cells.y()) * cellPixels, cellPixels, cellPixels);
    };
    const auto forEachCell = [&](const QRect& area, const auto& paint) {
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x)
                paint(x, y, kindAt(x, y));
        }
    };
    const QRect whole(QPoint(), cells.size() * cellPixels);
    painter.save();
    painter.setClipRect(whole, Qt::IntersectClip);
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(whole, skyColour());
    forEachCell(cells, [&](int x, int y, Kind kind) {
        if (kind == Kind::Wall)
            paintWall(painter, tileAt(x, y), {x, y}, kindAt);
        else if (kind != Kind::Lava)
            paintStar(painter, tileAt(x, y), scatter(x, y));
    });

    QImage glow(3 * cellPixels, 3 * cellPixels, QImage::Format_ARGB32_Premultiplied);
    glow.fill(Qt::transparent);
    QPainter glowPainter(&glow);
    paintGlow(glowPainter, QRectF(glow.rect()).center(), 1.5 * cellPixels, faded(colourOf(Kind::Lava), 130));
    glowPainter.end();
    forEachCell(cells.adjusted(-1, -1, 1, 1), [&](int x, int y, Kind kind) {
        if (kind == Kind::Lava)
            painter.drawImage(tileAt(x - 1, y - 1).topLeft(), glow);
    });
    forEachCell(cells, [&](int x, int y, Kind kind) {
        if (kind == Kind::Lava)
            paintLava(painter, tileAt(x, y), {x, y}, kindAt);
    });
    forEachCell(cells.adjusted(-1, -1, 1, 1), [&](int x, int y, Kind kind) {
        if (!isOfTheBook(kind) && !isActor(kind))
            paintActor(painter, kind, tileAt(x, y));
    });
    painter.restore();
}

void paintActor(QPainter& painter, Kind kind, const QRectF& box, const Pose& pose)
{
    const Vec size = startBox(kind, {}).size;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.translate(pose.facesLeft ? box.topRight() : box.topLeft());
    painter.scale((pose.facesLeft ? -1 : 1) * box.width() / size.x, box.height() / size.y);
    if (kind == Kind::Player)
        paintPlayer(painter, pose, box.height() < 1.45 * box.width());
    else if (kind == Kind::Coin)
        paintCoin(painter, pose);
    else if (kind == Kind::Monster)
        paintMonster(painter, pose);
    else if (isMovingLava(kind))
        paintMovingLava(painter, kind, pose);
    else
        paintShapes(painter, kind, pose.phase);
    painter.restore();
}

} // namespace loopscope::art
