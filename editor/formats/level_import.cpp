#include "editor/formats/level_import.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QUndoStack>

namespace loopscope {
namespace {

struct LevelImport {
    Q_DECLARE_TR_FUNCTIONS(LevelImport)
};

/// Rewrites `levels`, which are those of `file`, to stand beside level `model` of `target`, whose rules may
/// gain meanings. Returns warnings.
QStringList recodeForImport(std::vector<LevelEntry>& levels, const LevelFile& file, LevelFile& target,
                            int model)
{
    Census present;
    for (const LevelEntry& level : target.levels)
        present.add(Census(level.plan));
    QStringList warnings;
    std::vector<char32_t> meaningless;
    std::vector<char32_t> explained;
    std::vector<Edition> done;
    for (int first = 0; first < file.count(); ++first) {
        const Edition edition = levels[first].edition;
        if (std::ranges::count(done, edition) > 0)
            continue;
        done.push_back(edition);
        Census used;
        for (const LevelEntry& level : levels)
            used.add(level.edition == edition ? Census(level.plan) : Census());
        const Recoding recoding = Recoding::between(used, file.legend(first), target.legend(model), present);
        for (LevelEntry& level : levels) {
            if (level.edition == edition)
                present.add(Census(level.plan = recoding.applied(level.plan)));
        }
        target.rules.meanings.insert(recoding.newMeanings.begin(), recoding.newMeanings.end());
        const Legend to = target.legend(model);
        for (const auto& [character, written] : recoding.characters) {
            if (recoding.newMeanings.contains(written))
                explained.push_back(written);
            else if (!to.kindOf(written))
                meaningless.push_back(written);
        }
        warnings << recoding.notes;
    }
    if (!explained.empty())
        warnings << LevelImport::tr("the rules now give a meaning to %1").arg(listOfCharacters(explained));
    if (!meaningless.empty())
        warnings
            << LevelImport::tr("this file's legend has no meaning for %1").arg(listOfCharacters(meaningless));
    return warnings;
}

} // namespace

QStringList importLevelsInto(LevelDocument& document, int model, const LevelFile& file)
{
    document.endStroke();
    LevelFile target = document.file();
    std::vector<LevelEntry> levels = file.levels;
    QStringList warnings = file.warnings + recodeForImport(levels, file, target, model);
    if (file.count() == 1 && levels.front().name.isEmpty())
        levels.front().name = QFileInfo(file.path).completeBaseName();

    const QString action =
        file.count() == 1 ? LevelImport::tr("Import level") : LevelImport::tr("Import levels");
    document.undoStack()->beginMacro(action);
    document.setRules(target.rules);
    document.insertLevels(model + 1, levels, model, action);
    document.undoStack()->endMacro();

    const Rules rules = target.rules.forEdition(target.levels[model].edition);
    bool rulesDiffer = false;
    bool losesNames = false;
    bool losesText = false;
    for (int index = model + 1; const LevelEntry& level : file.levels) {
        const QString kept = document.name(index++);
        rulesDiffer = rulesDiffer || file.rules.forEdition(level.edition) != rules;
        losesNames = losesNames || (!level.name.isEmpty() && kept != level.name.simplified());
        losesText = losesText || (file.source && file.source->hasMoreThanPlan(level));
    }
    if (rulesDiffer)
        warnings << LevelImport::tr("this file's rules differ, and apply from now on");
    if (losesNames)
        warnings << LevelImport::tr("names that this file cannot hold were shortened or left out");
    if (losesText)
        warnings << LevelImport::tr("the levels' other keys and comments were left out");
    return warnings;
}

} // namespace loopscope
