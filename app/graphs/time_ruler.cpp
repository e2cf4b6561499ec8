#include "app/graphs/time_ruler.h"

#include <QLocale>
#include <QPainter>

namespace loopscope {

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
        const Nanoseconds time = context.source.lead()->times()[*overlay.cursor];
        tag({time, time},
            QCoreApplication::translate("TimeRuler", "frame %1")
                .arg(QLocale().toString(qint64{*overlay.cursor + 1})),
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
