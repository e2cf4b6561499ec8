#include "editor/formats/level_replacement.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "editor/formats/rules_file.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct LevelReplacement {
    Q_DECLARE_TR_FUNCTIONS(LevelReplacement)
};

struct GivenPlan {
    Plan plan;              ///< in the standard legend
    Legend legend;          ///< what its characters mean
    bool isPrinted = false; ///< it is in the very characters that the level is printed in
    QStringList warnings;
};

/// The text's lines, if they are the printed rows with some cells changed. Reading it as a file of levels
/// could take a row for a title, or spaces for indentation.
std::optional<Plan> asEditedPrint(const QByteArray& bytes, const Plan& printed)
{
    QByteArray text = toPlainUtf8(bytes).replace("\r\n", "\n");
    text.chop(text.endsWith('\n') ? 1 : 0);
    if (text.count('\n') + 1 != printed.height() || text.contains('\0'))
        return std::nullopt;
    Plan plan = Plan::fromText(QString::fromUtf8(text));
    const bool isSameShape = std::ranges::equal(plan.rows, printed.rows, {}, &Row::size, &Row::size);
    return isSameShape && plan.rows.front() == printed.rows.front() ? std::optional(std::move(plan))
                                                                    : std::nullopt;
}

GivenPlan readGivenPlan(const QString& path, const Plan& printed, const Edition& edition)
{
    const QByteArray bytes = readFile(path, limits::levelFileBytes);
    const Edition printedEdition =
        edition.empty == ' ' && printed.contains(' ') ? edition : Edition::of(Census(printed));
    const bool hasMeanings = !readRulesBeside(path).meanings.empty();
    if (const auto plan = asEditedPrint(bytes, printed); plan && !hasMeanings)
        return {*plan, Legend(printedEdition), true};
    LevelFile file = LevelFile::fromBytes(bytes, path);
    file.readRules();
    if (file.count() > 1)
        throw fileError(path,
                        LevelReplacement::tr("it holds %1 plans, and --replace takes one").arg(file.count()));
    const bool bothHaveSpaces =
        printedEdition.empty == ' ' && file.plan(0).contains(' ') && file.levels[0].edition.wall == '#';
    if (!hasMeanings && (file.levels[0].edition == printedEdition || bothHaveSpaces))
        return {file.plan(0), Legend(printedEdition), true, file.readingNotes()};
    const Recoding recoding = file.toStandard(0);
    const Plan plan = recoding.applied(file.plan(0));
    const bool keepsSpaces = file.levels[0].edition.empty == ' ' && plan.contains(' ');
    return {plan, file.legend(0).inEdition({.empty = keepsSpaces ? U' ' : U'.'}), false,
            file.readingNotes() + recoding.notes};
}

/// What each of the given characters is in the file.
Recoding backIntoFile(const GivenPlan& given, const Recoding& printing, const Legend& legend)
{
    Recoding back;
    for (const char32_t character : Census(given.plan).characters()) {
        const bool isOwn = standardKind(character) && !given.legend.kindOf(character);
        back.characters[character] = isOwn ? character : legend.fromStandard(character);
    }
    for (const auto& [original, printed] : printing.characters) {
        if (given.isPrinted && back.characters.contains(printed))
            back.characters[printed] = original;
    }
    return back;
}

QStringList lossesInReplacing(const Recoding& back, const GivenPlan& given, const Legend& legend)
{
    std::map<char32_t, std::vector<char32_t>> sources;
    std::vector<char32_t> changed;
    for (const auto& [character, written] : back.characters) {
        sources[written].push_back(character);
        const auto kind = given.legend.kindOf(character);
        if (kind && kind != legend.kindOf(written) && (!given.isPrinted || kind == Kind::Monster))
            changed.push_back(character);
    }
    QStringList warnings;
    for (const auto& [written, characters] : sources) {
        if (characters.size() > 1)
            warnings << LevelReplacement::tr("%1 are the same in this file's legend, and were written as %2")
                            .arg(listOfCharacters(characters), quotedCharacter(written));
    }
    if (!changed.empty())
        warnings << LevelReplacement::tr(
                        "this file's legend does not give %1 the meaning that the plan's does; its "
                        "rules can")
                        .arg(listOfCharacters(changed));
    return warnings;
}

} // namespace

QStringList replaceLevel(LevelFile file, int index, const QString& planPath)
{
    const Plan old = file.plan(index);
    const Recoding printing = file.toStandard(index);
    const Plan printed = printing.applied(old);
    const GivenPlan given = readGivenPlan(planPath, printed, file.legend(index).edition());
    const Recoding back = backIntoFile(given, printing, file.legend(index));
    Plan plan = back.applied(given.plan);
    const qsizetype sameAtEnd = commonEnds(printed.rows, given.plan.rows).second;
    for (int y = 0; y < plan.height(); ++y) {
        const int from = y >= plan.height() - sameAtEnd ? y + old.height() - plan.height() : y;
        for (int x = 0; x < plan.rows[y].size(); ++x) {
            if (given.plan.at({x, y}) == printed.at({x, from}))
                plan.rows[y][x] = old.at({x, from});
        }
    }
    if (plan == old && file.source)
        return given.warnings;
    file.levels[index].plan = plan;
    return given.warnings + lossesInReplacing(back, given, file.legend(index)) +
           notesOnBackups(writeTogether({{file.path, file.bytes()}}));
}

} // namespace loopscope
