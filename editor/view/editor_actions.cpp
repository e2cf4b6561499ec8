#include "editor/view/editor_actions.h"

#include "editor/document/level_document.h"
#include "editor/document/recoding.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/canvas_pane.h"
#include "editor/view/editor_icons.h"
#include "editor/view/icons.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_clipboard.h"
#include "editor/view/level_dialogs.h"
#include "editor/view/level_list.h"
#include "editor/view/level_overview.h"

#include <QActionGroup>
#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>
#include <QUndoGroup>

namespace loopscope {
namespace {

QAction* withIcon(QAction* action, EditorIcon icon)
{
    action->setIcon(editorIcon(icon));
    action->setIconVisibleInMenu(!action->isCheckable());
    return action;
}

QAction* makeAction(QWidget& scope, Qt::ShortcutContext context, const QString& text, const QString& tip,
                    const QKeySequence& key)
{
    auto* action = new QAction(text, &scope);
    action->setShortcut(key);
    action->setShortcutContext(context);
    const QString keyText =
        key.isEmpty() ? QString() : QString(" (%1)").arg(key.toString(QKeySequence::NativeText));
    action->setToolTip(action->iconText() + keyText + '\n' + tip);
    action->setStatusTip(tip);
    scope.addAction(action);
    return action;
}

/// Asks before characters that the game is not known to have are pasted. False if the user cancels.
bool settleStrangeCharacters(QWidget& parent, const Workbench& bench, Plan& stamp)
{
    const std::vector<char32_t> known = offeredCharacters(bench);
    std::vector<char32_t> strange = CharacterCounts(stamp).characters();
    std::erase_if(strange, [&](char32_t character) {
        return character == noCell || std::ranges::count(known, character) > 0;
    });
    if (strange.empty() || !bench.legend().isOwn())
        return true;
    QMessageBox box(QMessageBox::Question, EditorActions::tr("Paste"),
                    EditorActions::tr("This file does not have %1.").arg(listOfCharacters(strange)),
                    QMessageBox::Cancel, &parent);
    box.setTextFormat(Qt::PlainText);
    QPushButton* without = box.addButton(EditorActions::tr("&Leave Them Out"), QMessageBox::AcceptRole);
    box.addButton(EditorActions::tr("&Paste Them Too"), QMessageBox::AcceptRole);
    box.setDefaultButton(without);
    box.exec();
    for (const char32_t character : box.clickedButton() == without ? strange : std::vector<char32_t>())
        replaceCharacter(stamp, character, noCell);
    return box.buttonRole(box.clickedButton()) == QMessageBox::AcceptRole;
}

} // namespace

EditorActions::EditorActions(QWidget& editor, Workbench& bench, LevelCanvas& canvas, CanvasPane& pane,
                             LevelList& list, LegendPalette& palette)
    : QObject(&editor),
      m_editor(editor),
      m_bench(bench),
      m_canvas(canvas),
      m_pane(pane),
      m_list(list),
      m_palette(palette),
      m_tools(new QActionGroup(this))
{
    addToolActions();
    addPaletteActions();
    addHistoryActions();
    addClipboardActions();
    addSelectionActions();
    addViewActions();
    addPlayActions();
    addListActions();
    addShapeActions();
    for (QAction* action : toolsMenu + viewMenu) {
        if (!action->shortcut().isEmpty())
            shareKeyWithLists(action);
    }
    QCoreApplication::instance()->installEventFilter(this);
}

/// Qt tries shortcuts before a menu's mnemonics, so a letter typed in an open menu would edit the level
/// behind it. This leaves such keys to the menu.
bool EditorActions::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride ||
        (qobject_cast<QMenu*>(watched) == nullptr && qobject_cast<QMenuBar*>(watched) == nullptr))
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->text().isEmpty() ||
        key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    event->accept();
    return true;
}

QAction* EditorActions::add(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                            const std::function<void()>& run)
{
    QAction* action =
        makeAction(scope, &scope == &m_editor ? Qt::WindowShortcut : Qt::WidgetShortcut, text, tip, key);
    connect(action, &QAction::triggered, this, &EditorActions::aboutToAct);
    if (run)
        connect(action, &QAction::triggered, this, run);
    return action;
}

QAction* EditorActions::addToggle(const QString& text, const QString& tip, const QKeySequence& key, bool on,
                                  const std::function<void(bool)>& toggled)
{
    QAction* action = add(m_canvas, text, tip, key, {});
    action->setCheckable(true);
    action->setChecked(on);
    connect(action, &QAction::toggled, this, toggled);
    return action;
}

