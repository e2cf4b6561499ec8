#pragma once

#include "editor/tools/tool.h"

namespace loopscope {

/// A tool that follows the pointer. It joins each cell to the one before, so fast strokes leave no gaps, and
/// with Shift a click is joined to the end of the last stroke.
class FreehandTool : public Tool {
public:
    using Tool::Tool;

protected:
    virtual void drawLine(QPoint from, const ToolEvent& to) = 0;

    /// What a click would draw on.
    CellSet clickedCells(const ToolEvent& event) const
    {
        return bench().unmasked(CellSet::line(lineStart(event), event.cell));
    }

private:
    QPoint lineStart(const ToolEvent& event) const
    {
        return event.isShifted() ? m_last.value_or(event.cell) : event.cell;
    }

    void pressed(const ToolEvent& event) override
    {
        m_last = lineStart(event);
        dragged(event);
    }

    void dragged(const ToolEvent& event) override { drawLine(*std::exchange(m_last, event.cell), event); }

    std::optional<QPoint> m_last;
};

} // namespace loopscope
