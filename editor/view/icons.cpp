#include "editor/view/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace loopscope {
namespace {

class DrawnIconEngine final : public QIconEngine {
public:
    explicit DrawnIconEngine(std::function<void(QPainter&)> draw) : m_draw(std::move(draw)) {}

    QIconEngine* clone() const override { return new DrawnIconEngine(m_draw); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QPalette palette = QGuiApplication::palette();
        QColor colour =
            palette.color(mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText);
        colour.setAlphaF(mode == QIcon::Disabled ? 0.3F : 0.85F);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 24.0, rect.height() / 24.0);
        painter->setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(Qt::NoBrush);
        m_draw(*painter);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        if (picture.isNull())
            return picture;
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    std::function<void(QPainter&)> m_draw;
};

} // namespace

QIcon drawnIcon(std::function<void(QPainter&)> draw)
{
    return QIcon(new DrawnIconEngine(std::move(draw)));
}

} // namespace loopscope
