#include "app/graphs/graph_image.h"

#include "app/graphs/graph_stack.h"
#include "app/graphs/time_view.h"

#include <QGuiApplication>
#include <QPainter>

namespace loopscope {
namespace {

/// Returns the height that it took.
int paintImageLegend(QPainter& painter, const GraphStack& stack, int width)
{
    const GraphStyle& style = stack.style();
    const int margin = style.line / 2;
    QPoint at(margin, margin);
    for (std::size_t lane = 0; lane < stack.source().lanes.size(); ++lane) {
        const QString name = QFontMetrics(style.font)
                                 .elidedText(stack.source().lanes[lane].name.simplified(), Qt::ElideRight,
                                             width - 2 * style.line);
        const Reading entry{Reading::Swatch::Area, style.lanes[lane], name, {}};
        const int wide = swatchWidth(entry, style) + style.widthOf(name);
        if (lane > 0 && at.x() + wide > width - margin)
            at = {margin, at.y() + style.line};
        paintSwatch(painter, at, entry, style);
        style.drawText(painter, at + QPoint(swatchWidth(entry, style), 0), name, style.text);
        at.rx() += wide + style.line;
    }
    return at.y() + style.line;
}

} // namespace

QImage renderGraphs(const GraphData& data, QSize size, const QPalette& palette, const QStringList& graphs)
{
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        return image;
    GraphStack stack(GraphStyle(palette, QGuiApplication::font(), 1));
    stack.setData(data);
    stack.showGraphs(graphs);
    TimeView view;
    view.follow(stack.source(), false);
    view.fit();

    image.fill(stack.style().window);
    QPainter painter(&image);
    painter.setFont(stack.style().font);
    const QRect area = image.rect().adjusted(0, paintImageLegend(painter, stack, size.width()), 0, 0);
    stack.arrange(area, view.range());
    stack.read({});
    stack.paint(painter, area, {});
    painter.end();
    return image;
}

} // namespace loopscope
