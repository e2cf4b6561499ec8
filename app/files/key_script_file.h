#pragma once

#include "core/run/setup.h"

#include <QString>

namespace loopscope {

/// Throws InputError.
ScriptPtr readKeyScript(const QString& path);

} // namespace loopscope
