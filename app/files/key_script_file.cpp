#include "app/files/key_script_file.h"

#include "core/limits.h"
#include "core/qt/file_io.h"

namespace loopscope {

ScriptPtr readKeyScript(const QString& path)
{
    const QByteArray text = toPlainUtf8(readFile(path, limits::levelFileBytes));
    return std::make_shared<const KeyScript>(KeyScript::parse(viewOf(text), nameInMessages(path)));
}

} // namespace loopscope
