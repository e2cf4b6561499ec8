#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class FillTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect& visible) override
    {
        return {region(event, visible), ink(event)};
    }

private:
    CellSet region(const ToolEvent& event, std::optional<QRect> visible) const
    {
        if (bench().isMasked(event.cell))
            return {};
        if (bench().legend().playsAs(ink(event)) == Kind::Player)
            return CellSet::filled({event.cell, event.cell});
        if (event.isShifted() && !bench().selection().isEmpty())
            return bench().selection();
        return bench().unmasked(regionAt(event.cell, visible));
    }

    void pressed(const ToolEvent& event) override { paint(region(event, {}), ink(event), Tool::tr("Fill")); }
};

void drawFillToolIcon(QPainter& painter)
{
    painter.drawPolygon(QPolygon({{3, 12}, {10, 5}, {17, 12}, {10, 19}}));
    painter.drawLine(3, 12, 17, 12);
    painter.drawLine(10, 5, 7, 2);
    painter.setBrush(painter.pen().color());
    painter.drawEllipse(QPointF(20, 18), 1, 1.8);
}

} // namespace

ToolInfo fillTool()
{
    return {.title = Tool::tr("Flood fill"),
            .hint = Tool::tr(
                "Click to fill the connected cells that are alike. Shift+click fills the whole selection."),
            .key = Qt::Key_F,
            .keepsToSelection = true,
            .drawIcon = drawFillToolIcon,
            .make = makeTool<FillTool>};
}

} // namespace loopscope
