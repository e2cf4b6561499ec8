#pragma once

#include "editor/tools/workbench.h"

#include <QCoreApplication>

class QPainter;

namespace loopscope {

struct ToolEvent {
    QPoint cell; ///< may be outside the plan
    Qt::KeyboardModifiers modifiers;
    bool erasing = false; ///< the right button

    bool isShifted() const { return modifiers.testFlag(Qt::ShiftModifier); }
};

/// What a click or a release would do.
struct ToolPreview {
    CellSet cells;
    char32_t character = noCell; ///< that they would get; noCell if they would be selected
    std::optional<QPoint> stampCorner;
};

/// A tool works in cells and knows no widget. A press is followed by any number of drags, then by a release
/// or a cancel, after which the document's stroke is ended for it.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Workbench& bench) : m_bench(bench) {}
    virtual ~Tool() = default;
    Q_DISABLE_COPY_MOVE(Tool)

    void press(const ToolEvent& event);
    void drag(const ToolEvent& event);
    void release(const ToolEvent& event);
    void cancel();
    bool isPressed() const { return m_start.has_value(); }

    /// The preview need only be right within the `visible` cells.
    virtual ToolPreview preview(const ToolEvent& event, const QRect& visible) = 0;

protected:
    virtual void pressed(const ToolEvent&) {}
    virtual void dragged(const ToolEvent&) {}
    virtual void released(const ToolEvent&) {}

    Workbench& bench() const { return m_bench; }
    /// From the cell of the press to this one.
    QRect draggedArea(const ToolEvent& event) const;
    char32_t ink(const ToolEvent& event) const;
    /// Continues the stroke.
    void paint(const CellSet& cells, char32_t character, const QString& action) const;
    /// What the tools that select do with their cells.
    void selectOrErase(const CellSet& cells, const ToolEvent& event) const;
    /// The cells like this one that it is joined to. With `visible`, only as many as are quick to find.
    CellSet regionAt(QPoint cell, std::optional<QRect> visible = {}) const;

private:
    Workbench& m_bench;
    std::optional<QPoint> m_start;
};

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

struct ToolInfo {
    QString title;
    QString hint;
    Qt::Key key = Qt::Key_unknown;
    bool takesTwoCorners = false; ///< from the keyboard, Enter presses and Enter again releases
    bool keepsToSelection = false;
    void (*drawIcon)(QPainter&) = nullptr;
    std::unique_ptr<Tool> (*make)(Workbench&) = nullptr;
};

template <typename ToolClass>
std::unique_ptr<Tool> makeTool(Workbench& bench)
{
    return std::make_unique<ToolClass>(bench);
}

/// In the order of the tool bar.
std::vector<ToolInfo> allTools();

// Each is defined in the file of its name.
ToolInfo brushTool();
ToolInfo eraserTool();
ToolInfo rectangleTool();
ToolInfo fillTool();
ToolInfo selectTool();
ToolInfo wandTool();
ToolInfo pickerTool();

} // namespace loopscope
