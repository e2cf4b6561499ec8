#include "editor/document/level_document.h"
#include "editor/view/actions/menu_actions.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_list.h"

#include <QMessageBox>

namespace loopscope {
namespace {

struct ListMenu {
    Q_DECLARE_TR_FUNCTIONS(ListMenu)
};

/// If there is a reason, it is shown.
bool refusesListChange(const EditorParts& parts, const QString& reason)
{
    if (!reason.isEmpty())
        QMessageBox::information(&parts.editor, ListMenu::tr("Not possible in this file"), reason);
    return !reason.isEmpty();
}

void addBlankLevel(const EditorParts& parts)
{
    Plan plan = LevelDocument::blankFile().plan(0);
    for (Row& row : plan.rows) {
        for (char32_t& character : row)
            character = parts.bench.legend().fromStandard(character);
    }
    parts.bench.document().insertLevel(parts.bench.index() + 1, plan, parts.bench.index());
}

void duplicateLevel(const EditorParts& parts)
{
    const int index = parts.bench.index();
    const LevelEntry level = parts.bench.document().file().levels[index];
    const QString name = level.name.isEmpty() ? QString() : ListMenu::tr("%1 copy").arg(level.name);
    parts.bench.document().insertLevel(index + 1, level.plan, index, name);
}

void deleteLevel(const EditorParts& parts)
{
    LevelDocument& document = parts.bench.document();
    if (!refusesListChange(parts, document.count() == 1 ? ListMenu::tr("A file keeps at least one level.")
                                                        : QString()))
        document.removeLevel(parts.bench.index());
}

template <int Places>
void moveLevelBy(const EditorParts& parts)
{
    parts.bench.document().moveLevel(parts.bench.index(), parts.bench.index() + Places);
}

void startRenamingLevel(const EditorParts& parts)
{
    if (!refusesListChange(parts, parts.bench.document().whyNameIsFixed(parts.bench.index())))
        parts.list.edit(parts.list.currentIndex());
}

} // namespace

ActionLists listActions(const EditorParts& parts)
{
    const auto addChange = [&parts](const QString& text, const QString& tip, const QKeySequence& key,
                                    EditorIcon icon, void (*change)(const EditorParts&)) {
        // It stays enabled where the file rules it out, so that it can say why.
        const auto run = [parts, change] {
            if (!refusesListChange(parts, parts.bench.document().whyListIsFixed()))
                change(parts);
        };
        return withIcon(addFocusAction(parts.list, text, tip, key, run), icon);
    };
    QAction* add = addChange(ListMenu::tr("&Add Level"), ListMenu::tr("Add a level after this one."),
                             Qt::Key_Insert, EditorIcon::Add, addBlankLevel);
    QAction* duplicate =
        addChange(ListMenu::tr("&Duplicate Level"), ListMenu::tr("Add a copy of this level."),
                  Qt::CTRL | Qt::Key_D, EditorIcon::Duplicate, duplicateLevel);
    QAction* remove =
        addChange(ListMenu::tr("De&lete Level"), ListMenu::tr("Take this level out of the file."),
                  Qt::Key_Delete, EditorIcon::Remove, deleteLevel);
    QAction* up = addChange(ListMenu::tr("Move Level &Up"), ListMenu::tr("Play it earlier."),
                            Qt::ALT | Qt::Key_Up, EditorIcon::Up, moveLevelBy<-1>);
    QAction* down = addChange(ListMenu::tr("Move Level Do&wn"), ListMenu::tr("Play it later."),
                              Qt::ALT | Qt::Key_Down, EditorIcon::Down, moveLevelBy<1>);
    const QList<QAction*> bar{add, duplicate, remove, up, down};
    QAction* rename = addFocusAction(parts.list, ListMenu::tr("Re&name Level"),
                                     ListMenu::tr("The name is kept in the file."), Qt::Key_F2,
                                     [parts] { startRenamingLevel(parts); });
    QObject::connect(&parts.list, &LevelList::doubleClicked, rename, &QAction::trigger);
    // Delete and Alt with an arrow mean something else on the canvas.
    parts.canvas.addActions({add, duplicate, rename});

    Workbench& bench = parts.bench;
    QAction* previous =
        addWindowAction(parts.editor, ListMenu::tr("Previous Level"), ListMenu::tr("Edit the level before."),
                        Qt::CTRL | Qt::Key_PageUp, [&bench] { bench.setIndex(bench.index() - 1); });
    QAction* next =
        addWindowAction(parts.editor, ListMenu::tr("Next Level"), ListMenu::tr("Edit the level after."),
                        Qt::CTRL | Qt::Key_PageDown, [&bench] { bench.setIndex(bench.index() + 1); });
    const auto enableByPlace = [&bench, previous, next, up, down] {
        for (QAction* action : {previous, up})
            action->setEnabled(bench.index() > 0);
        for (QAction* action : {next, down})
            action->setEnabled(bench.index() + 1 < bench.document().count());
    };
    QObject::connect(&bench, &Workbench::levelReplaced, next, enableByPlace);
    enableByPlace();
    return {bar + QList<QAction*>{rename, previous, next}, bar};
}

} // namespace loopscope
