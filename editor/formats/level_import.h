#pragma once

#include "editor/document/level_document.h"
#include "editor/formats/level_file.h"

namespace loopscope {

/// Adds the levels of `file` after level `model`, in its legend, as one step of the history. The document's
/// list must have room for them. Returns warnings of what will not look or play as it did.
QStringList importLevelsInto(LevelDocument& document, int model, const LevelFile& file);

/// Saves `file` with the plan in the file at `planPath` as its level `index`. Only cells that differ from the
/// level as it is printed are rewritten, in the file's own legend. Returns warnings.
/// With `isVerbatim`, the plan is in the file's own characters, and every line is a row.
QStringList replaceLevel(LevelFile file, int index, const QString& planPath, bool isVerbatim = false);

} // namespace loopscope
