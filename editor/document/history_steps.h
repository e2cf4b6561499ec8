#pragma once

#include "editor/document/cell_set.h"
#include "editor/document/plan_diff.h"

#include <QUndoCommand>

#include <functional>
#include <optional>

// What a document's undo stack holds.
namespace loopscope {

/// A change that is small enough to be kept as two functions.
class PairedStep : public QUndoCommand {
public:
    PairedStep(const QString& action, std::function<void()> redo, std::function<void()> undo)
        : QUndoCommand(action), m_redo(std::move(redo)), m_undo(std::move(undo))
    {
    }

    void redo() override { m_redo(); }
    void undo() override { m_undo(); }

private:
    std::function<void()> m_redo;
    std::function<void()> m_undo;
};

/// A change to one level's cells. It is pushed after the plan has changed, so its first redo does nothing.
class PlanStep : public QUndoCommand {
public:
    /// Is to patch the level's plan, and then show the selection if there is one to show.
    using Replay =
        std::function<void(int index, const std::function<void(Plan&)>& patch, const CellSet* selection)>;

    PlanStep(const QString& action, int index, PlanDiff diff, std::optional<SelectionChange> selection,
             int mergeId, Replay replay);

    int id() const override { return m_mergeId; }
    bool mergeWith(const QUndoCommand* other) override;
    void redo() override;
    void undo() override;

    std::size_t bytesUsed() const;

private:
    int m_index;
    int m_mergeId;
    std::vector<PlanDiff> m_diffs;
    std::optional<SelectionChange> m_selection;
    Replay m_replay;
    bool m_isNew = true;
};

} // namespace loopscope
