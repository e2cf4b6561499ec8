#include "editor/files/level_export.h"

#include "editor/files/level_formats.h"
#include "editor/files/rules_file.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {
namespace {

struct LevelExport {
    Q_DECLARE_TR_FUNCTIONS(LevelExport)
};

/// Puts the levels in the standard legend, with rules under which they play as before.
void standardise(LevelFile& file)
{
    const Edition edition = file.levels.front().edition;
    std::map<char32_t, Kind> ignored;
    for (int index = 0; index < file.count(); ++index) {
        LevelEntry& level = file.levels[index];
        if (level.edition.isSecond()) {
            for (const UnknownCharacter& unknown : file.unknownCharacters(index))
                ignored.emplace(unknown.character, Kind::Empty);
        }
        level.plan = file.legend(index).toStandard(level.plan);
        level.edition = {};
    }
    file.rules.meanings.merge(ignored);
    std::erase_if(file.rules.meanings,
                  [](const auto& entry) { return standardKind(entry.first).has_value(); });
    if (edition.isSecond())
        file.rules.lavaBelow = file.rules.lavaBelow.value_or(true);
}

} // namespace

QStringList exportLevels(LevelFile file, std::optional<int> index, const QString& path)
{
    const LevelFormat& format = formatForPath(path);
    if (!file.path.isEmpty() && QFileInfo::exists(path) && QFileInfo(file.path) == QFileInfo(path))
        throw fileError(path,
                        LevelExport::tr("this is the file that the levels come from; give another name"));
    QStringList warnings;
    if (!index && !format.holdsSeveral && file.count() > 1) {
        warnings << LevelExport::tr("a .%1 file holds one level, so only the first of %2 was written; "
                                    "choose another with --index")
                        .arg(format.suffixes.first())
                        .arg(file.count());
        index = 0;
    }
    if (index)
        file.levels = {file.levels.at(*index)};
    standardise(file);
    for (LevelEntry& level : file.levels)
        level.name = format.exportsNames ? level.name : QString();
    file.path = path;
    ExportedFiles exported = format.write(file, path);
    if (format.findLevels != nullptr)
        readBack(exported.files.front().bytes, file, format);
    if (const auto rules = rulesFileBeside(path, file.rules); rules && format.recognises != nullptr) {
        exported.files.push_back(*rules);
        warnings << LevelExport::tr("the levels' rules are in %1; keep the two together").arg(rules->path);
    }
    writeTogether(exported.files);
    return warnings + exported.warnings;
}

} // namespace loopscope
