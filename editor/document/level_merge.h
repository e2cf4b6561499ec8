#pragma once

#include "editor/document/level_set.h"

#include <functional>

// Joining the work in the editor with what another program has made of the same file.
namespace loopscope {

/// Gives each of `theirs` the id of the level in `base` that it is a version of, or else a new one.
void matchLevels(std::vector<LevelEntry>& theirs, const std::vector<LevelEntry>& base,
                 const std::function<int()>& newId);

/// Whether two levels are the same once they are saved.
bool areStoredAlike(const LevelEntry& a, const LevelEntry& b);

/// Something that both have changed, in different ways.
struct MergeConflict {
    QString subject;                ///< a level's name, or words for the list or the rules
    std::optional<LevelEntry> mine; ///< missing where the level was deleted, or it is not about one level
    std::optional<LevelEntry> theirs;
};

struct LevelMerge {
    LevelSet merged; ///< has mine wherever there is a conflict
    std::vector<MergeConflict> conflicts;
};

/// Levels are matched by their ids.
LevelMerge mergeLevels(const LevelSet& base, const LevelSet& mine, const LevelSet& theirs);

} // namespace loopscope
