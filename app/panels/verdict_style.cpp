#include "app/panels/verdict_style.h"

#include "app/graphs/graph_style.h"
#include "app/session/background_checker.h"
#include "core/text/text.h"
#include "editor/art/palette.h"

#include <QCoreApplication>
#include <QImage>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QPixmapCache>
#include <QRegularExpression>

namespace loopscope {
namespace {

struct VerdictText {
    Q_DECLARE_TR_FUNCTIONS(Verdict)
};

/// In a square of 16.
void paintStandingMark(QPainter& painter, LevelStanding standing, const QColor& colour, const QColor& ink)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    if (standing == LevelStanding::Checking) {
        // On a ground of their own, or they would be lost in a selected row.
        painter.setBrush(ink);
        painter.drawEllipse(QRectF(0.5, 0.5, 15, 15));
        painter.setBrush(colour);
        for (const double x : {4.0, 8.0, 12.0})
            painter.drawEllipse(QPointF(x, 8), 1.4, 1.4);
        return;
    }
    if (standing == LevelStanding::RateDependent) {
        painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolygon(QPolygonF{{{8, 2}, {14.5, 13.5}, {1.5, 13.5}}});
    } else {
        painter.drawEllipse(QRectF(1, 1, 14, 14));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(ink, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (standing == LevelStanding::Winnable) {
        painter.drawPolyline(QPolygonF{{{4.8, 8.3}, {7.1, 10.6}, {11.2, 5.7}}});
    } else if (standing == LevelStanding::Unwinnable) {
        painter.drawLine(QLineF(5.4, 5.4, 10.6, 10.6));
        painter.drawLine(QLineF(10.6, 5.4, 5.4, 10.6));
    } else if (standing == LevelStanding::RateDependent) {
        painter.drawLine(QLineF(8, 5.5, 8, 9));
        painter.drawPoint(QPointF(8, 12));
    } else {
        QPainterPath hook({5.8, 6});
        hook.cubicTo(6, 3.2, 10.4, 3.4, 10.2, 6);
        hook.cubicTo(10.1, 7.6, 8, 7.4, 8, 9.1);
        painter.drawPath(hook);
        painter.drawPoint(QPointF(8, 11.9));
    }
}

} // namespace

LevelStanding standingOf(const RateCheck& check)
{
    if (check.progress != RateCheck::Final)
        return LevelStanding::Checking;
    if (check.result.verdict == Verdict::Winnable)
        return LevelStanding::Winnable;
    return check.result.verdict == Verdict::Unwinnable ? LevelStanding::Unwinnable : LevelStanding::Unknown;
}

QString standingTitle(LevelStanding standing)
{
    switch (standing) {
    case LevelStanding::Winnable:
        return VerdictText::tr("Winnable");
    case LevelStanding::Unwinnable:
        return VerdictText::tr("Unwinnable");
    case LevelStanding::Unknown:
        return VerdictText::tr("Unknown");
    case LevelStanding::RateDependent:
        return VerdictText::tr("Differs between rates");
    default:
        return VerdictText::tr("Not checked yet");
    }
}

QColor standingColour(LevelStanding standing, const QPalette& palette)
{
    const bool isDark = isDarkPalette(palette);
    switch (standing) {
    case LevelStanding::Winnable:
        return isDark ? QColor(0x3FC79A) : QColor(0x00875F);
    case LevelStanding::Unwinnable:
        return isDark ? QColor(0xFF7B63) : QColor(0xC8381A);
    case LevelStanding::RateDependent:
        return isDark ? QColor(0xF2B83C) : QColor(0xC27C00);
    default:
        return isDark ? QColor(0x9AA3AD) : QColor(0x6E7781);
    }
}

QIcon standingIcon(LevelStanding standing, const QPalette& palette)
{
    const QColor ink = palette.color(QPalette::Base);
    QIcon icon;
    for (const int side : {16, 32, 48}) {
        const QString key =
            QString("standing %1 %2 %3").arg(static_cast<int>(standing)).arg(side).arg(ink.name());
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            pixmap = QPixmap(side, side);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(side / 16.0, side / 16.0);
            paintStandingMark(painter, standing, standingColour(standing, palette), ink);
            painter.end();
            QPixmapCache::insert(key, pixmap);
        }
        icon.addPixmap(pixmap);
        icon.addPixmap(pixmap, QIcon::Selected); // not tinted, since the colour means something
    }
    return icon;
}

std::vector<Cell> missedCells(const CheckResult& result)
{
    std::vector<Cell> cells = result.missedCoins;
    if (result.missedExit)
        cells.insert(cells.begin(), *result.missedExit);
    return cells;
}

QString rateTitle(double rate)
{
    return VerdictText::tr("%1 Hz").arg(QString::fromStdString(formatNumber(rate)));
}

QString describeCheck(const RateCheck& check)
{
    if (check.progress == RateCheck::Stale)
        return VerdictText::tr("Not checked yet.");
    if (check.progress == RateCheck::Looking)
        return VerdictText::tr("No quick answer; looking harder…");
    // Keeps a number on the line of its name or unit.
    QString reason = QString::fromStdString(check.result.reason);
    reason.replace(QRegularExpression(R"((?<=row|column) (?=\d)|(?<=\d) (?=s\b))"), QChar(QChar::Nbsp));
    return VerdictText::tr("%1: %2.").arg(standingTitle(standingOf(check)), reason);
}

QString describeStanding(const BackgroundChecker& checker, int index)
{
    std::map<LevelStanding, QStringList> rates;
    for (const double rate : checker.rates())
        rates[standingOf(checker.at(index, rate))] << QString::fromStdString(formatNumber(rate));
    QStringList parts;
    for (const auto& [standing, numbers] : rates)
        parts << VerdictText::tr("%1 at %2 Hz.").arg(standingTitle(standing), numbers.join(", "));
    if (const auto rate = checker.muchTighterRate(index))
        parts << VerdictText::tr("It is much tighter at %1.").arg(rateTitle(*rate));
    return parts.join(' ');
}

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
        paintMissedCoins(painter, visible, missedCells(check.result), cellPixels);
    painter.restore();
}

} // namespace loopscope
