#include "editor/tools/tool.h"

#include <QPainter>

namespace loopscope {
namespace {

class SelectTool : public Tool {
public:
    using Tool::Tool;

    ToolPreview preview(const ToolEvent& event, const QRect&) override
    {
        if (isPressed() && m_lifted)
            return {};
        return {CellSet::filled(draggedArea(event)), event.erasing ? ink(event) : noCell};
    }

private:
    void pressed(const ToolEvent& event) override
    {
        m_lifted.reset();
        if (event.erasing || event.isShifted() || !bench().selection().contains(event.cell))
            return;
        m_lifted = bench().liftSelection();
        m_grip = event.cell - m_lifted->corner;
        m_shown = bench().plan();
        m_copies = event.modifiers.testFlag(Qt::ControlModifier);
        if (m_copies)
            m_lifted->under = m_shown;
    }

    void dragged(const ToolEvent& event) override
    {
        // After an undo or an edit in mid-drag, what lay underneath is out of date, so the move is over.
        if (!m_lifted || bench().plan() != m_shown)
            return;
        m_lifted->corner = event.cell - m_grip;
        bench().putDown(*m_lifted, m_copies ? Tool::tr("Copy selection") : Tool::tr("Move selection"));
        m_shown = bench().plan();
    }

    void released(const ToolEvent& event) override
    {
        if (!std::exchange(m_lifted, std::nullopt))
            selectOrErase(CellSet::filled(draggedArea(event)), event);
    }

    std::optional<Workbench::Floating> m_lifted;
    QPoint m_grip;
    bool m_copies = false;
    Plan m_shown; ///< as the drag last left it
};

void drawSelectToolIcon(QPainter& painter)
{
    for (const int x : {4, 20}) {
        for (const int y : {5, 19})
            painter.drawPolyline(
                QPolygon({{x, y < 12 ? y + 4 : y - 4}, {x, y}, {x < 12 ? x + 4 : x - 4, y}}));
    }
}

} // namespace

ToolInfo selectTool()
{
    return {.title = Tool::tr("Select"),
            .hint =
                Tool::tr("Drag to select; Shift adds. Drag a selection to move it, or with Ctrl to copy it."),
            .key = Qt::Key_R,
            .takesTwoCorners = true,
            .drawIcon = drawSelectToolIcon,
            .make = makeTool<SelectTool>};
}

} // namespace loopscope
