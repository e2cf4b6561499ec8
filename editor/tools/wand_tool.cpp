#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class WandTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect& visible) override
    {
        return {regionAt(event.cell, visible)};
    }

private:
    void pressed(const ToolEvent& event) override { selectOrErase(regionAt(event.cell), event); }
};

void drawWandToolIcon(QPainter& painter)
{
    painter.drawLine(4, 20, 14, 10);
    painter.drawLine(17, 2, 17, 4);
    painter.drawLine(20, 7, 22, 7);
    painter.drawLine(10, 4, 12, 5);
    painter.drawLine(19, 12, 20, 14);
    painter.drawPoint(17, 7);
}

} // namespace

ToolInfo wandTool()
{
    return {.title = Tool::tr("Select connected"),
            .hint = Tool::tr("Click to select the connected cells that are alike. Shift adds."),
            .key = Qt::Key_W,
            .drawIcon = drawWandToolIcon,
            .make = makeTool<WandTool>};
}

} // namespace loopscope
