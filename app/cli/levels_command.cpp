#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/level_options.h"
#include "core/limits.h"
#include "editor/document/number_cells.h"
#include "editor/document/plan_survey.h"
#include "editor/formats/level_import.h"
#include "editor/formats/rules_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

void listLevels(const LevelFile& file, std::optional<int> only, bool json)
{
    QJsonArray objects;
    QList<QStringList> rows{{"index", "width", "height", "coins", "name"}};
    for (int index = only.value_or(0); index <= only.value_or(file.count() - 1); ++index) {
        const Plan& plan = file.plan(index);
        const int width = file.legend(index).widthOf(plan);
        const qint64 coins = countInPlay(plan, file.legend(index), Kind::Coin);
        objects.append(QJsonObject{{"index", index + 1},
                                   {"width", width},
                                   {"widest", plan.bounds().width()},
                                   {"height", plan.height()},
                                   {"coins", coins},
                                   {"name", file.name(index)}});
        rows.append(QStringList{QString::number(index + 1), QString::number(width),
                                QString::number(plan.height()), QString::number(coins),
                                file.name(index).simplified()});
    }
    if (json)
        console::printJson(QJsonDocument(objects));
    else
        console::printTable(rows);
}

void listFinds(const QString& path, bool json)
{
    QJsonArray objects;
    QList<QStringList> rows{{"line", "level", "size", "key", "why"}};
    const Overrules overrules = readRulesBeside(path).value_or(FileRules()).overrules;
    for (const Find& find : LevelFile::findsIn(readFile(path, limits::levelFileBytes), path, overrules)) {
        const QSize size = find.size.expandedTo({0, 0});
        objects.append(QJsonObject{{"line", qint64{find.line}},
                                   {"taken", find.isTaken},
                                   {"widest", size.width()},
                                   {"height", size.height()},
                                   {"key", find.key},
                                   {"reason", find.reason}});
        rows.append(QStringList{QString::number(find.line), find.isTaken ? "yes" : "no",
                                size.isEmpty() ? "-" : QString("%1x%2").arg(size.width()).arg(size.height()),
                                find.key.simplified(), find.reason});
    }
    if (json)
        console::printJson(QJsonDocument(objects));
    else
        console::printTable(rows);
}

ExitStatus runLevels(const Arguments& arguments)
{
    for (const char* other : {"print", "replace", "index"})
        arguments.refuseTogether("found", other);
    if (arguments.has("found")) {
        listFinds(arguments.operands().first(), arguments.has("json"));
        return Success;
    }
    arguments.refuseTogether("print", "replace");
    arguments.refuseTogether("print", "json");
    arguments.refuseTogether("replace", "json");
    const auto number = arguments.levelNumber();
    const LevelFile file = openLevels(arguments, arguments.operands().first());
    const int index = file.indexOf(number.value_or(1));
    for (const QString& warning : file.readingNotes())
        console::warn(warning);
    QStringList warnings;
    if (arguments.has("print") && (arguments.has("verbatim") || file.rules.hasOwnLegend)) {
        console::printLine(verbatimText(file.plan(index)));
    } else if (arguments.has("print")) {
        const Recoding recoding = file.toStandard(index);
        console::printLine(recoding.applied(file.plan(index)).toText());
        warnings = recoding.notes;
    } else if (arguments.has("replace")) {
        if (file.path == "-")
            throw InputError("--replace rewrites a file, so FILE cannot be standard input");
        warnings = replaceLevel(file, index, arguments.text("replace"), arguments.has("verbatim"));
    } else {
        listLevels(file, number ? std::optional(index) : std::nullopt, arguments.has("json"));
    }
    for (const QString& warning : warnings)
        console::warn(warning);
    return Success;
}

} // namespace

Command levelsCommand()
{
    return {
        .name = "levels",
        .summary = "List the levels in a file, print one, or replace one in place.",
        .usage =
            "FILE [--json] [--index N] [--print | --replace PLAN.txt | --found] [--verbatim] [--rules RULES]",
        .example = "loopscope levels levels.js --index 2 --print",
        .options = {{"json", "List the levels as JSON."},
                    {"index", "The level, counted from 1. --print and --replace take the first by default.",
                     "N"},
                    {"print", "Print the plan in the standard legend, a row a line."},
                    {"replace", "Put this plan in its place. Only cells that differ are rewritten.",
                     "PLAN.txt"},
                    {"verbatim", "Print or replace in the file's own characters. It is the default for a "
                                 "file that is not the book's."},
                    {"found", "List what was taken for a level and what was passed over, and why."},
                    rulesOption()},
        .operands = {"FILE"},
        .run = runLevels};
}

} // namespace loopscope
