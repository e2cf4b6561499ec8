#include "editor/document/history_steps.h"

namespace loopscope {

PlanStep::PlanStep(const QString& action, int index, PlanDiff diff, std::optional<SelectionChange> selection,
                   int mergeId, Replay replay)
    : QUndoCommand(action),
      m_index(index),
      m_mergeId(mergeId),
      m_selection(std::move(selection)),
      m_replay(std::move(replay))
{
    m_diffs.push_back(std::move(diff));
}

bool PlanStep::mergeWith(const QUndoCommand* other)
{
    const auto* next = static_cast<const PlanStep*>(other);
    if (next->m_index == m_index)
        m_diffs.push_back(next->m_diffs.front());
    return next->m_index == m_index;
}

void PlanStep::redo()
{
    const auto apply = [this](Plan& plan) {
        for (const PlanDiff& diff : m_diffs)
            diff.apply(plan);
    };
    if (!std::exchange(m_isNew, false))
        m_replay(m_index, apply, m_selection ? &m_selection->after : nullptr);
}

void PlanStep::undo()
{
    const auto revert = [this](Plan& plan) {
        std::for_each(m_diffs.rbegin(), m_diffs.rend(), [&](const PlanDiff& diff) { diff.revert(plan); });
    };
    m_replay(m_index, revert, m_selection ? &m_selection->before : nullptr);
}

std::size_t PlanStep::bytesUsed() const
{
    std::size_t bytes = sizeof(*this);
    for (const PlanDiff& diff : m_diffs)
        bytes += diff.bytesUsed();
    if (m_selection)
        bytes += m_selection->before.runs().size_bytes() + m_selection->after.runs().size_bytes();
    return bytes;
}

} // namespace loopscope
