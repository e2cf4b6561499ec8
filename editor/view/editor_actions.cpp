#include "editor/view/editor_actions.h"

#include "editor/document/level_document.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/editor_icons.h"
#include "editor/view/icons.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_dialogs.h"
#include "editor/view/level_list.h"
#include "editor/view/plain_keys.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QUndoStack>

namespace loopscope {
namespace {

QAction* withIcon(QAction* action, EditorIcon icon)
{
    action->setIcon(editorIcon(icon));
    action->setIconVisibleInMenu(!action->isCheckable());
    return action;
}

QKeySequence editorKey(const char* text)
{
    return QKeySequence::fromString(text);
}

} // namespace

EditorActions::EditorActions(QWidget& editor, Workbench& bench, LevelCanvas& canvas, LevelList& list,
                             LegendPalette& palette)
    : QObject(&editor), m_editor(editor), m_bench(bench), m_canvas(canvas), m_list(list)
{
    addTools(palette);
    addEditActions();
    addViewActions();
    QAction* play = add(editor, tr("&Play"), tr("Play this level from its start."), Qt::Key_F5,
                        [this] { emit playRequested({}); });
    levelMenu << withIcon(play, EditorIcon::Play)
              << add(editor, tr("Play from &Here"), tr("Play from the cell under the pointer."),
                     editorKey("Shift+F5"), [this] { emit playRequested(m_canvas.activeCell()); })
              << separator();
    toolBar << separator() << play;
    addListActions();
    addShapeActions();
    leavePlainKeysToMenus(*this);
    for (QAction* action : toolsMenu + viewMenu + m_paletteKeys) {
        if (!action->shortcut().isEmpty())
            lendCanvasKey(action, canvas, {&list, &palette});
    }
}

QAction* EditorActions::add(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                            const std::function<void()>& run)
{
    auto* action = new QAction(text, this);
    action->setObjectName(action->iconText());
    action->setShortcut(key);
    action->setShortcutContext(&scope == &m_editor ? Qt::WindowShortcut : Qt::WidgetShortcut);
    const QString keyText =
        key.isEmpty() ? QString() : QString(" (%1)").arg(key.toString(QKeySequence::NativeText));
    action->setToolTip(action->iconText() + keyText + '\n' + tip);
    action->setStatusTip(tip);
    connect(action, &QAction::triggered, this, run);
    scope.addAction(action);
    return action;
}

QAction* EditorActions::separator()
{
    auto* action = new QAction(this);
    action->setSeparator(true);
    return action;
}

QAction* EditorActions::addOption(const QString& text, const QString& tip, const QKeySequence& key,
                                  bool LevelCanvas::Options::* option)
{
    QAction* action = add(m_canvas, text, tip, key, [] {});
    action->setCheckable(true);
    action->setChecked(m_canvas.options().*option);
    connect(action, &QAction::toggled, this, [this, option](bool on) { m_canvas.setOption(option, on); });
    return action;
}

bool EditorActions::refuses(const QString& reason) const
{
    if (!reason.isEmpty())
        QMessageBox::information(&m_editor, tr("Not possible in this file"), reason);
    return !reason.isEmpty();
}

void EditorActions::addTools(LegendPalette& palette)
{
    QAction* typing =
        addOption(tr("&Typing Mode"), tr("Characters that you type paint the cursor's cell. Esc ends it."),
                  Qt::Key_T, &LevelCanvas::Options::typing);
    auto* group = new QActionGroup(this);
    for (const ToolInfo& tool : allTools()) {
        QAction* action = add(m_canvas, tool.title, tool.hint, tool.key, [this, tool, typing] {
            typing->setChecked(false);
            m_canvas.setTool(tool);
            m_canvas.setFocus();
            emit hintChanged(tool.hint);
        });
        action->setIcon(drawnIcon(tool.drawIcon));
        action->setCheckable(true);
        toolsMenu << group->addAction(action);
        m_select = tool.key == selectTool().key ? action : m_select;
    }
    m_brush = toolsMenu.first();
    m_brush->setChecked(true);
    connect(&m_canvas, &LevelCanvas::typingEnded, typing, &QAction::toggle);
    connect(typing, &QAction::toggled, this, [this, typing, group](bool on) {
        m_canvas.setFocus();
        emit hintChanged((on ? typing : group->checkedAction())->statusTip());
    });
    QAction* filled = add(m_canvas, tr("Fi&lled Rectangles"), tr("Off, the rectangle tool draws outlines."),
                          editorKey("Shift+P"), [] {});
    filled->setCheckable(true);
    filled->setChecked(m_bench.fillsRectangles());
    connect(filled, &QAction::toggled, &m_bench, &Workbench::setFillsRectangles);
    toolsMenu << separator() << withIcon(filled, EditorIcon::Filled) << withIcon(typing, EditorIcon::Typing);
    toolBar << toolsMenu << separator();

    toolsMenu << separator()
              << add(palette, tr("Paint Another &Character…"), tr("Paint with a character of your own."), {},
                     [this] {
                         if (const char32_t character = askForCharacter(&m_editor); character != noCell)
                             m_bench.setCharacter(character);
                     });
    for (int row = 0; row < 9; ++row)
        m_paletteKeys << add(m_canvas, tr("Palette Entry %1").arg(row + 1), {}, Qt::Key_1 + row,
                             [&palette, row] { palette.choose(row); });
    connect(&palette, &LegendPalette::clicked, this, [this, group] {
        // Choosing what to paint means wanting to paint.
        const QKeySequence key = group->checkedAction()->shortcut();
        if (key != rectangleTool().key && key != fillTool().key)
            m_brush->trigger();
        m_canvas.setFocus();
    });
}

void EditorActions::addEditActions()
{
    QUndoStack* history = m_bench.document().undoStack();
    QAction* undo = withIcon(add(m_editor, tr("&Undo"), tr("Take back the last change."), QKeySequence::Undo,
                                 [history] { history->undo(); }),
                             EditorIcon::Undo);
    QAction* redo = withIcon(add(m_editor, tr("&Redo"), tr("Make it again."), editorKey("Ctrl+Shift+Z"),
                                 [history] { history->redo(); }),
                             EditorIcon::Redo);
    redo->setShortcuts({redo->shortcut(), editorKey("Ctrl+Y")});
    const auto showHistory = [=] {
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
        undo->setText(tr("&Undo %1").arg(history->undoText()).trimmed());
        redo->setText(tr("&Redo %1").arg(history->redoText()).trimmed());
    };
    connect(history, &QUndoStack::indexChanged, this, showHistory);
    showHistory();
    toolBar << undo << redo << separator();

    const auto copy = [this] { QApplication::clipboard()->setText(selectionText(m_bench)); };
    const auto paste = [this] {
        const QPoint corner =
            m_bench.selection().isEmpty() ? m_bench.cursor() : m_bench.selection().bounds().topLeft();
        if (pasteText(m_bench, QApplication::clipboard()->text(), m_canvas.hoveredCell().value_or(corner)))
            m_select->trigger();
        else
            emit hintChanged(tr("The clipboard holds no level text of at most 4096 × 4096 cells."));
    };
    editMenu << undo << redo << separator()
             << add(m_canvas, tr("Cu&t"), tr("Move the selection to the clipboard, as level text."),
                    QKeySequence::Cut,
                    [this, copy] {
                        copy();
                        eraseSelection(m_bench);
                    })
             << add(m_canvas, tr("&Copy"), tr("Copy the selection as level text."), QKeySequence::Copy, copy)
             << add(m_canvas, tr("&Paste"), tr("Put level text at the pointer or cursor, ready to be moved."),
                    QKeySequence::Paste, paste)
             << add(m_canvas, tr("&Erase"), tr("Empty the selection, or the cursor's cell."), Qt::Key_Delete,
                    [this] { eraseSelection(m_bench); })
             << separator()
             << add(m_canvas, tr("Select &All"), tr("Select every cell."), QKeySequence::SelectAll,
                    [this] { m_bench.select(CellSet::filled(m_bench.plan().bounds())); })
             << add(m_canvas, tr("Select &None"), tr("Clear the selection."), editorKey("Ctrl+Shift+A"),
                    [this] { m_bench.select({}); })
             << add(m_canvas, tr("Flip &Horizontally"), tr("Mirror the selection or the stamp."), Qt::Key_X,
                    [this] { flipSelection(m_bench, Qt::Horizontal); })
             << add(m_canvas, tr("Flip &Vertically"), tr("Turn the selection or the stamp upside down."),
                    Qt::Key_Y, [this] { flipSelection(m_bench, Qt::Vertical); })
             << add(m_canvas, tr("Use as &Stamp"), tr("Paint with the selection. Esc goes back to one cell."),
                    Qt::Key_S, [this] {
                        stampFromSelection(m_bench);
                        m_brush->trigger();
                    });
}

QAction* EditorActions::addListAction(const QString& text, const QString& tip, const QKeySequence& key,
                                      const std::function<void(int)>& run)
{
    // It stays enabled where the file rules it out, so that it can say why.
    return add(m_list, text, tip, key, [this, run] {
        if (!refuses(m_bench.document().whyListIsFixed()))
            run(m_bench.index());
    });
}

void EditorActions::addListActions()
{
    LevelDocument* document = &m_bench.document();
    const auto addLevel = [this, document](int index) {
        Plan plan = LevelDocument::blankFile().plan(0);
        for (Row& row : plan.rows)
            std::ranges::transform(row, row.begin(), [this](char32_t character) {
                return m_bench.legend().fromStandard(character);
            });
        document->insertLevel(index + 1, plan, index);
    };
    const auto duplicate = [document](int index) {
        const QString name = document->file().levels[index].name;
        document->insertLevel(index + 1, document->plan(index), index,
                              name.isEmpty() ? name : tr("%1 copy").arg(name));
    };
    const auto remove = [this, document](int index) {
        if (!refuses(document->count() == 1 ? tr("A file keeps at least one level.") : QString()))
            document->removeLevel(index);
    };
    listBar << withIcon(addListAction(tr("&Add Level"), tr("Add a level after this one."), Qt::Key_Insert,
                                      addLevel),
                        EditorIcon::Add)
            << withIcon(addListAction(tr("&Duplicate Level"), tr("Add a copy of this level."),
                                      editorKey("Ctrl+D"), duplicate),
                        EditorIcon::Duplicate)
            << withIcon(addListAction(tr("De&lete Level"), tr("Take this level out of the file."),
                                      Qt::Key_Delete, remove),
                        EditorIcon::Remove)
            << withIcon(addListAction(tr("Move Level &Up"), tr("Play it earlier."), editorKey("Alt+Up"),
                                      [document](int index) { document->moveLevel(index, index - 1); }),
                        EditorIcon::Up)
            << withIcon(addListAction(tr("Move Level Do&wn"), tr("Play it later."), editorKey("Alt+Down"),
                                      [document](int index) { document->moveLevel(index, index + 1); }),
                        EditorIcon::Down);
    QAction* rename =
        add(m_list, tr("Re&name Level"), tr("The name is kept in the file."), Qt::Key_F2, [this, document] {
            if (!refuses(document->whyNameIsFixed(m_bench.index())))
                m_list.edit(m_list.currentIndex());
        });
    connect(&m_list, &LevelList::doubleClicked, rename, &QAction::trigger);
    // Delete and Alt with an arrow mean something else on the canvas.
    m_canvas.addActions({listBar.at(0), listBar.at(1), rename});
    levelMenu << listBar << rename;
    levelMenu << add(m_editor, tr("Previous Level"), tr("Edit the level before."), editorKey("Ctrl+PgUp"),
                     [this] { m_bench.setIndex(m_bench.index() - 1); })
              << add(m_editor, tr("Next Level"), tr("Edit the level after."), editorKey("Ctrl+PgDown"),
                     [this] { m_bench.setIndex(m_bench.index() + 1); })
              << separator();
}

void EditorActions::addShapeActions()
{
    const auto insert = [this](const QString& text, const char* key, Qt::Edge side) {
        return add(m_canvas, text, tr("As many as are selected, or one at the cursor."), editorKey(key),
                   [this, side] { insertLines(m_bench, side); });
    };
    // Not letters: one meant for the running level, such as D, must not take a row away.
    const auto remove = [this](const QString& text, const char* key, Qt::Orientation lines) {
        return add(m_canvas, text, tr("Those of the selection, or the cursor's."), editorKey(key),
                   [this, lines] { deleteLines(m_bench, lines); });
    };
    levelMenu << add(m_canvas, tr("&Resize…"),
                     tr("Give a size and an anchor. Dragging an edge does the same."), editorKey("Shift+R"),
                     [this] {
                         if (const auto frame = askForNewFrame(&m_editor, m_bench.plan().bounds().size())) {
                             reframeLevel(m_bench, *frame, tr("Resize"));
                             m_canvas.fitLevel();
                         }
                     });
    levelMenu << add(m_canvas, tr("&Crop"), tr("To the selection, or to what is not empty."),
                     editorKey("Shift+C"), [this] {
                         cropLevel(m_bench);
                         m_canvas.fitLevel();
                     });
    levelMenu << insert(tr("Insert Rows Above"), "I", Qt::TopEdge)
              << insert(tr("Insert Rows Below"), "O", Qt::BottomEdge)
              << insert(tr("Insert Columns Left"), "Shift+I", Qt::LeftEdge)
              << insert(tr("Insert Columns Right"), "Shift+O", Qt::RightEdge)
              << remove(tr("Delete Rows"), "Ctrl+Del", Qt::Horizontal)
              << remove(tr("Delete Columns"), "Ctrl+Shift+Del", Qt::Vertical);
}

void EditorActions::addViewActions()
{
    using Options = LevelCanvas::Options;
    QAction* zoomIn = add(m_canvas, tr("Zoom &In"), tr("Larger cells, about the pointer."), Qt::Key_Plus,
                          [this] { m_canvas.zoom(1); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, editorKey("Ctrl++"), editorKey("Ctrl+=")});
    QAction* zoomOut =
        add(m_canvas, tr("Zoom &Out"), tr("Smaller cells."), Qt::Key_Minus, [this] { m_canvas.zoom(-1); });
    zoomOut->setShortcuts({Qt::Key_Minus, editorKey("Ctrl+-")});
    QAction* fit = withIcon(add(m_canvas, tr("&Fit Level"), tr("Show the whole level."), Qt::Key_0,
                                [this] { m_canvas.fitLevel(); }),
                            EditorIcon::Fit);
    QAction* grid = withIcon(
        addOption(tr("&Grid"), tr("Lines between the cells."), Qt::Key_G, &Options::grid), EditorIcon::Grid);
    QAction* jump = withIcon(addOption(tr("&Jump Reach"),
                                       tr("Where a jump from the hovered cell goes, at 60 steps a second."),
                                       Qt::Key_J, &Options::jumpReach),
                             EditorIcon::Jump);
    viewMenu << zoomIn << zoomOut << fit
             << add(m_canvas, tr("&Book Size"), tr("20 pixels a cell, as the book draws."),
                    editorKey("Ctrl+0"), [this] { m_canvas.zoomToBookSize(); })
             << separator() << grid
             << addOption(tr("&Coordinates"), tr("Column and row numbers along the edges."), {},
                          &Options::coordinates)
             << addOption(tr("&Paths of Lava"), tr("Where moving lava goes."), Qt::Key_L, &Options::paths)
             << addOption(tr("Last Attempt's &Trail"), tr("Where the player went last time."), Qt::Key_A,
                          &Options::trail)
             << jump;
    toolBar << fit << grid << jump;
}

} // namespace loopscope
