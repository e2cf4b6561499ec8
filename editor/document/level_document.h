#pragma once

#include "editor/document/cell_set.h"
#include "editor/document/level_set.h"

#include <QObject>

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

    const std::vector<LevelEntry>& levels() const { return m_set.levels; }
    const FileRules& rules() const { return m_set.rules; }
    int count() const { return m_set.count(); }
    QString name(int index) const { return m_set.name(index); }
    const Plan& plan(int index) const { return m_set.plan(index); }
    Legend legend(int index) const { return m_set.legend(index); }
    /// The same pointer until the level changes. Throws InputError if it cannot be played.
    virtual LevelPtr level(int index) const;

    virtual bool isModified() const;
    QUndoStack* undoStack() const { return m_undoStack; }
    std::size_t undoBytes() const;

    /// One step of the history, unless nothing changes. Edits in a row with one `mergeId` make one step.
    void editPlan(int index, const Plan& plan, const QString& action, int mergeId = -1);
    /// A stroke shows each of its plans at once, and becomes one step when it ends. If it changes the
    /// selection too, then cancelling, undoing and redoing it bring that back.
    void continueStroke(int index, const Plan& plan, const QString& action,
                        std::optional<SelectionChange> selection = {});
    void endStroke();
    void cancelStroke();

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
    /// Called once for new levels, before they join the list.
    virtual void prepareToStore(const std::vector<LevelEntry>& added, const LevelEntry& model) = 0;

private:
    struct Stroke {
        int index = 0;
        Plan before;
        QString action;
        std::optional<SelectionChange> selection;
    };

    void showPlan(int index, const Plan& plan);
    void record(const Stroke& stroke, int mergeId = -1);
    void change(const QString& action, std::function<void()> redo, std::function<void()> undo);
    void putLevel(int index, const LevelEntry& level);
    void dropLevels(int index, int number);

    LevelSet m_set;
    int m_nextId = 0;
    std::optional<Stroke> m_stroke;
    mutable std::map<int, LevelPtr> m_playable; ///< by id
    QUndoStack* m_undoStack;
};

} // namespace loopscope
