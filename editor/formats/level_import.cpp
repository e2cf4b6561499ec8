#include "editor/formats/level_import.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "editor/document/number_cells.h"
#include "editor/formats/rules_file.h"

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
QStringList recodeForImport(std::vector<LevelEntry>& levels, const LevelFile& file, LevelSet& target,
                            int model)
{
    CharacterCounts present;
    for (const LevelEntry& level : target.levels)
        present.add(CharacterCounts(level.plan));
    QStringList warnings;
    std::vector<char32_t> meaningless;
    std::vector<char32_t> explained;
    std::vector<Edition> done;
    for (int first = 0; first < file.count(); ++first) {
        const Edition edition = levels[first].edition;
        if (std::ranges::count(done, edition) > 0)
            continue;
        done.push_back(edition);
        CharacterCounts used;
        for (const LevelEntry& level : levels)
            used.add(level.edition == edition ? CharacterCounts(level.plan) : CharacterCounts());
        const Recoding recoding = Recoding::between(used, file.legend(first), target.legend(model), present);
        for (LevelEntry& level : levels) {
            if (level.edition == edition)
                present.add(CharacterCounts(level.plan = recoding.applied(level.plan)));
        }
        target.rules.meanings.insert(recoding.newMeanings.begin(), recoding.newMeanings.end());
        const Legend to = target.legend(model);
        for (const auto& [character, written] : recoding.characters) {
            if (const auto look = file.rules.looks.find(character);
                look != file.rules.looks.end() && recoding.newMeanings.contains(written))
                target.rules.looks.emplace(written, look->second);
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
    if (holdsNumbers(file.plan(0)) != holdsNumbers(document.plan(model)))
        throw fileError(file.path, LevelImport::tr("grids of numbers and of characters cannot share a file"));
    LevelSet target = document.set();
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

namespace {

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
        edition.empty == ' ' && printed.contains(' ') ? edition : Edition::of(CharacterCounts(printed));
    const bool hasMeanings = !readRulesBeside(path).value_or(FileRules()).meanings.empty();
    if (const auto plan = asEditedPrint(bytes, printed); plan && !hasMeanings)
        return {*plan, Legend(printedEdition), true};
    const LevelFile file = LevelFile::fromBytes(bytes, path, readRulesBeside(path).value_or(FileRules()));
    if (file.count() > 1)
        throw fileError(path,
                        LevelImport::tr("it holds %1 plans, and --replace takes one").arg(file.count()));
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
    for (const char32_t character : CharacterCounts(given.plan).characters()) {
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
            warnings << LevelImport::tr("%1 are the same in this file's legend, and were written as %2")
                            .arg(listOfCharacters(characters), quotedCharacter(written));
    }
    if (!changed.empty())
        warnings << LevelImport::tr(
                        "this file's legend does not give %1 the meaning that the plan's does; its "
                        "rules can")
                        .arg(listOfCharacters(changed));
    return warnings;
}

Plan readVerbatimPlan(const QString& path, bool isNumbers)
{
    QString text =
        QString::fromUtf8(toPlainUtf8(readFile(path, limits::levelFileBytes))).replace("\r\n", "\n");
    while (text.endsWith('\n'))
        text.chop(1);
    while (text.startsWith('\n'))
        text.remove(0, 1);
    Plan plan;
    try {
        plan = isNumbers ? numbersFromText(text) : Plan::fromText(text);
    } catch (const InputError& error) {
        throw InputError({nameInMessages(path), error.where().line}, error.cause());
    }
    const QRect bounds = plan.bounds();
    if (bounds.isEmpty() || std::max(bounds.width(), bounds.height()) > limits::levelSide ||
        text.contains(QChar::Null))
        throw fileError(path, LevelImport::tr("a plan is text of 1 x 1 to 4096 x 4096 cells, a row a line"));
    return plan;
}

/// Returns warnings.
QStringList saveWithPlan(LevelFile& file, int index, const Plan& plan)
{
    if (plan == file.plan(index) && file.source)
        return {};
    file.levels[index].plan = plan;
    const FileRules before = std::exchange(file.rules, file.rulesThatFindAll());
    std::vector<FileContent> files{{file.path, file.bytes()}};
    QStringList warnings = file.source->notesOnSizes(file.levels);
    const auto rules = file.rulesFileFor(files.front().bytes);
    if (rules && (before != file.rules || !QFileInfo::exists(rules->path))) {
        files.push_back(*rules);
        warnings << LevelImport::tr(
                        "the file would now be read in another way, so %1 was written to keep it as it was")
                        .arg(rules->path);
    }
    return warnings + notesOnBackups(writeTogether(files));
}

} // namespace

QStringList replaceLevel(LevelFile file, int index, const QString& planPath, bool isVerbatim)
{
    if (isVerbatim || file.rules.hasOwnLegend)
        return saveWithPlan(file, index, readVerbatimPlan(planPath, holdsNumbers(file.plan(index))));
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
    const QStringList warnings = given.warnings + lossesInReplacing(back, given, file.legend(index));
    return warnings + saveWithPlan(file, index, plan);
}

} // namespace loopscope
