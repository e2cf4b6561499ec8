#include "app/stage/sprite_cache.h"

#include <QPainter>

#include <cmath>

namespace loopscope {
namespace {

constexpr int posesInACycle = 12;

int poseIndex(double phase)
{
    return static_cast<int>((phase - std::floor(phase)) * posesInACycle) % posesInACycle;
}

QImage clearImage(int width, int height)
{
    QImage image(width, height, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

} // namespace

void SpriteCache::setCellPixels(int pixels)
{
    if (std::exchange(m_cellPixels, pixels) != pixels)
        m_images.clear();
}

Sprite SpriteCache::actor(Kind kind, QPoint corner, art::Pose pose, bool isGhost)
{
    const int index = poseIndex(pose.phase);
    pose.phase = static_cast<double>(index) / posesInACycle;
    const quint64 flags = (pose.facesLeft ? 1 : 0) + (pose.airborne ? 2 : 0) + (isGhost ? 4 : 0);
    QImage& image =
        m_images[quint64{pose.colour.rgb()} << 32U | flags << 16U | static_cast<quint64>(kind) << 8U | index];
    const int margin = static_cast<int>(std::ceil(art::actorMargin * m_cellPixels));
    if (image.isNull()) {
        const Vec size = startBox(kind, {}).size * m_cellPixels;
        image =
            clearImage(static_cast<int>(size.x) + 1 + 2 * margin, static_cast<int>(size.y) + 1 + 2 * margin);
        QPainter painter(&image);
        art::paintActor(painter, kind, QRectF(margin, margin, size.x, size.y), pose);
        if (isGhost) {
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(image.rect(), QColor(0, 0, 0, 170));
        }
    }
    return {image, corner - QPoint(margin, margin)};
}

Sprite SpriteCache::ember(QPoint centre, double age)
{
    const int index = poseIndex(age);
    QImage& image = m_images[static_cast<quint64>(index)];
    if (image.isNull()) {
        const int size = std::max(2, m_cellPixels / 5);
        image = clearImage(size, size);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(255, 220 - 10 * index, 90, 240 - 20 * index));
        painter.drawEllipse(image.rect());
    }
    return {image, centre - image.rect().center()};
}

} // namespace loopscope
