#include "editor/art/level_picture.h"

#include "editor/art/game_art.h"
#include "editor/document/number_cells.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>

#include <cmath>

namespace loopscope {
namespace {

QColor meanColour(const QImage& picture)
{
    QColor mean = picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
    mean.setAlpha(255);
    return mean;
}

/// By its place among the file's characters, so that the common ones are far apart in hue.
QColor automaticColour(char32_t character, const Legend& legend)
{
    const std::vector<char32_t>& all = legend.alphabet();
    const auto place = std::ranges::find(all, character);
    const auto rank = static_cast<int>(place - all.begin() + (place == all.end() ? character % 97 : 0));
    constexpr int goldenAngle = 137;
    constexpr std::array shades{std::pair(130, 230), std::pair(190, 190), std::pair(70, 245)};
    const auto [saturation, value] = shades.at(rank / 8 % shades.size());
    return QColor::fromHsv(rank * goldenAngle % 360, saturation, value);
}

} // namespace

void paintOwnLook(QPainter& painter, const QRect& box, char32_t character, const Legend& legend)
{
    const Look& look = legend.lookOf(character);
    if (!look.picture.isNull()) {
        // Pixel art stays sharp when it is enlarged.
        painter.setRenderHint(QPainter::SmoothPixmapTransform, look.picture.width() > box.width());
        painter.drawImage(box, look.picture);
        return;
    }
    const QColor colour = cellColour(character, legend);
    const bool isGround = legend.kindOf(character) && !isActor(legend.playsAs(character));
    const int margin = isGround ? 0 : box.width() / 12;
    painter.fillRect(box.adjusted(margin, margin, -margin, -margin), colour);
    if (box.width() < 12 || (isGround && look.colour.isValid()) ||
        qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr)
        return;
    const QString label = labelOf(character);
    QFont font = painter.font();
    font.setPixelSize(
        std::max(1, box.width() * 3 / (2 + 2 * static_cast<int>(numberOf(character) ? label.size() : 1))));
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(qGray(colour.rgb()) > 105 ? art::skyColour() : QColor(Qt::white));
    painter.drawText(box, Qt::AlignCenter, label);
}

QColor cellColour(char32_t character, const Legend& legend)
{
    const Look& look = legend.lookOf(character);
    if (!legend.hasOwnLook(character))
        return art::colourOf(legend.playsAs(character));
    if (!look.picture.isNull())
        return meanColour(look.picture);
    if (look.colour.isValid())
        return look.colour;
    const QColor colour = automaticColour(character, legend);
    return legend.kindOf(character) == Kind::Empty ? colour.darker(330) : colour;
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
                    [&](int x, int y) { return drawnKind(plan.at({x, y}), legend); });
    paintOwnLooks(painter, cells, cellPixels, plan, legend, true);
}

void paintOwnLooks(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                   const Legend& legend, bool withActors)
{
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const char32_t character = plan.at({x, y});
            if (legend.hasOwnLook(character) && (withActors || !isActor(legend.playsAs(character))))
                paintOwnLook(painter,
                             {(QPoint(x, y) - cells.topLeft()) * cellPixels, QSize(cellPixels, cellPixels)},
                             character, legend);
        }
    }
}

Kind drawnKind(char32_t character, const Legend& legend)
{
    return legend.hasOwnLook(character) ? Kind::Empty : legend.playsAs(character);
}

void paintActorAt(QPainter& painter, Kind kind, QPoint cell, int cellPixels, const Legend& legend)
{
    const Box box = startBox(kind, {cell.x(), cell.y()}, legend.mechanics().playerSize);
    art::paintActor(
        painter, kind,
        {QPointF(box.position.x, box.position.y) * cellPixels, QSizeF(box.size.x, box.size.y) * cellPixels},
        {.facesLeft = kind == Kind::Walker});
}

void paintWholeLevel(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                     const Legend& legend)
{
    paintGround(painter, cells, cellPixels, plan, legend);
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            if (const Kind kind = drawnKind(plan.at({x, y}), legend); isActor(kind))
                paintActorAt(painter, kind, {x, y}, cellPixels, legend);
        }
    }
}

QTransform thumbnailTransform(const Plan& plan, QSize size)
{
    const QSizeF cells = plan.bounds().size().expandedTo({1, 1});
    const double pixels = std::min(size.width() / cells.width(), size.height() / cells.height());
    const QSizeF margin = (size - cells * pixels) / 2;
    return {pixels, 0, 0, pixels, margin.width(), margin.height()};
}

QImage levelThumbnail(const Plan& plan, const Legend& legend, QSize size)
{
    // Drawn large and then scaled down, so that thin walls show.
    QImage image(size * (size.width() > 300 ? 2 : 4), QImage::Format_RGB32);
    const QTransform place = thumbnailTransform(plan, image.size());
    constexpr int smallestTile = 10;
    if (const auto pixels = static_cast<int>(place.m11()); pixels >= smallestTile) {
        image.fill(art::skyColour());
        QPainter painter(&image);
        painter.setTransform(QTransform::fromScale(1.0 / pixels, 1.0 / pixels) * place);
        paintWholeLevel(painter, plan.bounds(), pixels, plan, legend);
    } else {
        paintFlat(image, place.map(QPoint()), place.m11(), plan, legend);
    }
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QImage tileStrip(const std::vector<char32_t>& characters, const Legend& legend, int cellPixels)
{
    QImage strip(static_cast<int>(characters.size()) * cellPixels, cellPixels, QImage::Format_RGB32);
    QPainter painter(&strip);
    for (const char32_t character : characters) {
        painter.save();
        painter.setClipRect(0, 0, cellPixels, cellPixels);
        paintGround(painter, {0, 0, 1, 1}, cellPixels, Plan::filled({1, 1}, character), legend);
        if (const Kind kind = drawnKind(character, legend); isActor(kind)) {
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
