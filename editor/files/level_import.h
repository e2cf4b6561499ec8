#pragma once

#include "editor/files/level_file.h"

namespace loopscope {

struct ImportedLevels {
    std::vector<LevelEntry> levels;
    QStringList warnings; ///< what will not play as it did
};

/// The levels of `file`, rewritten to stand beside level `model` of `target`.
ImportedLevels levelsForImport(const LevelFile& file, const LevelFile& target, int model);

} // namespace loopscope
