#include "editor/document/level_merge.h"

#include <QCoreApplication>

#include <set>

namespace loopscope {
namespace {

struct LevelMergeText {
    Q_DECLARE_TR_FUNCTIONS(LevelMergeText)
};

std::optional<LevelEntry> levelWithId(const LevelSet& set, int id)
{
    const auto found = std::ranges::find(set.levels, id, &LevelEntry::id);
    return found == set.levels.end() ? std::nullopt : std::optional(*found);
}

bool haveSameList(const LevelSet& a, const LevelSet& b)
{
    return std::ranges::equal(a.levels, b.levels, {}, &LevelEntry::id, &LevelEntry::id);
}

bool areBothMissingOrAlike(const std::optional<LevelEntry>& a, const std::optional<LevelEntry>& b)
{
    return a && b ? areStoredAlike(*a, *b) : !a && !b;
}

} // namespace

bool areStoredAlike(const LevelEntry& a, const LevelEntry& b)
{
    // Most forms save an empty row as one empty cell.
    const auto isAlike = [&](const Row& x, const Row& y) { return x == y || x + y == Row{a.edition.empty}; };
    return a.name == b.name && std::ranges::equal(a.plan.rows, b.plan.rows, isAlike);
}

void matchLevels(std::vector<LevelEntry>& theirs, const std::vector<LevelEntry>& base,
                 const std::function<int()>& newId)
{
    constexpr int none = -1;
    std::set<int> taken;
    for (LevelEntry& level : theirs)
        level.id = none;
    const auto matchBy = [&](const auto& isSame) {
        for (std::size_t index = 0; index < theirs.size(); ++index) {
            // The search starts at the same place, which is nearly always the answer.
            for (std::size_t offset = 0; offset < base.size() && theirs[index].id == none; ++offset) {
                const std::size_t old = (index + offset) % base.size();
                if (!taken.contains(base[old].id) && isSame(index, old))
                    taken.insert(theirs[index].id = base[old].id);
            }
        }
    };
    matchBy([&](std::size_t index, std::size_t old) {
        return index == old && theirs.size() == base.size() && areStoredAlike(theirs[index], base[old]);
    });
    matchBy([&](std::size_t index, std::size_t old) { return areStoredAlike(theirs[index], base[old]); });
    matchBy([&](std::size_t index, std::size_t old) {
        return !base[old].name.isEmpty() && theirs[index].name == base[old].name;
    });
    matchBy([&](std::size_t index, std::size_t old) {
        return index == 0 || old == 0 ? index == old : theirs[index - 1].id == base[old - 1].id;
    });
    for (LevelEntry& level : theirs)
        level.id = level.id == none ? newId() : level.id;
}

LevelMerge mergeLevels(const LevelSet& base, const LevelSet& mine, const LevelSet& theirs)
{
    LevelMerge merge{haveSameList(mine, base) ? theirs : mine};
    if (!haveSameList(mine, base) && !haveSameList(theirs, base) && !haveSameList(theirs, mine))
        merge.conflicts.push_back({LevelMergeText::tr("the list of levels")});
    merge.merged.rules = mine.rules == base.rules ? theirs.rules : mine.rules;
    if (theirs.rules != base.rules && theirs.rules != merge.merged.rules)
        merge.conflicts.push_back({LevelMergeText::tr("the rules")});

    std::vector<LevelEntry>& levels = merge.merged.levels;
    for (int index = 0; index < base.count(); ++index) {
        const LevelEntry& old = base.levels[index];
        const auto own = levelWithId(mine, old.id);
        const auto other = levelWithId(theirs, old.id);
        const bool isMineChanged = !areBothMissingOrAlike(own, old);
        if (isMineChanged && !areBothMissingOrAlike(other, old) && !areBothMissingOrAlike(other, own))
            merge.conflicts.push_back({base.name(index), own, other});
        const auto& wanted = isMineChanged || !other ? own : other;
        if (const auto place = std::ranges::find(levels, old.id, &LevelEntry::id);
            wanted && place != levels.end())
            *place = *wanted;
        else if (wanted && isMineChanged)
            levels.insert(levels.begin() + std::min(index, merge.merged.count()), *wanted);
    }
    return merge;
}

} // namespace loopscope
