#include "editor/tools/selection_edits.h"
#include "editor/view/actions/menu_actions.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_dialogs.h"

namespace loopscope {
namespace {

struct ShapeMenu {
    Q_DECLARE_TR_FUNCTIONS(ShapeMenu)
};

} // namespace

QList<QAction*> shapeActions(const EditorParts& parts)
{
    const auto resize = [parts] {
        if (const auto frame = askForNewFrame(&parts.editor, parts.bench.plan().bounds().size())) {
            reframeLevel(parts.bench, *frame, ShapeMenu::tr("Resize"));
            parts.canvas.fitLevel();
        }
    };
    const auto crop = [parts] {
        cropLevel(parts.bench);
        parts.canvas.fitLevel();
    };
    const auto insert = [&parts](const QString& text, const QKeySequence& key, Qt::Edge side) {
        return addFocusAction(parts.canvas, text,
                              ShapeMenu::tr("As many as are selected, or one at the cursor."), key,
                              [parts, side] { insertLines(parts.bench, side); });
    };
    // Not letters: one meant for the running level, such as D, must not take a row away.
    const auto remove = [&parts](const QString& text, const QKeySequence& key, Qt::Orientation lines) {
        return addFocusAction(parts.canvas, text, ShapeMenu::tr("Those of the selection, or the cursor's."),
                              key, [parts, lines] { deleteLines(parts.bench, lines); });
    };
    return {addFocusAction(parts.canvas, ShapeMenu::tr("&Resize…"),
                           ShapeMenu::tr("Give a size and an anchor. Dragging an edge does the same."),
                           Qt::SHIFT | Qt::Key_R, resize),
            addFocusAction(parts.canvas, ShapeMenu::tr("&Crop"),
                           ShapeMenu::tr("To the selection, or to what is not empty."), Qt::SHIFT | Qt::Key_C,
                           crop),
            insert(ShapeMenu::tr("Insert Rows Above"), Qt::Key_I, Qt::TopEdge),
            insert(ShapeMenu::tr("Insert Rows Below"), Qt::Key_O, Qt::BottomEdge),
            insert(ShapeMenu::tr("Insert Columns Left"), Qt::SHIFT | Qt::Key_I, Qt::LeftEdge),
            insert(ShapeMenu::tr("Insert Columns Right"), Qt::SHIFT | Qt::Key_O, Qt::RightEdge),
            remove(ShapeMenu::tr("Delete Rows"), Qt::CTRL | Qt::Key_Delete, Qt::Horizontal),
            remove(ShapeMenu::tr("Delete Columns"), Qt::CTRL | Qt::SHIFT | Qt::Key_Delete, Qt::Vertical)};
}

} // namespace loopscope
