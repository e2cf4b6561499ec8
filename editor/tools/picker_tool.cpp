#include "editor/tools/selection_edits.h"
#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class PickerTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect& /*visible*/) override
    {
        return {CellSet::filled({event.cell, event.cell})};
    }

private:
    void pressed(const ToolEvent& event) override
    {
        if (event.erasing)
            paint(CellSet::filled({event.cell, event.cell}), ink(event), tr("Erase"));
        else
            pickCharacter(bench(), event.cell);
    }
};

void drawPickerToolIcon(QPainter& painter)
{
    painter.drawPolyline(QPolygon({{13, 8}, {5, 16}, {4, 20}, {8, 19}, {16, 11}}));
    painter.drawLine(11, 6, 18, 13);
    painter.setBrush(painter.pen().color());
    painter.drawEllipse(QPoint(17, 7), 2, 2);
}

} // namespace

ToolInfo pickerTool()
{
    return {.title = Tool::tr("Picker"),
            .hint = Tool::tr("Click a cell to paint with its character."),
            .key = Qt::Key_K,
            .drawIcon = drawPickerToolIcon,
            .make = makeTool<PickerTool>};
}

} // namespace loopscope
