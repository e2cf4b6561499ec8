#include "app/panels/jump_marks.h"

#include "core/text/text.h"

#include <QCoreApplication>
#include <QPainter>

#include <numeric>
#include <ranges>

namespace loopscope {
namespace {

struct JumpText {
    Q_DECLARE_TR_FUNCTIONS(JumpMarks)
};

constexpr QRgb markInk = qRgb(12, 16, 30);

QColor windowColour(const Jump& jump)
{
    if (jump.window.steps == 1 || jump.ms < 100)
        return {0xff6b6b};
    return {jump.ms < 200 ? 0xffab4dU : jump.ms < 400 ? 0xf2e66bU : 0x6ef0c8U};
}

void paintArcAndGround(QPainter& painter, const QPolygonF& arc, const Jump& jump, bool isChosen,
                       double cellPixels)
{
    const QColor colour = windowColour(jump);
    // Thin, as a wide line takes many times as long to draw. Above the grid it needs an edge to be seen.
    if (arc.boundingRect().top() < 0) {
        painter.setPen(QPen(QColor(markInk), (isChosen ? 5 : 3) / cellPixels));
        painter.drawPolyline(arc);
    }
    painter.setPen(QPen(colour, isChosen ? 3 / cellPixels : 0));
    painter.drawPolyline(arc);
    const double height = (isChosen ? 6 : 4) / cellPixels;
    const QRectF ground = QRectF(jump.ground.position.x, jump.ground.position.y, jump.ground.size.x, 0)
                              .adjusted(-height / 2, -height / 2, height / 2, height / 2);
    const double edge = 1 / cellPixels;
    painter.fillRect(ground.adjusted(-edge, -edge, edge, edge), QColor(markInk));
    painter.fillRect(ground, colour);
}

} // namespace

QString windowInMs(const Jump& jump)
{
    return JumpText::tr("%1 ms").arg(qRound(jump.ms));
}

QString describeWindow(const Jump& jump, double rate, const QList<double>& rates)
{
    const auto number = [](double value) { return QString::fromStdString(formatNumber(value)); };
    QStringList parts{
        (jump.window.steps == 1 ? JumpText::tr("%1 frame at %2 Hz") : JumpText::tr("%1 frames at %2 Hz"))
            .arg(jump.window.steps)
            .arg(number(rate))};
    for (const double other : rates) {
        const auto frames = static_cast<int>(jump.ms * other / 1000 + 1e-6);
        if (other != rate)
            parts << (frames > 0 ? JumpText::tr("%1 at %2").arg(frames) : JumpText::tr("under 1 at %1"))
                         .arg(number(other));
    }
    return JumpText::tr("%1: %2").arg(windowInMs(jump), parts.join(", "));
}

QString describeJump(const Jump& jump, double rate, const QList<double>& rates)
{
    QStringList sentences{JumpText::tr("The jump from row %1, column %2 allows %3.")
                              .arg(jump.cell.y + 1)
                              .arg(jump.cell.x + 1)
                              .arg(describeWindow(jump, rate, rates))};
    if (jump.window.steps == 1)
        sentences << JumpText::tr("It needs one exact step.");
    if (jump.window.limit != JumpWindow::Ground)
        sentences << (jump.window.limit == JumpWindow::Hazard
                          ? JumpText::tr("Something that moves narrows it.")
                          : JumpText::tr("That is the time for its air jump."));
    return sentences.join(' ');
}

void JumpMarks::paint(QPainter& painter, const QRectF& visible, const RateCheck& check,
                      std::optional<std::size_t> chosen, const QString& chosenText)
{
    clear();
    if (!check.tightness || check.progress != RateCheck::Final)
        return;
    const std::vector<Jump>& jumps = check.tightness->jumps;
    const QTransform toPixels = painter.worldTransform();
    // Where labels would overlap, the chosen jump has its own, and then the tighter.
    std::vector<std::size_t> order(jumps.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) {
        return !check.arcs[index].boundingRect().adjusted(-8, -1, 8, 2).intersects(visible);
    });
    std::ranges::stable_sort(
        order, {}, [&](std::size_t index) { return index == chosen ? 0 : jumps[index].window.steps; });
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::size_t index : std::views::reverse(order))
        paintArcAndGround(painter, check.arcs[index], jumps[index], index == chosen, toPixels.m11());

    painter.resetTransform();
    QFont font = painter.font();
    font.setPointSizeF(font.pointSizeF() * 0.85);
    painter.setFont(font);
    const QRectF view = toPixels.mapRect(visible.adjusted(1, 1, -1, -1));
    constexpr std::size_t mostLabels = 100;
    for (const std::size_t index : order) {
        const Jump& jump = jumps[index];
        const QString text = index == chosen          ? chosenText
                             : jump.window.steps == 1 ? JumpText::tr("One step!")
                                                      : QString::number(qRound(jump.ms));
        QRectF box({}, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 10,
                              painter.fontMetrics().height() + 1));
        box.moveCenter(toPixels.map(*std::ranges::min_element(check.arcs[index], {}, &QPointF::y)) -
                       QPointF(0, box.height() / 2));
        if (index == chosen)
            box.moveTopLeft({std::max(view.left() + 24, std::min(box.left(), view.right() - box.width())),
                             std::max(box.top(), view.top() + 16)});
        const QRectF inCells = toPixels.inverted().mapRect(box);
        if (m_labels.size() == mostLabels || std::ranges::any_of(m_labels, [&](const auto& label) {
                return label.second.intersects(inCells);
            }))
            continue;
        m_labels.emplace_back(index, inCells);
        painter.setPen(index == chosen ? QPen(Qt::white, 1.5) : QPen(QColor(markInk), 1));
        painter.setBrush(windowColour(jump));
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
        painter.setPen(QColor(markInk));
        painter.drawText(box, Qt::AlignCenter, text);
    }
    painter.restore();
}

std::optional<std::size_t> JumpMarks::jumpAt(QPointF point) const
{
    const auto found =
        std::ranges::find_if(m_labels, [&](const auto& label) { return label.second.contains(point); });
    return found == m_labels.end() ? std::nullopt : std::optional(found->first);
}

} // namespace loopscope
