#include "editor/view/jump_arc.h"

#include "core/game/jump_shape.h"
#include "editor/art/game_art.h"

#include <QPainter>

#include <cmath>

namespace loopscope {
namespace {

/// The player's feet in the game's own sum, upward from the take-off. A long jump is thinned out.
QPolygonF feetInJump(const Rules& rules, double rate)
{
    const double dt = 1 / rate;
    const double steps = std::max(1.0, std::ceil(2 * rules.jumpSpeed / rules.gravity / dt - 1));
    const double stride = std::ceil(steps / 400);
    QPolygonF points;
    for (int index = 0; index * stride < steps + stride; ++index) {
        const double step = std::min(index * stride, steps);
        points << QPointF(step * dt * rules.runSpeed,
                          std::max(0.0, step * dt * (rules.jumpSpeed - rules.gravity * dt * (step + 1) / 2)));
    }
    return points;
}

QString heightsInWords(const Rules& rules)
{
    const auto height = [&](double rate) {
        return QLocale().toString(feetInJump(rules, rate).boundingRect().height(), 'f', 2);
    };
    return JumpArc::tr("%1 high at 30 Hz, %2 at 144").arg(height(30), height(144));
}

} // namespace

JumpArc::JumpArc(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("The jump's arc"));
    setToolTip(tr("The path of the player's feet at 60 steps a second. Longer steps make a lower jump."));
    setFixedHeight(7 * fontMetrics().height());
}

void JumpArc::setRules(const Rules& rules)
{
    m_rules = rules;
    setAccessibleDescription(heightsInWords(rules));
    update();
}

void JumpArc::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), art::skyColour());
    const QPolygonF feet = feetInJump(m_rules, 1 / JumpShape::stepLength);
    const Vec player = m_rules.mechanics.playerSize;
    const QSizeF needed(feet.boundingRect().width() + player.x + 1.5,
                        std::max(feet.boundingRect().height(), player.y) + 0.6);
    const int floor = height() - fontMetrics().height() - 2;
    const double cell = std::min(width() / needed.width(), floor / needed.height());
    const double left = std::round((width() - feet.boundingRect().width() * cell) / 2);
    for (int index = 0; cell >= 4 && index * cell < width(); ++index) {
        painter.fillRect(QRectF(std::fmod(left, cell) + index * cell, 0, 1, floor),
                         QColor(255, 255, 255, 28));
        painter.fillRect(QRectF(0, floor - index * cell, width(), 1), QColor(255, 255, 255, 28));
    }
    const QRect ground(0, floor, width(), height() - floor);
    painter.fillRect(ground, art::colourOf(Kind::Wall).darker(170));
    painter.setPen(Qt::white);
    painter.drawText(ground, Qt::AlignCenter,
                     fontMetrics().elidedText(heightsInWords(m_rules), Qt::ElideRight, width()));
    art::paintActor(painter, Kind::Player,
                    {left - player.x * cell / 2, floor - player.y * cell, player.x * cell, player.y * cell});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(120, 230, 255), 1.5));
    painter.drawPolyline(QTransform(cell, 0, 0, -cell, left, floor).map(feet));
}

} // namespace loopscope
