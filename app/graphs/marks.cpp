#include "app/graphs/marks.h"

#include <QPainter>

#include <bit>

namespace loopscope {
namespace {

/// Latest first. However many marks there are, only the last `mostTogether` in every few pixels.
std::vector<const GraphMark*> marksInView(const GraphContext& context, std::ptrdiff_t mostTogether)
{
    const std::vector<GraphMark>& marks = context.source.marks;
    const TimeRange view = context.time.axis.range();
    std::vector<const GraphMark*> found;
    auto end = std::ranges::upper_bound(marks, view.to, {}, &GraphMark::time);
    while (end != marks.begin() && std::prev(end)->time >= view.from) {
        const Nanoseconds earliest = context.time.timeAt(context.time.xOf(std::prev(end)->time) - 2);
        const auto begin =
            std::ranges::lower_bound(marks.begin(), std::prev(end), earliest, {}, &GraphMark::time);
        for (std::ptrdiff_t back = 1; back <= std::min(end - begin, mostTogether); ++back)
            found.push_back(&*(end - back));
        end = begin;
    }
    return found;
}

/// What a mark is about. Marks that differ only in their numbers are one setting being turned.
QString subjectOfMark(const GraphMark& mark)
{
    return QString(mark.text).removeIf([](QChar c) { return c.isDigit() || c == '.'; });
}

} // namespace

std::vector<MarkLabel> markLabelsIn(const QRect& plot, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    const int pitch = style.line + 2;
    const int top = plot.top() + 1 + (plot.height() > 3 * style.line ? pitch : 0);
    const int rows = std::clamp((plot.bottom() - top) * 2 / 3 / pitch, 1, 3);
    std::vector<MarkLabel> labels;
    QStringList subjects;
    // The labels so far are of later marks, so they are in the way of whatever reaches as far as they start.
    const auto freeRow = [&](const QString& subject, int right) {
        unsigned takenRows = 0;
        for (qsizetype index = 0; index < subjects.size(); ++index) {
            if (labels[index].box.left() > right + 1)
                continue;
            if (subjects[index] == subject)
                return rows;
            takenRows |= 1U << static_cast<unsigned>((labels[index].box.top() - top) / pitch);
        }
        return std::countr_one(takenRows);
    };
    for (const GraphMark* mark : marksInView(context, rows)) {
        const QString subject = subjectOfMark(*mark);
        const int x = context.time.xOf(mark->time);
        if (freeRow(subject, x + 2 * style.line) >= rows)
            continue; // without the cost of laying it out
        QString text = mark->text.simplified();
        if (style.tagSize(text).width() > plot.width())
            text = QFontMetrics(style.font).elidedText(text, Qt::ElideRight, plot.width() - style.line);
        QRect box(QPoint(x, top), style.tagSize(text));
        box.moveRight(std::min(box.right(), plot.right()));
        if (const int row = freeRow(subject, box.right()); row < rows) {
            labels.push_back({text, box.translated(0, row * pitch)});
            subjects.append(subject);
        }
    }
    return labels;
}

void paintMarkLines(QPainter& painter, const QRect& plot, const GraphContext& context)
{
    const QColor colour = mixedColour(context.style.plot, context.style.text, 0.55);
    for (const GraphMark* mark : marksInView(context, 1))
        painter.fillRect(context.time.xOf(mark->time), plot.top(), 1, plot.height(), colour);
}

void paintMarkLabels(QPainter& painter, const QRect& plot, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    for (const MarkLabel& label : markLabelsIn(plot, context))
        style.drawTag(painter, label.box.topLeft(), label.text, style.text,
                      mixedColour(style.plot, style.text, 0.16));
}

} // namespace loopscope
