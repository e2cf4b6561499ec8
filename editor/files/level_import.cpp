#include "editor/files/level_import.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <set>

namespace loopscope {
namespace {

struct LevelImport {
    Q_DECLARE_TR_FUNCTIONS(LevelImport)
};

/// What `to` cannot express keeps its character, unless that would give it another meaning.
char32_t characterInLegend(char32_t character, const Legend& from, const Legend& to)
{
    const auto kind = from.kindOf(character);
    if (kind == to.kindOf(character))
        return character;
    if (kind && to.characterFor(*kind) != noCell)
        return to.characterFor(*kind);
    return to.kindOf(character) ? to.empty() : character;
}

QString listOfCharacters(const std::set<char32_t>& characters)
{
    constexpr int mostNamed = 12;
    QStringList names;
    for (const char32_t character : characters)
        names << quotedCharacter(character);
    return names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? ", …" : "");
}

} // namespace

ImportedLevels levelsForImport(const LevelFile& file, const LevelFile& target, int model)
{
    const Legend to = target.legend(model);
    const Rules rules = target.rules.forEdition(to.edition());
    ImportedLevels imported{file.levels, file.warnings};
    std::set<char32_t> meaningless;
    std::set<char32_t> emptied;
    bool rulesDiffer = false;
    for (LevelEntry& level : imported.levels) {
        const Legend from(level.edition, file.rules.meanings);
        std::map<char32_t, char32_t> changes;
        for (const char32_t character : Census(level.plan).characters()) {
            const char32_t written = changes[character] = characterInLegend(character, from, to);
            if (!to.kindOf(written))
                meaningless.insert(character);
            else if (to.kindOf(written) != from.kindOf(character))
                emptied.insert(character);
        }
        for (Row& row : level.plan.rows) {
            for (char32_t& character : row)
                character = changes[character];
        }
        rulesDiffer = rulesDiffer || file.rules.forEdition(level.edition) != rules;
    }
    if (file.count() == 1 && imported.levels.front().name.isEmpty())
        imported.levels.front().name = QFileInfo(file.path).completeBaseName();
    if (!meaningless.empty())
        imported.warnings
            << LevelImport::tr("this file's legend has no meaning for %1").arg(listOfCharacters(meaningless));
    if (!emptied.empty())
        imported.warnings << LevelImport::tr(
                                 "cells of %1 were emptied, as they would mean something else here")
                                 .arg(listOfCharacters(emptied));
    if (rulesDiffer)
        imported.warnings << LevelImport::tr("this file's rules differ, and apply from now on");
    return imported;
}

} // namespace loopscope
