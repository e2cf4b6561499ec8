#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class BrushTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override
    {
        if (usesStamp(event))
            return {.stampCorner = cornerFor(event.cell)};
        return {CellSet::line(lineStart(event), event.cell), ink(event)};
    }

private:
    bool usesStamp(const ToolEvent& event) const
    {
        return !event.erasing && bench().stamp().bounds().size() != QSize(1, 1);
    }
    QPoint cornerFor(QPoint cell) const { return cell - bench().stamp().bounds().center(); }
    QPoint lineStart(const ToolEvent& event) const
    {
        return event.modifiers.testFlag(Qt::ShiftModifier) ? m_last.value_or(event.cell) : event.cell;
    }

    void pressed(const ToolEvent& event) override
    {
        m_last = lineStart(event);
        dragged(event);
    }

    void dragged(const ToolEvent& event) override
    {
        std::vector<QPoint> corners = cellsAlong(*std::exchange(m_last, event.cell), event.cell);
        const Plan stamp = event.erasing ? Plan::filled({1, 1}, ink(event)) : bench().stamp();
        for (QPoint& corner : corners)
            corner -= stamp.bounds().center();
        Plan plan = bench().plan();
        paintStamp(plan, stamp, corners, bench().legend());
        bench().stroke(plan, event.erasing ? tr("Erase") : usesStamp(event) ? tr("Stamp") : tr("Paint"));
    }

    std::optional<QPoint> m_last;
};

void drawBrushToolIcon(QPainter& painter)
{
    painter.drawPolygon(QPolygon({{4, 20}, {5, 15}, {16, 4}, {20, 8}, {9, 19}}));
    painter.drawLine(13, 7, 17, 11);
}

} // namespace

ToolInfo brushTool()
{
    return {.title = Tool::tr("Brush"),
            .hint = Tool::tr(
                "Drag to paint. Shift+click draws a line, the right button erases, Alt+click picks."),
            .key = Qt::Key_B,
            .drawIcon = drawBrushToolIcon,
            .make = makeTool<BrushTool>};
}

} // namespace loopscope
