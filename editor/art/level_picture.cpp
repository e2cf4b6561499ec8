#include "editor/art/level_picture.h"

#include "editor/art/game_art.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>

#include <cmath>

namespace loopscope {
namespace {

void paintOwnCell(QPainter& painter, const QRect& box, char32_t character, const Legend& legend)
{
    const int margin = box.width() / 12;
    painter.fillRect(box.adjusted(margin, margin, -margin, -margin), cellColour(character, legend));
    if (box.width() < 12 || qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr)
        return;
    QFont font = painter.font();
    font.setPixelSize(box.height() * 3 / 4);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(art::skyColour());
    painter.drawText(box, Qt::AlignCenter, textOf(character));
}

} // namespace

QColor cellColour(char32_t character, const Legend& legend)
{
    const auto kind = legend.kindOf(character);
    if (character == noCell || kind == Kind::Empty)
        return art::skyColour();
    // The golden angle keeps neighbouring characters far apart in hue.
    return kind ? art::colourOf(*kind) : QColor::fromHsv(static_cast<int>(character * 137 % 360), 120, 225);
}

void paintFlat(QImage& image, QPoint origin, double cellPixels, const Plan& plan, const Legend& legend)
{
    std::array<QRgb, 128> ascii{};
    for (char32_t character = 0; character < ascii.size(); ++character)
        ascii[character] = cellColour(character, legend).rgb();
    std::array<std::pair<char32_t, QRgb>, 256> recent{};
    const auto otherColour = [&](char32_t character) {
        auto& entry = recent[character % recent.size()];
        if (entry.first != character)
            entry = {character, cellColour(character, legend).rgb()};
        return entry.second;
    };
    const auto cellAt = [&](int pixel) { return static_cast<int>(std::floor((pixel + 0.5) / cellPixels)); };
    std::vector<unsigned> columns(image.width());
    for (int x = 0; x < image.width(); ++x)
        columns[x] = static_cast<unsigned>(cellAt(x - origin.x()));
    for (int y = 0; y < image.height(); ++y) {
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(y));
        const int cellY = cellAt(y - origin.y());
        if (y > 0 && cellY == cellAt(y - 1 - origin.y())) {
            std::copy_n(reinterpret_cast<const QRgb*>(image.constScanLine(y - 1)), image.width(), pixel);
            continue;
        }
        const Row row = cellY >= 0 && cellY < plan.height() ? plan.rows[cellY] : Row();
        for (const unsigned column : columns) {
            const char32_t character = column < row.size() ? row[column] : noCell;
            *pixel++ = character < ascii.size() ? ascii[character] : otherColour(character);
        }
    }
}

void paintGround(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                 const Legend& legend)
{
    art::paintTiles(painter, cells, cellPixels,
                    [&](int x, int y) { return legend.playsAs(plan.at({x, y})); });
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const char32_t character = plan.at({x, y});
            if (character != noCell && !legend.kindOf(character))
                paintOwnCell(painter,
                             {(QPoint(x, y) - cells.topLeft()) * cellPixels, QSize(cellPixels, cellPixels)},
                             character, legend);
        }
    }
}

void paintActorAt(QPainter& painter, Kind kind, QPoint cell, int cellPixels)
{
    const Box box = startBox(kind, {cell.x(), cell.y()});
    art::paintActor(
        painter, kind,
        {QPointF(box.position.x, box.position.y) * cellPixels, QSizeF(box.size.x, box.size.y) * cellPixels});
}

QImage tileStrip(const std::vector<char32_t>& characters, const Legend& legend, int cellPixels)
{
    QImage strip(static_cast<int>(characters.size()) * cellPixels, cellPixels, QImage::Format_RGB32);
    QPainter painter(&strip);
    for (const char32_t character : characters) {
        painter.save();
        painter.setClipRect(0, 0, cellPixels, cellPixels);
        paintGround(painter, {0, 0, 1, 1}, cellPixels, Plan::filled({1, 1}, character), legend);
        if (const Kind kind = legend.playsAs(character); isActor(kind)) {
            const Vec size = startBox(kind, {}).size;
            QRectF box(
                {}, QSizeF(size.x, size.y).scaled(cellPixels * 0.72, cellPixels * 0.72, Qt::KeepAspectRatio));
            box.moveCenter(QPointF(cellPixels, cellPixels) / 2);
            art::paintActor(painter, kind, box);
        }
        painter.restore();
        painter.translate(cellPixels, 0);
    }
    return strip;
}

QByteArray pngBytes(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace loopscope
