#pragma once

#include "editor/formats/source/level_source.h"

namespace loopscope {

/// Finds the levels in `source.text`, which is in `source.language`. JavaScript may be in a web page.
void findScriptLevels(LevelSource& source);

} // namespace loopscope
