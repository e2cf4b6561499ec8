#pragma once

#include "editor/files/level_file.h"

namespace loopscope {

/// Writes one level or all, in the standard legend and the format of the path's suffix. Returns warnings.
QStringList exportLevels(LevelFile file, std::optional<int> index, const QString& path);

} // namespace loopscope
