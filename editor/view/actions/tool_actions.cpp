#include "editor/view/actions/tool_actions.h"

#include "editor/view/icons.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_dialogs.h"

#include <QActionGroup>

namespace loopscope {

ToolActions::ToolActions(const EditorParts& parts)
    : QObject(&parts.editor), m_parts(parts), m_tools(new QActionGroup(this))
{
    LevelCanvas& canvas = parts.canvas;
    const QString typingHint = tr("Characters that you type paint the cursor's cell. Esc ends it.");
    QAction* typing = addFocusToggle(canvas, tr("&Typing Mode"), typingHint, Qt::Key_T, false,
                                     [this, &canvas, typingHint](bool on) {
                                         canvas.setOption(&LevelCanvas::Options::typing, on);
                                         canvas.setFocus();
                                         emit hintChanged(on ? typingHint : canvas.toolInfo().hint);
                                     });
    connect(&canvas, &LevelCanvas::typingEnded, typing, &QAction::toggle);
    QAction* filled =
        addFocusToggle(canvas, tr("Fi&lled Rectangles"), tr("Off, the rectangle tool draws outlines."),
                       Qt::SHIFT | Qt::Key_P, parts.bench.fillsRectangles(),
                       [&bench = parts.bench](bool on) { bench.setFillsRectangles(on); });
    addTools(typing);
    m_lists.bar << m_tools->actions() << separatorAction(*this) << withIcon(filled, EditorIcon::Filled)
                << withIcon(typing, EditorIcon::Typing);
    m_lists.menu << m_lists.bar << separatorAction(*this);
    addPaletteActions();
}

void ToolActions::choose(Qt::Key toolKey)
{
    for (QAction* action : m_tools->actions()) {
        if (action->shortcut() == toolKey)
            action->trigger();
    }
}

void ToolActions::addTools(QAction* typing)
{
    for (const ToolInfo& tool : allTools()) {
        QAction* action =
            addFocusAction(m_parts.canvas, tool.title, tool.hint, tool.key, [this, tool, typing] {
                typing->setChecked(false);
                m_parts.canvas.setTool(tool);
                m_parts.canvas.setFocus();
                emit hintChanged(tool.hint);
            });
        action->setIcon(drawnIcon(tool.drawIcon));
        action->setCheckable(true);
        action->setChecked(tool.key == m_parts.canvas.toolInfo().key);
        m_tools->addAction(action);
    }
}

void ToolActions::addPaletteActions()
{
    LegendPalette& palette = m_parts.palette;
    m_lists.menu << addFocusAction(
        palette, tr("Paint Another &Character…"), tr("Paint with a character of your own."), {}, [this] {
            if (const char32_t character = askForCharacter(&m_parts.editor); character != noCell)
                m_parts.bench.setCharacter(character);
        });
    for (int row = 0; row < 9; ++row)
        m_paletteKeys << addFocusAction(m_parts.canvas, tr("Palette Entry %1").arg(row + 1), {},
                                        Qt::Key_1 + row, [&palette, row] { palette.choose(row); });
    connect(&palette, &LegendPalette::clicked, this, [this] {
        // Choosing what to paint means wanting to paint.
        const Qt::Key key = m_parts.canvas.toolInfo().key;
        if (key != rectangleTool().key && key != fillTool().key)
            choose(brushTool().key);
        m_parts.canvas.setFocus();
    });
}

} // namespace loopscope
