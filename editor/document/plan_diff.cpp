#include "editor/document/plan_diff.h"

#include <algorithm>
#include <span>

namespace loopscope {
namespace {

using HunkBytes = std::vector<std::uint8_t>;

void putVarint(HunkBytes& bytes, std::size_t value)
{
    for (; value >= 0x80; value >>= 7)
        bytes.push_back(static_cast<std::uint8_t>(value | 0x80));
    bytes.push_back(static_cast<std::uint8_t>(value));
}

qsizetype takeVarint(const std::uint8_t*& next)
{
    qsizetype value = 0;
    for (int shift = 0;; shift += 7) {
        value |= qsizetype{*next & 0x7F} << shift;
        if (*next++ < 0x80)
            return value;
    }
}

void putRuns(HunkBytes& bytes, std::span<const char32_t> cells)
{
    for (auto run = cells.begin(); run != cells.end();) {
        const auto end = std::find_if(run, cells.end(), [first = *run](char32_t c) { return c != first; });
        putVarint(bytes, end - run);
        putVarint(bytes, *run);
        run = end;
    }
}

/// With no `target`, the runs are passed over.
void takeRuns(const std::uint8_t*& next, qsizetype length, char32_t* target)
{
    while (length > 0) {
        const qsizetype count = takeVarint(next);
        const auto character = static_cast<char32_t>(takeVarint(next));
        if (target != nullptr)
            target = std::fill_n(target, count, character);
        length -= count;
    }
}

} // namespace

PlanDiff::PlanDiff(const Plan& before, const Plan& after) : m_rowsAdded(after.height() - before.height())
{
    const auto [front, back] = commonEnds(before.rows, after.rows);
    m_seam = std::min(before.height(), after.height()) - static_cast<int>(back);
    for (auto y = static_cast<int>(front); y < m_seam; ++y)
        addRow(y, before.rows[y], after.rows[y]);
    for (int y = m_seam; y < m_seam + std::abs(m_rowsAdded); ++y)
        addRow(y, m_rowsAdded < 0 ? before.rows[y] : Row(), m_rowsAdded > 0 ? after.rows[y] : Row());
    m_hunks.shrink_to_fit();
}

void PlanDiff::addRow(int y, const Row& before, const Row& after)
{
    if (before == after)
        return;
    const auto addHunk = [&](qsizetype x, qsizetype removed, qsizetype added) {
        for (const qsizetype number : {qsizetype{y}, x, removed, added})
            putVarint(m_hunks, number);
        putRuns(m_hunks, {before.constData() + x, static_cast<std::size_t>(removed)});
        putRuns(m_hunks, {after.constData() + x, static_cast<std::size_t>(added)});
    };
    if (before.size() != after.size()) {
        const auto [front, back] = commonEnds(before, after);
        addHunk(front, before.size() - front - back, after.size() - front - back);
        return;
    }
    constexpr qsizetype cheaperThanAHunk = 4;
    for (qsizetype x = 0; x < after.size(); ++x) {
        if (before[x] == after[x])
            continue;
        const qsizetype first = x;
        qsizetype last = x;
        for (; x < after.size() && x - last <= cheaperThanAHunk; ++x)
            last = before[x] != after[x] ? x : last;
        addHunk(first, last + 1 - first, last + 1 - first);
        x = last;
    }
}

void PlanDiff::patch(Plan& plan, bool forward) const
{
    const int growth = forward ? m_rowsAdded : -m_rowsAdded;
    if (growth > 0)
        plan.rows.insert(plan.rows.begin() + m_seam, growth, Row());
    for (const std::uint8_t* next = m_hunks.data(); next != m_hunks.data() + m_hunks.size();) {
        Row& row = plan.rows[takeVarint(next)];
        const qsizetype x = takeVarint(next);
        const qsizetype removed = takeVarint(next);
        const qsizetype added = takeVarint(next);
        const qsizetype longer = forward ? added - removed : removed - added;
        if (longer > 0)
            row.insert(x, longer, noCell);
        else if (longer < 0)
            row.remove(x, -longer);
        takeRuns(next, removed, forward ? nullptr : row.data() + x);
        takeRuns(next, added, forward ? row.data() + x : nullptr);
    }
    if (growth < 0)
        plan.rows.erase(plan.rows.begin() + m_seam, plan.rows.begin() + m_seam - growth);
}

} // namespace loopscope
