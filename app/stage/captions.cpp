#include "app/stage/captions.h"

#include "core/game/campaign.h"
#include "editor/art/game_art.h"

#include <QPainter>
#include <QPainterPath>

namespace loopscope {
namespace {

constexpr QRgb captionInk = 0xe8ecfa;

/// A dark rounded plate, with whatever `paint` puts on it.
QImage captionPlate(QSize size, double radius, const QFont& font, const std::function<void(QPainter&)>& paint)
{
    QImage image(size.expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(9, 12, 26, 205));
    painter.drawRoundedRect(image.rect(), radius, radius);
    painter.setFont(font);
    paint(painter);
    return image;
}

void paintHeart(QPainter& painter, const QRectF& box, const QColor& colour)
{
    QPainterPath heart({0.5, 0.95});
    heart.cubicTo({-0.35, 0.4}, {0.15, -0.2}, {0.5, 0.25});
    heart.cubicTo({0.85, -0.2}, {1.35, 0.4}, {0.5, 0.95});
    painter.fillPath(QTransform(box.width(), 0, 0, box.height(), box.x(), box.y()).map(heart), colour);
}

} // namespace

void Captions::setStyle(const QFont& font, double pixelRatio)
{
    QFont scaled = font;
    scaled.setPixelSize(qRound(QFontInfo(font).pixelSize() * pixelRatio));
    if (std::exchange(m_font, scaled) != scaled)
        m_images.clear();
}

int Captions::lineHeight() const
{
    return m_font.pixelSize() * 9 / 5;
}

QImage Captions::cached(const QString& key, const std::function<QImage()>& make)
{
    if (!m_images.contains(key))
        m_images.insert(key, new QImage(make()));
    return *m_images.object(key);
}

QImage Captions::pill(const QString& text, int widest, const QColor& colour)
{
    return cached(QString("pill %1 %2 ").arg(widest).arg(colour.rgb()) + text, [&] {
        const int height = lineHeight();
        const int left = colour.isValid() ? height : height / 2;
        const QFontMetrics metrics(m_font);
        const QString shown = metrics.elidedText(text, Qt::ElideRight, widest - left - height / 2);
        const QSize size(left + metrics.horizontalAdvance(shown) + height / 2, height);
        return captionPlate(size, height / 2.0, m_font, [&](QPainter& painter) {
            if (colour.isValid()) {
                painter.setBrush(colour);
                painter.drawEllipse(QPointF(height * 0.55, height * 0.5), height * 0.22, height * 0.22);
            }
            painter.setPen(QColor(captionInk));
            painter.drawText(QRect(QPoint(left, 0), size), Qt::AlignVCenter | Qt::TextSingleLine, shown);
        });
    });
}

QImage Captions::score(int lives, int coinsTaken, int coins)
{
    return cached(QString("score %1 %2 %3").arg(lives).arg(coinsTaken).arg(coins), [&] {
        const double unit = lineHeight();
        const QString count = QString("%1/%2").arg(coinsTaken).arg(coins);
        const int hearts = lives < 0 ? 0 : Campaign::fullLives;
        const double coinAt = unit * (hearts > 0 ? 0.65 + 0.72 * hearts : 0.35);
        const QSize size(qRound(coinAt + unit * 1.2) + QFontMetrics(m_font).horizontalAdvance(count),
                         lineHeight());
        return captionPlate(size, unit / 2, m_font, [&](QPainter& painter) {
            for (int heart = 0; heart < hearts; ++heart)
                paintHeart(painter, {unit * (0.35 + 0.72 * heart), unit * 0.2, unit * 0.64, unit * 0.62},
                           QColor(heart < lives ? 0xff5d73 : 0x454c6b));
            art::paintActor(painter, Kind::Coin, {coinAt, unit * 0.22, unit * 0.56, unit * 0.56});
            painter.setPen(QColor(captionInk));
            painter.drawText(QRectF(QPointF(coinAt + unit * 0.76, 0), size), Qt::AlignVCenter, count);
        });
    });
}

QImage Captions::banner(const QString& title, const QString& detail, const QColor& colour, int widest)
{
    return cached(QString("banner %1 ").arg(widest) + title + '\n' + detail, [&] {
        QFont large = m_font;
        large.setPixelSize(std::clamp(widest / 14, 1, m_font.pixelSize() * 2));
        large.setBold(true);
        const int pad = lineHeight() * 2 / 3;
        constexpr int flags = Qt::AlignHCenter | int{Qt::TextWordWrap};
        const QRect room(0, 0, widest - 2 * pad, 0);
        const QSize top = QFontMetrics(large).boundingRect(room, flags, title).size();
        const QSize rest =
            detail.isEmpty() ? QSize(0, 0) : QFontMetrics(m_font).boundingRect(room, flags, detail).size();
        const QSize size(std::min(std::max(top.width(), rest.width()) + 3 * pad, widest),
                         top.height() + rest.height() + 2 * pad);
        return captionPlate(size, pad, large, [&](QPainter& painter) {
            const QRect inner = QRect(QPoint(), size).adjusted(pad, pad, -pad, 0);
            painter.setPen(colour);
            painter.drawText(inner, flags, title);
            painter.setFont(m_font);
            painter.setPen(QColor(captionInk));
            painter.drawText(inner.adjusted(0, top.height(), 0, 0), flags, detail);
        });
    });
}

} // namespace loopscope
