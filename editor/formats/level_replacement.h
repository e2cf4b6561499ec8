#pragma once

#include "editor/formats/level_file.h"

namespace loopscope {

/// Saves `file` with the plan in the file at `planPath` as its level `index`. Only cells that differ from the
/// level as it is printed are rewritten, in the file's own legend. Returns warnings.
QStringList replaceLevel(LevelFile file, int index, const QString& planPath);

} // namespace loopscope
