#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class EraserTool : public FreehandTool {
public:
    using FreehandTool::FreehandTool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override
    {
        return {clickedCells(event), bench().legend().empty()};
    }

private:
    void drawLine(QPoint from, const ToolEvent& to) override
    {
        paint(bench().unmasked(CellSet::line(from, to.cell)), bench().legend().empty(), Tool::tr("Erase"));
    }
};

void drawEraserToolIcon(QPainter& painter)
{
    painter.drawPolygon(QPolygon({{3, 15}, {14, 4}, {21, 11}, {12, 20}, {8, 20}}));
    painter.drawLine(8, 10, 15, 17);
    painter.drawLine(12, 20, 20, 20);
}

} // namespace

ToolInfo eraserTool()
{
    return {.title = Tool::tr("Eraser"),
            .hint = Tool::tr("Drag to erase. Shift+click erases along a line."),
            .key = Qt::Key_E,
            .keepsToSelection = true,
            .drawIcon = drawEraserToolIcon,
            .make = makeTool<EraserTool>};
}

} // namespace loopscope
