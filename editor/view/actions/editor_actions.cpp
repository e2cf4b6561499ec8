#include "editor/view/actions/editor_actions.h"

#include "editor/view/actions/menu_actions.h"
#include "editor/view/actions/plain_keys.h"
#include "editor/view/actions/tool_actions.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_list.h"

namespace loopscope {

EditorActions::EditorActions(const EditorParts& parts) : QObject(&parts.editor)
{
    auto* tools = new ToolActions(parts);
    connect(tools, &ToolActions::hintChanged, this, &EditorActions::hintChanged);
    const ActionLists edit = editActions(parts, *tools);
    const ActionLists list = listActions(parts);
    const ActionLists view = viewActions(parts);
    QAction* play = addWindowAction(parts.editor, tr("&Play"), tr("Play this level from its start."),
                                    Qt::Key_F5, [this] { emit playRequested({}); });
    QAction* playHere = addWindowAction(
        parts.editor, tr("Play from &Here"),
        tr("Play from the cell under the pointer, or the nearest with room."), Qt::SHIFT | Qt::Key_F5,
        [this, &canvas = parts.canvas] { emit playRequested(canvas.activeCell()); });
    QAction* importLevel =
        addWindowAction(parts.editor, tr("&Import Level…"),
                        tr("Add the levels of another file, or a Tiled map, after this one."), {},
                        [this] { emit importRequested(); });

    editMenu = edit.menu;
    levelMenu << withIcon(play, EditorIcon::Play) << playHere << separatorAction(*this) << list.menu
              << importLevel << separatorAction(*this) << shapeActions(parts);
    toolsMenu = tools->lists().menu;
    viewMenu = view.menu;
    toolBar << tools->lists().bar << separatorAction(*this) << edit.bar << separatorAction(*this) << view.bar
            << separatorAction(*this) << play;
    listBar = list.bar;

    for (QAction* action : editMenu + levelMenu + toolsMenu + viewMenu) {
        if (const auto* own = qobject_cast<EditorAction*>(action);
            own != nullptr && action != play && action != playHere)
            connect(own, &EditorAction::aboutToRun, this, &EditorActions::aboutToAct);
    }
    leavePlainKeysToMenus(*this);
    for (QAction* action : toolsMenu + viewMenu + tools->paletteKeys()) {
        if (!action->shortcut().isEmpty())
            lendCanvasKey(action, parts.canvas, {&parts.list, &parts.palette});
    }
}

} // namespace loopscope
