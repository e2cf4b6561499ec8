#include "editor/tools/tool.h"

#include "editor/document/level_document.h"

namespace loopscope {

std::vector<ToolInfo> allTools()
{
    return {brushTool(), eraserTool(), rectangleTool(), fillTool(), selectTool(), wandTool(), pickerTool()};
}

void Tool::press(const ToolEvent& event)
{
    m_start = event.cell;
    pressed(event);
}

void Tool::drag(const ToolEvent& event)
{
    if (isPressed())
        dragged(event);
}

void Tool::release(const ToolEvent& event)
{
    if (!isPressed())
        return;
    released(event);
    m_start.reset();
    m_bench.document().endStroke();
}

void Tool::cancel()
{
    if (std::exchange(m_start, std::nullopt))
        m_bench.document().cancelStroke();
}

QRect Tool::draggedArea(const ToolEvent& event) const
{
    return areaBetween(m_start.value_or(event.cell), event.cell);
}

char32_t Tool::ink(const ToolEvent& event) const
{
    return event.erasing ? m_bench.legend().empty() : m_bench.character();
}

void Tool::paint(const CellSet& cells, char32_t character, const QString& action) const
{
    Plan plan = m_bench.plan();
    paintCells(plan, cells, character, m_bench.legend());
    m_bench.stroke(plan, action);
}

void Tool::selectOrErase(const CellSet& cells, const ToolEvent& event) const
{
    if (event.erasing)
        paint(cells, ink(event), tr("Erase"));
    else
        m_bench.select(event.isShifted() ? m_bench.selection().united(cells) : cells);
}

CellSet Tool::regionAt(QPoint cell, std::optional<QRect> visible) const
{
    constexpr int reach = 192;
    QRect area = m_bench.plan().bounds();
    if (visible && area.width() * area.height() > 4 * reach * reach)
        area &= *visible & QRect(cell, cell).adjusted(-reach, -reach, reach, reach);
    return CellSet::connected(m_bench.plan(), cell, area, m_bench.legend().empty());
}

} // namespace loopscope
