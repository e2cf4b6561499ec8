#include "editor/view/difficulty_curve.h"

#include "editor/view/level_list.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace loopscope {

DifficultyCurve::DifficultyCurve(const QAbstractItemModel& levels, QWidget* parent)
    : QWidget(parent), m_levels(levels)
{
    setAccessibleName(tr("Difficulty curve"));
    setFixedHeight(9 * fontMetrics().height());
    setMouseTracking(true);
    connect(&levels, &QAbstractItemModel::dataChanged, this, &DifficultyCurve::follow);
    follow();
}

void DifficultyCurve::follow()
{
    QStringList figures;
    for (int level = 0; level < m_levels.rowCount(); ++level) {
        if (windowOf(level) > 0)
            figures << tr("Level %1: %2 ms").arg(level + 1).arg(qRound(windowOf(level)));
    }
    setAccessibleDescription(figures.join(", "));
    setHidden(figures.isEmpty());
    update();
}

double DifficultyCurve::windowOf(int level) const
{
    return m_levels.index(level, 0).data(LevelList::windowRole).toDouble();
}

QRectF DifficultyCurve::plotArea() const
{
    const double line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(tr("%1 ms").arg(1000)) + 8, 2 * line, -8,
                                   -1.4 * line);
}

/// From 1000 ms at the bottom to 25 at the top. Halving a window is the same step anywhere.
double DifficultyCurve::yOf(double ms) const
{
    return plotArea().bottom() - plotArea().height() * std::min(1.0, std::log(1000 / ms) / std::log(40));
}

double DifficultyCurve::xOf(int level) const
{
    return plotArea().left() + plotArea().width() * (level + 0.5) / m_levels.rowCount();
}

int DifficultyCurve::levelAt(double x) const
{
    return std::clamp(static_cast<int>((x - plotArea().left()) / plotArea().width() * m_levels.rowCount()), 0,
                      m_levels.rowCount() - 1);
}

std::optional<QPointF> DifficultyCurve::pointOf(int level) const
{
    return windowOf(level) > 0 ? std::optional(QPointF(xOf(level), yOf(windowOf(level)))) : std::nullopt;
}

void DifficultyCurve::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF plot = plotArea();
    const double line = fontMetrics().height();
    const QColor ink = palette().windowText().color();
    QColor faint = ink;
    faint.setAlpha(40);
    painter.drawText(
        rect(), Qt::AlignTop | Qt::AlignLeft,
        tr("Difficulty: the less time that a level's tightest jump allows, the higher it is drawn."));
    for (const int ms : {1000, 300, 100, 30}) {
        painter.fillRect(QRectF(plot.left(), yOf(ms), plot.width(), 1), faint);
        painter.drawText(QRectF(0, yOf(ms) - line / 2, plot.left() - 8, line), Qt::AlignRight,
                         tr("%1 ms").arg(ms));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const int count = m_levels.rowCount();
    const double pitch = plot.width() / count;
    const int every = 1 + static_cast<int>(2.5 * line / pitch);
    for (int level = 0; level < count; ++level) {
        const auto point = pointOf(level);
        const auto next = level + 1 < count ? pointOf(level + 1) : std::nullopt;
        painter.setPen(QPen(palette().highlight(), 2));
        painter.setBrush(palette().highlight());
        if (point && next)
            painter.drawLine(*point, *next);
        if (point)
            painter.drawEllipse(*point, std::min(3.0, pitch / 3), std::min(3.0, pitch / 3));
        painter.setPen(ink);
        if (point && every == 1)
            painter.drawText(QRectF(point->x() - 40, point->y() - line - 4, 80, line), Qt::AlignCenter,
                             QString::number(qRound(windowOf(level))));
        const QString name = pitch > 6 * line ? m_levels.index(level, 0).data().toString().simplified()
                                              : QString::number(level + 1);
        if (level % every == 0)
            painter.drawText(QRectF(xOf(level) - pitch * every / 2, plot.bottom() + 4, pitch * every, line),
                             Qt::AlignCenter,
                             fontMetrics().elidedText(name, Qt::ElideRight, static_cast<int>(pitch * every)));
    }
}

void DifficultyCurve::mouseMoveEvent(QMouseEvent* event)
{
    setToolTip(m_levels.index(levelAt(event->position().x()), 0).data(Qt::ToolTipRole).toString());
}

void DifficultyCurve::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && rect().contains(event->position().toPoint()))
        emit levelClicked(levelAt(event->position().x()));
}

} // namespace loopscope
