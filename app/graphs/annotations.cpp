#include "app/graphs/annotations.h"

#include "app/graphs/flags.h"

#include <QLocale>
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

std::vector<Spike> spikesOf(const Graph& graph, const GraphContext& context)
{
    std::vector<Spike> found;
    const TimeRange view = context.time.axis.range();
    const int slotColumns =
        std::clamp(qRound(4 * context.style.line * context.style.pixelRatio), 1, context.time.axis.columns);
    const Nanoseconds slot = context.time.axis.perColumn * slotColumns;
    const auto excess = [&graph](double value) {
        return std::max(value - graph.axis().high, graph.kind().isSigned() ? graph.axis().low - value : 0);
    };
    std::vector<std::pair<const Trace*, const Series*>> drawn;
    const std::vector<int> lanes = context.source.lanesIn(graph.kind());
    for (const int lane : lanes) {
        const Trace& trace = *context.source.lanes[lane].trace;
        const std::span curves(graph.kind().curves);
        for (const GraphKind::Curve& curve :
             graph.kind().isOfCapture&& lanes.size() == 1 ? curves : curves.first(1))
            drawn.emplace_back(&trace, &trace[curve.series]);
    }
    for (const auto& one : drawn) {
        const Trace& trace = *one.first;
        const Series& series = *one.second;
        const auto furthestIn = [&](TimeRange range) -> std::optional<Spike> {
            const FrameSpan frames = framesIn(trace, range);
            const MinMax values = series.extremes(frames.begin, frames.end);
            const float value = excess(values.max) >= excess(values.min) ? values.max : values.min;
            if (values.isEmpty() || excess(value) <= 0)
                return std::nullopt;
            const std::int64_t index = series.indexOf(value, frames.begin, frames.end);
            return Spike{{trace.startOf(index), trace.times()[index]}, value};
        };
        if (!furthestIn(view))
            continue;
        for (Nanoseconds from = view.from / slot * slot; from < view.to; from += slot) {
            if (const auto spike = furthestIn({std::max(from, view.from), std::min(from + slot, view.to)}))
                found.push_back(*spike);
        }
    }
    std::ranges::stable_sort(found, std::greater(), [&](const Spike& spike) { return excess(spike.value); });
    return found;
}

void paintSpikeLabels(QPainter& painter, const Graph& graph, const GraphContext& context)
{
    const QRect& plot = graph.plot();
    const GraphStyle& style = context.style;
    std::vector<QRect> taken;
    for (const Spike& spike : spikesOf(graph, context)) {
        const bool isAbove = spike.value > graph.axis().high;
        const QString value = graph.kind().isCounted() ? QString::number(spike.value)
                                                       : formatReading(spike.value) + ' ' + graph.kind().unit;
        const QString label = (isAbove ? "▲ " : "▼ ") + value;
        const auto xOf = [&](Nanoseconds time) {
            return std::clamp(context.time.xOf(time), plot.left(), plot.right());
        };
        QRect box({}, style.tagSize(label));
        const int middle = (xOf(spike.time.from) + xOf(spike.time.to)) / 2;
        const int left = xOf(spike.time.to) - xOf(spike.time.from) > box.width()
                             ? middle - box.width() / 2
                             : middle - style.line * 6 / 10;
        box.moveTo(std::max(std::min(left, plot.right() - box.width()), plot.left()),
                   isAbove ? plot.top() + 1 : plot.bottom() - box.height());
        if (std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(box); }))
            continue;
        taken.push_back(box.adjusted(-2, 0, 2, 0));
        style.drawTag(painter, box.topLeft(), label, style.plot, style.warning);
    }
}

HoverBox::HoverBox(const GraphKind& kind, const GraphContext& context, ReadingPoint point, QPoint pointer,
                   const QRect& room)
    : m_point(point), m_lines(hoverReadings(kind, context.source, context.style, point))
{
    const int line = context.style.line;
    const Timeline::Stop stop = context.source.timeline()[point.stop];
    m_lines.insert(m_lines.begin(),
                   Reading{.name = tr("Frame %1").arg(QLocale().toString(qint64{stop.index + 1})),
                           .value = formatMoment(stop.end.time, std::chrono::milliseconds(1))});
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
    for (const QString& words : gamesWordsAt(
             context.source, m_point.time, {context.time.timeAt(x - reach), context.time.timeAt(x + reach)}))
        m_lines.push_back(
            {.name = QFontMetrics(context.style.font).elidedText(words, Qt::ElideRight, widest)});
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

void paintTimeRuler(QPainter& painter, const QRect& strip, const QRect& plots, const GraphContext& context,
                    const GraphOverlay& overlay)
{
    const GraphStyle& style = context.style;
    const Nanoseconds tick = context.time.axis.tick;
    const QRect under(plots.left(), strip.top(), plots.width(), strip.height());
    const int top = strip.top() + style.line / 4;
    painter.fillRect(strip, style.window);
    const auto boxAt = [&](int x, const QString& text) {
        const QSize size = style.tagSize(text);
        return QRect(
            QPoint(std::max(std::min(x - size.width() / 2, strip.right() - size.width()), strip.left()), top),
            size);
    };
    QRegion taken;
    const auto tag = [&](TimeRange range, const QString& text, const QColor& ink, const QColor& paper) {
        const QRect band = context.time.bandOf(range, under);
        const QRect box = boxAt(band.center().x(), text);
        if (band.isEmpty() || taken.intersects(box))
            return;
        style.drawTag(painter, box.topLeft(), text, ink, paper);
        taken += box;
    };
    if (overlay.cursor) {
        const Timeline::Stop stop = context.source.timeline()[*overlay.cursor];
        tag({stop.end.time, stop.end.time},
            QCoreApplication::translate("TimeRuler", "frame %1")
                .arg(QLocale().toString(qint64{stop.index + 1})),
            style.window, style.text);
    }
    if (overlay.selection) {
        painter.fillRect(
            context.time.bandOf(*overlay.selection, {under.left(), under.top(), under.width(), 3}),
            style.accent);
        tag(*overlay.selection, formatSpan(overlay.selection->span()), style.onAccent, style.accent);
    }
    const TimeRange view = context.time.axis.range();
    for (Nanoseconds time = (view.from + tick - Nanoseconds(1)) / tick * tick; time < view.to; time += tick) {
        const int x = context.time.xOf(time);
        painter.fillRect(x, strip.top(), 1, style.line / 5, style.faintText);
        const QString text = formatMoment(time, tick);
        const int width = style.widthOf(text);
        const QRect box(x - width / 2, top, width, style.line);
        if (box.left() >= strip.left() && box.right() <= strip.right() && !taken.intersects(box))
            style.drawText(painter, box.topLeft(), text, style.faintText);
    }
}

} // namespace loopscope
