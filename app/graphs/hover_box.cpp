#include "app/graphs/hover_box.h"

#include <QLocale>
#include <QPainter>

namespace loopscope {

HoverBox::HoverBox(const GraphKind& kind, const GraphContext& context, ReadingPoint point, QPoint pointer,
                   const QRect& room)
    : m_point(point), m_lines(hoverReadings(kind, context.source, context.style, point))
{
    const int line = context.style.line;
    const Nanoseconds time = context.source.lead()->times()[point.leadIndex];
    m_lines.insert(m_lines.begin(),
                   Reading{.name = tr("Frame %1").arg(QLocale().toString(qint64{point.leadIndex + 1})),
                           .value = formatMoment(time, std::chrono::milliseconds(1))});
    addMarksNear(pointer.x(), context, room.width() - 2 * line);

    const QSize size = sizeIn(context.style);
    const bool fitsOnRight = pointer.x() + line + size.width() <= room.right();
    const int left = fitsOnRight ? pointer.x() + line : pointer.x() - line - size.width();
    const int top = std::min(pointer.y() + line, room.bottom() - size.height());
    m_box = QRect(QPoint(std::max(left, room.left()), std::max(top, room.top())), size);
}

void HoverBox::addMarksNear(int x, const GraphContext& context, int widest)
{
    constexpr int mostListed = 4;
    const std::vector<GraphMark>& marks = context.source.marks;
    const double reach = context.style.line / 2.0;
    const auto end = std::ranges::upper_bound(marks, context.time.timeAt(x + reach), {}, &GraphMark::time);
    const auto begin = std::ranges::lower_bound(marks, context.time.timeAt(x - reach), {}, &GraphMark::time);
    // The last ones, since they are the settings that held.
    for (auto mark = end - std::min<std::ptrdiff_t>(end - begin, mostListed); mark != end; ++mark)
        m_lines.push_back({.name = QFontMetrics(context.style.font)
                                       .elidedText(mark->text.simplified(), Qt::ElideRight, widest)});
}

QSize HoverBox::sizeIn(const GraphStyle& style) const
{
    int width = 0;
    for (const Reading& reading : m_lines)
        width = std::max(width, swatchWidth(reading, style) + style.widthOf(reading.name) + style.line +
                                    style.widthOf(reading.value));
    return {width + style.line, static_cast<int>(m_lines.size()) * style.line + style.line / 2};
}

void HoverBox::paint(QPainter& painter, const GraphStyle& style) const
{

    const int line = style.line;
    painter.fillRect(m_box, style.guide);
    painter.fillRect(m_box.adjusted(1, 1, -1, -1), style.plot);
    QPoint at = m_box.topLeft() + QPoint(line / 2, line / 4);
    for (const Reading& reading : m_lines) {
        paintSwatch(painter, at, reading, style);
        style.drawText(painter, at + QPoint(swatchWidth(reading, style), 0), reading.name,
                       reading.swatch == Reading::Swatch::None ? style.text : style.faintText);
        style.drawText(painter, QPoint(m_box.right() - line / 2 - style.widthOf(reading.value), at.y()),
                       reading.value, style.text);
        at.ry() += line;
    }
}

} // namespace loopscope
