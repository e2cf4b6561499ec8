#pragma once

#include "core/run/loop_script.h"

namespace loopscope {

/// Runs JavaScript in a process of its own, which ends with the engine. Throws InputError.
std::unique_ptr<ScriptEngine> startScriptProcess(const LoopScript& script);

} // namespace loopscope
