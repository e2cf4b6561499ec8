#pragma once

#include "editor/document/plan.h"

namespace loopscope {

/// The difference between two plans, in both directions. It holds only the cells that differ, run-length
/// coded, so a fill of the largest level takes a few bytes a row.
class PlanDiff {
public:
    PlanDiff(const Plan& before, const Plan& after);

    /// `plan` must equal `before` for apply(), and `after` for revert().
    void apply(Plan& plan) const { patch(plan, true); }
    void revert(Plan& plan) const { patch(plan, false); }

    std::size_t bytesUsed() const { return sizeof(PlanDiff) + m_hunks.capacity(); }

private:
    void addRow(int y, const Row& before, const Row& after);
    void patch(Plan& plan, bool forward) const;

    /// Rows are added or removed here. For the hunks, a row that one side lacks counts as empty there.
    int m_seam = 0;
    int m_rowsAdded = 0;
    std::vector<std::uint8_t> m_hunks;
};

} // namespace loopscope
