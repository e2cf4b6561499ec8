#pragma once

#include "editor/document/cell_set.h"
#include "editor/formats/level_file.h"

#include <QObject>

class QUndoStack;

namespace loopscope {

/// The levels being edited, and their history. It always has at least one level; indexes count from 0.
class LevelDocument : public QObject {
    Q_OBJECT

public:
    /// Starts untitled, with one small level.
    explicit LevelDocument(QObject* parent = nullptr);
    ~LevelDocument() override;

    static LevelFile blankFile();

    /// Forgets the history. Standard input, Qt resources and Tiled maps become untitled.
    void load(LevelFile file, bool modified = false);
    /// If this throws InputError, the document is as it was.
    void open(const QString& path) { load(LevelFile::open(path)); }

    const LevelFile& file() const { return m_file; }
    int count() const { return m_file.count(); }
    QString name(int index) const { return m_file.name(index); }
    const Plan& plan(int index) const { return m_file.plan(index); }
    Legend legend(int index) const { return m_file.legend(index); }
    /// The same pointer until the level changes. Throws InputError if it cannot be played.
    LevelPtr level(int index) const;

    /// Empty while untitled.
    QString path() const { return m_file.source && !m_untitled ? m_file.path : QString(); }
    /// The file's name, for a title bar.
    QString title() const;
    bool isModified() const;
    /// While its file is gone from the disk, the document counts as modified.
    bool isFileMissing() const { return m_isFileMissing; }
    void setFileMissing(bool isMissing);
    /// After a save. `source` differs from the present one if the format changed.
    void markSaved(const QString& path, const LevelFormat* format, std::shared_ptr<const LevelSource> source);
    /// The text around the levels has changed. The levels and their history stay.
    void setSource(std::shared_ptr<const LevelSource> source);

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
    QString whyListIsFixed() const;
    QString whyNameIsFixed(int index) const;
    /// The new level is laid out in the file like level `model`.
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
    /// All is new, as after opening a file.
    void loaded();
    /// path(), title() or isModified() may have changed.
    void statusChanged();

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

    LevelFile m_file;
    bool m_untitled = true;
    bool m_isFileMissing = false;
    int m_nextId = 0;
    std::optional<Stroke> m_stroke;
    mutable std::map<int, LevelPtr> m_playable; ///< by id
    QUndoStack* m_undoStack;
};

} // namespace loopscope