QAction* EditorActions::separator()
{
    auto* action = new QAction(this);
    action->setSeparator(true);
    return action;
}

/// A click in the level list or the palette takes the focus from the canvas, and the next key is usually
/// still meant for the canvas.
void EditorActions::shareKeyWithLists(QAction* action)
{
    for (QWidget* list : QWidgetList{&m_list, &m_palette}) {
        auto* shortcut = new QShortcut(action->shortcut(), list);
        shortcut->setContext(Qt::WidgetShortcut);
        connect(shortcut, &QShortcut::activated, this, [this, action] {
            m_canvas.setFocus();
            action->trigger();
        });
    }
}

void EditorActions::addToolActions()
{
    const QString typingHint = tr("Characters that you type paint the cursor's cell. Esc ends it.");
    QAction* typing =
        addToggle(tr("&Typing Mode"), typingHint, Qt::Key_T, false, [this, typingHint](bool on) {
            m_canvas.setOption(&LevelCanvas::Options::typing, on);
            m_canvas.setFocus();
            m_pane.setHint(on ? typingHint : m_canvas.toolInfo().hint);
        });
    connect(&m_canvas, &LevelCanvas::typingEnded, typing, &QAction::toggle);
    QAction* filled = addToggle(tr("Fi&lled Rectangles"), tr("Off, the rectangle tool draws outlines."),
                                Qt::SHIFT | Qt::Key_P, m_bench.fillsRectangles(),
                                [this](bool on) { m_bench.setFillsRectangles(on); });
    for (const ToolInfo& tool : allTools()) {
        QAction* action = add(m_canvas, tool.title, tool.hint, tool.key, [this, tool, typing] {
            typing->setChecked(false);
            m_canvas.setTool(tool);
            m_canvas.setFocus();
            m_pane.setHint(tool.hint);
        });
        action->setIcon(drawnIcon(tool.drawIcon));
        action->setCheckable(true);
        action->setChecked(tool.key == m_canvas.toolInfo().key);
        m_tools->addAction(action);
    }
    toolsMenu << m_tools->actions() << separator() << withIcon(filled, EditorIcon::Filled)
              << withIcon(typing, EditorIcon::Typing) << separator();
    toolBar << toolsMenu;
}

void EditorActions::chooseTool(Qt::Key key)
{
    for (QAction* action : m_tools->actions()) {
        if (action->shortcut() == key)
            action->trigger();
    }
}

void EditorActions::addPaletteActions()
{
    toolsMenu << add(
        m_palette, tr("Paint Another &Character…"), tr("Paint with a character of your own."), {}, [this] {
            if (const char32_t character = askForCharacter(&m_editor, m_bench.legend()); character != noCell)
                m_bench.setCharacter(character);
        });
    // Queued, so that the picker has finished its click before it is replaced.
    connect(
        &m_bench, &Workbench::brushChanged, this,
        [this] {
            if (m_canvas.toolInfo().key == pickerTool().key)
                chooseTool(brushTool().key);
        },
        Qt::QueuedConnection);
    for (int row = 0; row < 9; ++row)
        shareKeyWithLists(add(m_canvas, tr("Palette Entry %1").arg(row + 1), {}, Qt::Key_1 + row,
                              [this, row] { m_palette.choose(row); }));
    connect(&m_palette, &LegendPalette::clicked, this, [this] {
        // Someone who chooses a character wants a tool that paints with it.
        const Qt::Key key = m_canvas.toolInfo().key;
        if (key != rectangleTool().key && key != fillTool().key)
            chooseTool(brushTool().key);
        m_canvas.setFocus();
    });
}

