#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class BrushTool : public FreehandTool {
public:
    using FreehandTool::FreehandTool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override
    {
        if (usesStamp(event))
            return {.stampCorner = event.cell - bench().stamp().bounds().center()};
        return {clickedCells(event), ink(event)};
    }

private:
    bool usesStamp(const ToolEvent& event) const
    {
        return !event.erasing && bench().stamp().bounds().size() != QSize(1, 1);
    }

    void drawLine(QPoint from, const ToolEvent& to) override
    {
        std::vector<QPoint> corners = cellsAlong(from, to.cell);
        const Plan stamp = to.erasing ? Plan::filled({1, 1}, ink(to)) : bench().stamp();
        for (QPoint& corner : corners)
            corner -= stamp.bounds().center();
        Plan plan = bench().plan();
        paintStamp(plan, stamp, corners, bench().legend(), bench().selection());
        bench().stroke(plan, to.erasing      ? Tool::tr("Erase")
                             : usesStamp(to) ? Tool::tr("Stamp")
                                             : Tool::tr("Paint"));
    }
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
            .keepsToSelection = true,
            .drawIcon = drawBrushToolIcon,
            .make = makeTool<BrushTool>};
}

} // namespace loopscope
