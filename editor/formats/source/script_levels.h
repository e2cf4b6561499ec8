#pragma once

#include "editor/formats/source/level_source.h"

namespace loopscope {

/// Finds the levels in `source.text`, which is JavaScript, TypeScript, JSON or a web page.
void findScriptLevels(LevelSource& source);

} // namespace loopscope
