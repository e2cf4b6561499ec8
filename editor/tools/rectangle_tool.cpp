#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class RectangleTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override { return {shape(event), ink(event)}; }

private:
    CellSet shape(const ToolEvent& event) const
    {
        const bool fills = bench().fillsRectangles() != event.isShifted();
        return bench().unmasked(fills ? CellSet::filled(draggedArea(event))
                                      : CellSet::outline(draggedArea(event)));
    }

    void released(const ToolEvent& event) override { paint(shape(event), ink(event), Tool::tr("Rectangle")); }
};

void drawRectangleToolIcon(QPainter& painter)
{
    painter.drawRect(4, 6, 16, 12);
}

} // namespace

ToolInfo rectangleTool()
{
    return {.title = Tool::tr("Rectangle"),
            .hint = Tool::tr("Drag out a rectangle. Shift switches between filled and outline."),
            .key = Qt::Key_P,
            .takesTwoCorners = true,
            .keepsToSelection = true,
            .drawIcon = drawRectangleToolIcon,
            .make = makeTool<RectangleTool>};
}

} // namespace loopscope
