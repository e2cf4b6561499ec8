#pragma once

#include "core/limits.h"
#include "core/run/setup.h"
#include "editor/files/file_io.h"

namespace loopscope {

/// Throws InputError.
inline ScriptPtr readKeyScript(const QString& path)
{
    const QByteArray text = toPlainUtf8(readFile(path, limits::levelFileBytes));
    return std::make_shared<const KeyScript>(KeyScript::parse(viewOf(text), nameInMessages(path)));
}

} // namespace loopscope