void EditorActions::addHistoryActions()
{
    QUndoGroup* history = m_bench.document().history();
    QAction* undo = add(m_editor, tr("&Undo"), tr("Take back the last change."), QKeySequence::Undo,
                        [history] { history->undo(); });
    QAction* redo = add(m_editor, tr("&Redo"), tr("Make it again."), Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
                        [history] { history->redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    const auto showHistory = [=] {
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
        undo->setText(history->canUndo() ? tr("&Undo %1").arg(history->undoText()) : tr("&Undo"));
        redo->setText(history->canRedo() ? tr("&Redo %1").arg(history->redoText()) : tr("&Redo"));
    };
    connect(history, &QUndoGroup::indexChanged, undo, showHistory);
    showHistory();
    editMenu << withIcon(undo, EditorIcon::Undo) << withIcon(redo, EditorIcon::Redo) << separator();
    toolBar << undo << redo << separator();
}

void EditorActions::addClipboardActions()
{
    const auto copy = [this] { copySelection(m_bench); };
    const auto erase = [this] { eraseSelection(m_bench); };
    const auto cut = [copy, erase] {
        copy();
        erase();
    };
    editMenu << QList<QAction*>{
        add(m_canvas, tr("Cu&t"), tr("Move the selection to the clipboard, as level text."),
            QKeySequence::Cut, cut),
        add(m_canvas, tr("&Copy"), tr("Copy the selection as level text."), QKeySequence::Copy, copy),
        add(m_canvas, tr("&Paste"), tr("Put level text at the pointer or cursor, ready to be moved."),
            QKeySequence::Paste, [this] { paste(); }),
        add(m_canvas, tr("&Erase"), tr("Empty the selection, or the cursor's cell."), Qt::Key_Delete, erase),
        separator()};
}

void EditorActions::paste()
{
    auto [stamp, notes] = stampOnClipboard(m_bench.legend());
    if (stamp.rows.empty()) {
        m_pane.setHint(tr("The clipboard holds no level text of at most 4096 × 4096 cells."));
        return;
    }
    if (!settleStrangeCharacters(m_editor, m_bench, stamp))
        return;
    pasteStamp(m_bench, stamp, m_canvas.hoveredCell().value_or(m_bench.target().bounds().topLeft()));
    chooseTool(selectTool().key);
    if (!notes.isEmpty())
        m_pane.setHint(notes.join("; "));
}

void EditorActions::addSelectionActions()
{
    const auto stamp = [this] {
        stampFromSelection(m_bench);
        chooseTool(brushTool().key);
    };
    QAction* none = add(m_canvas, tr("Select &None"), tr("Clear the selection."),
                        Qt::CTRL | Qt::SHIFT | Qt::Key_A, [this] { m_bench.select({}); });
    none->setEnabled(false);
    connect(&m_bench, &Workbench::selectionChanged, this,
            [this, none] { none->setEnabled(!m_bench.selection().isEmpty()); });
    editMenu << QList<QAction*>{
        add(m_canvas, tr("Select &All"), tr("Select every cell."), QKeySequence::SelectAll,
            [this] { m_bench.select(CellSet::filled(m_bench.plan().bounds())); }),
        none,
        add(m_canvas, tr("Flip &Horizontally"),
            tr("Mirror the selection, or else the stamp, or else the level."), Qt::Key_X,
            [this] { flipSelection(m_bench, Qt::Horizontal); }),
        add(m_canvas, tr("Flip &Vertically"),
            tr("Turn over the selection, or else the stamp, or else the level."), Qt::Key_Y,
            [this] { flipSelection(m_bench, Qt::Vertical); }),
        add(m_canvas, tr("R&otate"),
            tr("Turn the selection, or else the stamp, or else the level, a quarter clockwise."), Qt::Key_Z,
            [this] { rotateSelection(m_bench); }),
        add(m_canvas, tr("Use as &Stamp"), tr("Paint with the selection. Esc goes back to one cell."),
            Qt::Key_S, stamp),
        separator(),
        add(m_editor, tr("&Find and Replace…"),
            tr("Find, select or replace a character, in this level or in all."), QKeySequence::Find,
            [this] { emit findRequested(); })};
}

void EditorActions::addViewActions()
{
    QAction* zoomIn = add(m_canvas, tr("Zoom &In"), tr("Larger cells, about the pointer."), Qt::Key_Plus,
                          [this] { m_canvas.zoom(1); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    QAction* zoomOut =
        add(m_canvas, tr("Zoom &Out"), tr("Smaller cells."), Qt::Key_Minus, [this] { m_canvas.zoom(-1); });
    zoomOut->setShortcuts({Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus});
    QAction* fit = add(m_canvas, tr("&Fit Level"), tr("Show the whole level."), Qt::Key_0,
                       [this] { m_canvas.fitLevel(); });
    QAction* bookSize = add(m_canvas, tr("&Book Size"), tr("20 pixels a cell, as the book draws."),
                            Qt::CTRL | Qt::Key_0, [this] { m_canvas.zoomToBookSize(); });

    using Options = LevelCanvas::Options;
    const auto addOption = [this](const QString& text, const QString& tip, const QKeySequence& key,
                                  bool Options::* option) {
        return addToggle(text, tip, key, m_canvas.options().*option,
                         [this, option](bool on) { m_canvas.setOption(option, on); });
    };
    QAction* grid = addOption(tr("&Grid"), tr("Lines between the cells."), Qt::Key_G, &Options::grid);
    QAction* coordinates = addOption(tr("&Coordinates"), tr("Column and row numbers along the edges."), {},
                                     &Options::coordinates);
    QAction* paths =
        addOption(tr("&Paths of Lava"), tr("Where moving lava goes."), Qt::Key_L, &Options::paths);
    QAction* trail = addOption(tr("Last Attempt's &Trail"), tr("Where the player went last time."), Qt::Key_A,
                               &Options::trail);
    QAction* jump =
        addOption(tr("&Jump Reach"), tr("Where a jump from the hovered cell goes, at 60 steps a second."),
                  Qt::Key_J, &Options::jumpReach);
    viewMenu = {zoomIn, zoomOut, fit, bookSize, separator(), grid, coordinates, paths, trail, jump};
    toolBar << withIcon(fit, EditorIcon::Fit) << withIcon(grid, EditorIcon::Grid)
            << withIcon(jump, EditorIcon::Jump) << separator();
}

void EditorActions::addPlayActions()
{
    // These two do not emit aboutToAct(), since playing needs no editor on screen.
    QAction* play = makeAction(m_editor, Qt::WindowShortcut, tr("&Play"),
                               tr("Play this level from its start."), Qt::Key_F5);
    connect(play, &QAction::triggered, this, [this] { emit playRequested({}); });
    QAction* playHere = makeAction(m_editor, Qt::WindowShortcut, tr("Play from &Here"),
                                   tr("Play from the cell under the pointer, or the nearest with room."),
                                   Qt::SHIFT | Qt::Key_F5);
    connect(playHere, &QAction::triggered, this, [this] { emit playRequested(m_canvas.activeCell()); });
    levelMenu << withIcon(play, EditorIcon::Play) << playHere << separator();
    toolBar << play;
}

bool EditorActions::refuses(const QString& reason)
{
    if (!reason.isEmpty())
        QMessageBox::information(&m_editor, tr("Not possible in this file"), reason);
    return !reason.isEmpty();
}

void EditorActions::addBlankLevel()
{
    const Legend& legend = m_bench.legend();
    Plan plan = LevelDocument::blankPlan();
    for (Row& row : plan.rows) {
        for (char32_t& character : row)
            character = legend.fromStandard(character);
    }
    if (legend.isOwn()) {
        plan = Plan::filled(m_bench.plan().bounds().size(), legend.empty());
        if (const char32_t wall = legend.characterFor(Kind::Wall); wall != noCell)
            paintCells(plan, CellSet::outline(plan.bounds()), wall, legend);
    }
    m_bench.document().insertLevel(m_bench.index() + 1, plan, m_bench.index());
}

void EditorActions::duplicateLevel()
{
    const int index = m_bench.index();
    const LevelEntry level = m_bench.document().levels()[index];
    const QString name = level.name.isEmpty() ? QString() : tr("%1 copy").arg(level.name);
    m_bench.document().insertLevel(index + 1, level.plan, index, name);
}

void EditorActions::addListActions()
{
    const auto addChange = [this](const QString& text, const QString& tip, const QKeySequence& key,
                                  EditorIcon icon, const std::function<void()>& change) {
        // It stays enabled where the file rules it out, so that it can say why.
        const auto run = [this, change] {
            if (!refuses(m_bench.document().whyListIsFixed()))
                change();
        };
        return withIcon(add(m_list, text, tip, key, run), icon);
    };
    const auto deleteLevel = [this] {
        if (!refuses(m_bench.document().count() == 1 ? tr("A file keeps at least one level.") : QString()))
            m_bench.document().removeLevel(m_bench.index());
    };
    const auto moveBy = [this](int places) {
        m_bench.document().moveLevel(m_bench.index(), m_bench.index() + places);
    };
    QAction* blank = addChange(tr("&Add Level"), tr("Add a level after this one."), Qt::Key_Insert,
                               EditorIcon::Add, [this] { addBlankLevel(); });
    QAction* duplicate = addChange(tr("&Duplicate Level"), tr("Add a copy of this level."),
                                   Qt::CTRL | Qt::Key_D, EditorIcon::Duplicate, [this] { duplicateLevel(); });
    QAction* remove = addChange(tr("De&lete Level"), tr("Take this level out of the file."), Qt::Key_Delete,
                                EditorIcon::Remove, deleteLevel);
    QAction* up = addChange(tr("Move Level &Up"), tr("Play it earlier."), Qt::ALT | Qt::Key_Up,
                            EditorIcon::Up, [moveBy] { moveBy(-1); });
    QAction* down = addChange(tr("Move Level Do&wn"), tr("Play it later."), Qt::ALT | Qt::Key_Down,
                              EditorIcon::Down, [moveBy] { moveBy(1); });
    listBar = {blank, duplicate, remove, up, down};
    QAction* rename =
        add(m_list, tr("Re&name Level"), tr("The name is kept in the file."), Qt::Key_F2, [this] {
            if (!refuses(m_bench.document().whyNameIsFixed(m_bench.index())))
                m_list.edit(m_list.currentIndex());
        });
    connect(&m_list, &LevelList::doubleClicked, rename, &QAction::trigger);
    // Delete and Alt with an arrow mean something else on the canvas.
    m_canvas.addActions({blank, duplicate, rename});

    QAction* previous = add(m_editor, tr("Previous Level"), tr("Edit the level before."),
                            Qt::CTRL | Qt::Key_PageUp, [this] { m_bench.setIndex(m_bench.index() - 1); });
    QAction* next = add(m_editor, tr("Next Level"), tr("Edit the level after."), Qt::CTRL | Qt::Key_PageDown,
                        [this] { m_bench.setIndex(m_bench.index() + 1); });
    const auto enableByPlace = [this, previous, next, up, down] {
        for (QAction* action : {previous, up})
            action->setEnabled(m_bench.index() > 0);
        for (QAction* action : {next, down})
            action->setEnabled(m_bench.index() + 1 < m_bench.document().count());
    };
    connect(&m_bench, &Workbench::levelReplaced, this, enableByPlace);
    enableByPlace();
    levelMenu << listBar << rename << previous << next
              << add(m_editor, tr("&Import Level…"),
                     tr("Add the levels of another file, or a Tiled map, after this one."), {},
                     [this] { emit importRequested(); })
              << add(m_editor, tr("All Le&vels…"), tr("See every level at once, and pick one."),
                     Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                     [this] {
                         m_bench.setIndex(
                             askForLevel(&m_editor, m_bench.document(), *m_list.model(), m_bench.index())
                                 .value_or(-1));
                     })
              << add(m_editor, tr("&Found in This File…"),
                     tr("What was taken for a level and what was passed over. You can overrule either."), {},
                     [this] { emit findsRequested(); })
              << separator();
}

void EditorActions::addShapeActions()
{
    const auto resize = [this] {
        if (const auto frame = askForNewFrame(&m_editor, m_bench.plan().bounds().size())) {
            reframeLevel(m_bench, *frame, tr("Resize"));
            m_canvas.fitLevel();
        }
    };
    const auto crop = [this] {
        cropLevel(m_bench);
        m_canvas.fitLevel();
    };
    const auto insert = [this](const QString& text, const QKeySequence& key, Qt::Edge side) {
        return add(m_canvas, text, tr("As many as are selected, or one at the cursor."), key,
                   [this, side] { insertLines(m_bench, side); });
    };
    // Not letters: one meant for the running level, such as D, must not take a row away.
    const auto remove = [this](const QString& text, const QKeySequence& key, Qt::Orientation lines) {
        return add(m_canvas, text, tr("Those of the selection, or the cursor's."), key,
                   [this, lines] { deleteLines(m_bench, lines); });
    };
    levelMenu << QList<QAction*>{
        add(m_canvas, tr("&Resize…"), tr("Give a size and an anchor. Dragging an edge does the same."),
            Qt::SHIFT | Qt::Key_R, resize),
        add(m_canvas, tr("&Crop"), tr("To the selection, or to what is not empty."), Qt::SHIFT | Qt::Key_C,
            crop),
        insert(tr("Insert Rows Above"), Qt::Key_I, Qt::TopEdge),
        insert(tr("Insert Rows Below"), Qt::Key_O, Qt::BottomEdge),
        insert(tr("Insert Columns Left"), Qt::SHIFT | Qt::Key_I, Qt::LeftEdge),
        insert(tr("Insert Columns Right"), Qt::SHIFT | Qt::Key_O, Qt::RightEdge),
        remove(tr("Delete Rows"), Qt::CTRL | Qt::Key_Delete, Qt::Horizontal),
        remove(tr("Delete Columns"), Qt::CTRL | Qt::SHIFT | Qt::Key_Delete, Qt::Vertical)};
}

} // namespace loopscope
