#pragma once

#include "editor/document/level_document.h"

namespace loopscope {

/// Adds the levels of `file` after level `model`, in its legend, as one step of the history. The document's
/// list must have room for them. Returns warnings of what will not look or play as it did.
QStringList importLevelsInto(LevelDocument& document, int model, const LevelFile& file);

} // namespace loopscope
