#include "app/cli/level_options.h"

#include "editor/document/presets.h"

namespace loopscope {

QCommandLineOption rulesOption()
{
    QStringList names;
    for (const Preset& preset : presets())
        names << preset.name;
    return {"rules",
            "A rules file to use in place of the levels' own, or a preset: " + names.join(", ") + '.',
            "RULES"};
}

LevelFile openLevels(const Arguments& arguments, const QString& path)
{
    if (arguments.has("rules") && arguments.text("rules").isEmpty())
        throw InputError({"--rules"}, "name a rules file or a preset");
    return LevelFile::openUnder(arguments.text("rules"), path);
}

} // namespace loopscope
