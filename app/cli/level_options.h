#pragma once

#include "app/cli/command.h"
#include "editor/formats/level_file.h"

namespace loopscope {

QCommandLineOption rulesOption();

/// Under --rules, if that was given.
LevelFile openLevels(const Arguments& arguments, const QString& path);

} // namespace loopscope
