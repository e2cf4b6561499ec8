#include "editor/document/level_document.h"
#include "editor/document/plan_edits.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/actions/menu_actions.h"
#include "editor/view/actions/tool_actions.h"
#include "editor/view/level_canvas.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QUndoStack>

namespace loopscope {
namespace {

struct EditMenu {
    Q_DECLARE_TR_FUNCTIONS(EditMenu)
};

QList<QAction*> historyActions(QWidget& editor, QUndoStack* history)
{
    QAction* undo = addWindowAction(editor, EditMenu::tr("&Undo"), EditMenu::tr("Take back the last change."),
                                    QKeySequence::Undo, [history] { history->undo(); });
    QAction* redo = addWindowAction(editor, EditMenu::tr("&Redo"), EditMenu::tr("Make it again."),
                                    Qt::CTRL | Qt::SHIFT | Qt::Key_Z, [history] { history->redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    const auto showHistory = [=] {
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
        undo->setText(history->canUndo() ? EditMenu::tr("&Undo %1").arg(history->undoText())
                                         : EditMenu::tr("&Undo"));
        redo->setText(history->canRedo() ? EditMenu::tr("&Redo %1").arg(history->redoText())
                                         : EditMenu::tr("&Redo"));
    };
    QObject::connect(history, &QUndoStack::indexChanged, undo, showHistory);
    showHistory();
    return {withIcon(undo, EditorIcon::Undo), withIcon(redo, EditorIcon::Redo)};
}

/// Goes with copied cells, so that pasting need not guess what their spaces, dots and quotes are.
constexpr const char* editionMimeType = "application/x-loopscope-edition";

void copySelection(const Workbench& bench)
{
    const Edition& edition = bench.legend().edition();
    auto data = std::make_unique<QMimeData>();
    data->setText(selectionText(bench));
    data->setData(editionMimeType, textOf(Row{edition.empty, edition.wall, edition.lava}).toUtf8());
    QApplication::clipboard()->setMimeData(data.release());
}

PastedStamp stampOnClipboard(const Legend& legend)
{
    const QMimeData* data = QApplication::clipboard()->mimeData();
    if (data == nullptr)
        return {};
    const Row marks = rowOf(QString::fromUtf8(data->data(editionMimeType)));
    const bool isEdition = marks.size() == 3 && std::ranges::max(marks) < 128;
    return stampFromText(data->text(), legend,
                         isEdition ? std::optional(Edition{marks[0], marks[1], marks[2]}) : std::nullopt);
}

QList<QAction*> clipboardActions(LevelCanvas& canvas, Workbench& bench, ToolActions& tools)
{
    const auto copy = [&bench] { copySelection(bench); };
    const auto erase = [&bench] { eraseSelection(bench); };
    const auto cut = [copy, erase] {
        copy();
        erase();
    };
    const auto paste = [&canvas, &bench, &tools] {
        const auto [stamp, notes] = stampOnClipboard(bench.legend());
        if (stamp.rows.empty()) {
            emit tools.hintChanged(
                EditMenu::tr("The clipboard holds no level text of at most 4096 × 4096 cells."));
            return;
        }
        pasteStamp(bench, stamp, canvas.hoveredCell().value_or(bench.target().bounds().topLeft()));
        tools.choose(selectTool().key);
        if (!notes.isEmpty())
            emit tools.hintChanged(notes.join("; "));
    };
    return {addFocusAction(canvas, EditMenu::tr("Cu&t"),
                           EditMenu::tr("Move the selection to the clipboard, as level text."),
                           QKeySequence::Cut, cut),
            addFocusAction(canvas, EditMenu::tr("&Copy"), EditMenu::tr("Copy the selection as level text."),
                           QKeySequence::Copy, copy),
            addFocusAction(canvas, EditMenu::tr("&Paste"),
                           EditMenu::tr("Put level text at the pointer or cursor, ready to be moved."),
                           QKeySequence::Paste, paste),
            addFocusAction(canvas, EditMenu::tr("&Erase"),
                           EditMenu::tr("Empty the selection, or the cursor's cell."), Qt::Key_Delete,
                           erase)};
}

QList<QAction*> selectionActions(LevelCanvas& canvas, Workbench& bench, ToolActions& tools)
{
    const auto stamp = [&bench, &tools] {
        stampFromSelection(bench);
        tools.choose(brushTool().key);
    };
    QAction* none = addFocusAction(canvas, EditMenu::tr("Select &None"), EditMenu::tr("Clear the selection."),
                                   Qt::CTRL | Qt::SHIFT | Qt::Key_A, [&bench] { bench.select({}); });
    none->setEnabled(false);
    QObject::connect(&bench, &Workbench::selectionChanged, none,
                     [&bench, none] { none->setEnabled(!bench.selection().isEmpty()); });
    return {addFocusAction(canvas, EditMenu::tr("Select &All"), EditMenu::tr("Select every cell."),
                           QKeySequence::SelectAll,
                           [&bench] { bench.select(CellSet::filled(bench.plan().bounds())); }),
            none,
            addFocusAction(canvas, EditMenu::tr("Flip &Horizontally"),
                           EditMenu::tr("Mirror the selection, or else the stamp, or else the level."),
                           Qt::Key_X, [&bench] { flipSelection(bench, Qt::Horizontal); }),
            addFocusAction(canvas, EditMenu::tr("Flip &Vertically"),
                           EditMenu::tr("Turn over the selection, or else the stamp, or else the level."),
                           Qt::Key_Y, [&bench] { flipSelection(bench, Qt::Vertical); }),
            addFocusAction(canvas, EditMenu::tr("Use as &Stamp"),
                           EditMenu::tr("Paint with the selection. Esc goes back to one cell."), Qt::Key_S,
                           stamp)};
}

} // namespace

ActionLists editActions(const EditorParts& parts, ToolActions& tools)
{
    const QList<QAction*> history = historyActions(parts.editor, parts.bench.document().undoStack());
    QList<QAction*> menu;
    menu << history << separatorAction(parts.editor) << clipboardActions(parts.canvas, parts.bench, tools)
         << separatorAction(parts.editor) << selectionActions(parts.canvas, parts.bench, tools);
    return {menu, history};
}

} // namespace loopscope
