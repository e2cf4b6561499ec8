#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class EraserTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override
    {
        return {cellsTo(event, event.modifiers.testFlag(Qt::ShiftModifier)), bench().legend().empty()};
    }

private:
    CellSet cellsTo(const ToolEvent& event, bool fromLast) const
    {
        return CellSet::line(fromLast ? m_last.value_or(event.cell) : event.cell, event.cell);
    }

    void erase(const ToolEvent& event, bool fromLast)
    {
        paint(cellsTo(event, fromLast), bench().legend().empty(), tr("Erase"));
        m_last = event.cell;
    }

    void pressed(const ToolEvent& event) override
    {
        erase(event, event.modifiers.testFlag(Qt::ShiftModifier));
    }
    void dragged(const ToolEvent& event) override { erase(event, true); }

    std::optional<QPoint> m_last;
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
            .drawIcon = drawEraserToolIcon,
            .make = makeTool<EraserTool>};
}

} // namespace loopscope
