#pragma once

#include "editor/document/cell_set.h"
#include "editor/document/level_set.h"

#include <QObject>

class QUndoGroup;
class QUndoStack;

namespace loopscope {

/// The levels being edited, and their history. It always has at least one level; indexes count from 0. A
/// subclass loads and stores them, and says which changes their storage can hold.
class LevelDocument : public QObject {
    Q_OBJECT

public:
    ~LevelDocument() override;

    /// A small level to start from, in the standard legend.
    static Plan blankPlan();

    const LevelSet& set() const { return m_set; }
    const std::vector<LevelEntry>& levels() const { return m_set.levels; }
    const FileRules& rules() const { return m_set.rules; }
    int count() const { return m_set.count(); }
    QString name(int index) const { return m_set.name(index); }
    const Plan& plan(int index) const { return m_set.plan(index); }
    Legend legend(int index) const { return m_set.legend(index); }
    /// The same pointer until the level changes. Throws InputError if it cannot be played.
    virtual LevelPtr level(int index) const;

    virtual bool isModified() const;
    QUndoStack* undoStack() const { return m_undoStack.get(); }
    /// Stands for undoStack(), also when that is exchanged for another file's.
    QUndoGroup* history() const { return m_history; }
    std::size_t undoBytes() const;

    /// One step of the history, unless nothing changes. Edits in a row with one `mergeId` make one step.
    void editPlan(int index, const Plan& plan, const QString& action, int mergeId = -1);
    /// A stroke shows each of its plans at once, and becomes one step when it ends. If it changes the
    /// selection too, then cancelling, undoing and redoing it bring that back.
    void continueStroke(int index, const Plan& plan, const QString& action,
                        std::optional<SelectionChange> selection = {});
    void endStroke();
    void cancelStroke();

    /// What else must change where the levels are stored, since their sizes have.
    virtual QStringList notesOnSizes() const = 0;
    /// These two are empty if the change is possible.
    virtual QString whyListIsFixed() const = 0;
    virtual QString whyNameIsFixed(int index) const = 0;
    /// The new level gets the edition of level `model`, and is stored like it.
    void insertLevel(int index, const Plan& plan, int model, const QString& name = {});
    /// Several as one step. Only their names and plans count.
    void insertLevels(int index, std::vector<LevelEntry> levels, int model, const QString& action);
    void removeLevel(int index);
    void moveLevel(int from, int to);
    void renameLevel(int index, const QString& name);
    void setRules(const FileRules& rules);
    /// In every level, as one step. Returns how many cells changed.
    qint64 replaceEverywhere(char32_t character, char32_t replacement);

signals:
    /// At every change of a level's cells, those within a stroke too.
    void levelChanged(int index, QRect cells);
    /// After levelChanged, once no stroke is under way.
    void levelSettled(int index);
    /// After levelChanged, for a stroke that changed the selection.
    void selectionRestored(const loopscope::CellSet& cells);
    /// Levels were added, removed, moved or renamed. `index` is the one to look at.
    void listChanged(int index);
    /// Every level's LevelPtr has changed.
    void rulesChanged();
    /// The levels, rules and history have been replaced. A reload brings another version of the same levels.
    void loaded(bool isReload);
    /// isModified(), or where the levels are stored, may have changed.
    void statusChanged();

protected:
    explicit LevelDocument(QObject* parent);

    /// Forgets the history.
    void replaceAll(LevelSet set, bool modified, bool isReload);
    /// As one step of the history. `index` is the level to look at.
    void exchangeAll(const LevelSet& set, const QString& action, int index);
    int takeId() { return m_nextId++; }

    /// Levels that are set aside with their history, which works again once they are taken back.
    struct Shelved {
        LevelSet set;
        int nextId = 0;
        std::shared_ptr<QUndoStack> history;
    };
    /// Leaves the same levels with an empty history.
    Shelved shelve();
    void unshelve(Shelved shelved);

    /// Called once for new levels, before they join the list.
    virtual void prepareToStore(const std::vector<LevelEntry>& added, const LevelEntry& model) = 0;

private:
    struct Stroke {
        int index = 0;
        Plan before;
        QString action;
        std::optional<SelectionChange> selection;
    };

    void useHistory(std::shared_ptr<QUndoStack> history);
    void showPlan(int index, const Plan& plan);
    void record(const Stroke& stroke, int mergeId = -1);
    void change(const QString& action, std::function<void()> redo, std::function<void()> undo);
    void putLevel(int index, const LevelEntry& level);
    void dropLevels(int index, int number);

    LevelSet m_set;
    int m_nextId = 0;
    std::optional<Stroke> m_stroke;
    mutable std::map<int, LevelPtr> m_playable; ///< by id
    QUndoGroup* m_history;
    std::shared_ptr<QUndoStack> m_undoStack;
};

} // namespace loopscope
