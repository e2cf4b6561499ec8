#include "app/cli/capture_review.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "app/store/review_figures.h"
#include "core/qt/file_io.h"

#include <QJsonDocument>

#include <cmath>

namespace loopscope {
namespace {

/// For each number that both have. A change from 0 is infinite, which JSON writes as null.
QJsonObject changesJson(const QJsonObject& before, const QJsonObject& after)
{
    QJsonObject changes;
    for (auto entry = before.begin(); entry != before.end(); ++entry) {
        const QJsonValue one = entry.value();
        const QJsonValue other = after[entry.key()];
        if (one.isObject() && other.isObject())
            changes[entry.key()] = changesJson(one.toObject(), other.toObject());
        else if (one.isDouble() && other.isDouble())
            changes[entry.key()] = changeInPercent(one.toDouble(), other.toDouble());
        else if (one.isNull() || other.isNull())
            changes[entry.key()] = QJsonValue();
    }
    return changes;
}

void printChangeInFindings(const Review& before, const Review& after)
{
    const auto list = [](const char* title, const Review& one, const Review& other, bool isShared) {
        QStringList ids;
        for (const Finding& finding : one.findings) {
            if ((std::ranges::count(other.findings, finding.id, &Finding::id) > 0) == isShared)
                ids << QString::fromStdString(finding.id);
        }
        ids.removeDuplicates();
        return ids.isEmpty() ? QString() : QString("\n%1: %2.").arg(title, ids.join(", "));
    };
    if (const QString lines = list("Found only before", before, after, false) +
                              list("Found only after", after, before, false) +
                              list("Found in both", after, before, true);
        !lines.isEmpty())
        console::printLine(lines);
}

void printDiff(const ReviewedCapture& before, const ReviewedCapture& after, const Arguments& arguments)
{
    QList<QStringList> rows{{"", "before", "after", "change", ""}};
    for (const FigureChange& change : changesBetween(before.review, after.review))
        rows.append({change.before.key, change.before.text(), change.after.text(),
                     change.text().rightJustified(8), change.judgement()});
    rows.front()[3] = rows.front()[3].rightJustified(8);
    console::printTable(rows);
    printChangeInFindings(before.review, after.review);
    // Hitches and dropped frames are counts, so a longer capture has more of them.
    if (const double ratio = after.review.statistics.durationS / before.review.statistics.durationS;
        ratio > 1.1 || ratio < 1 / 1.1)
        console::printLine("\nThe captures differ in length, so their counts do not compare; --skip and "
                           "--until can match them.");
    for (const auto& [title, side] : {std::pair("Before", &before), {"After", &after}}) {
        console::printLine(QString("\n%1: %2").arg(title, QString::fromStdString(side->frames.name)));
        side->printVerdict(arguments);
    }
}

ExitStatus runDiff(const Arguments& arguments)
{
    QStringList keys = reviewKeys();
    keys.removeAll("uneven");
    const FailConditions conditions(arguments, keys);
    const QStringList paths = arguments.operands();
    if (paths.count("-") > 1)
        throw fileError("-", "it can be only one of the two captures");
    checkReportName(arguments, paths);
    ReviewedCapture before(paths[0], arguments);
    ReviewedCapture after(paths[1], arguments, before.review.budgetMs);
    if (before.frames.name == after.frames.name) {
        before.frames.name = nameInMessages(paths[0]);
        after.frames.name = nameInMessages(paths[1]);
    }

    const QJsonObject changes = changesJson(before.json(), after.json());
    if (arguments.has("json"))
        console::printJson(QJsonDocument(
            QJsonObject{{"before", before.json()}, {"after", after.json()}, {"change_percent", changes}}));
    else
        printDiff(before, after, arguments);
    const Scenario scenario{.lanes = {{.loop = ""}, {.loop = "", .ownFrames = after.frames}},
                            .frames = before.frames};
    writeReport(arguments, scenario, scenario);

    Doubts doubts = before.doubts();
    doubts.insert(after.doubts());
    return conditions.check(changes, doubts, "the change in percent");
}

} // namespace

Command diffCommand()
{
    const QList<QCommandLineOption> options{
        {"json", "Print JSON."},
        {"fail-if",
         "Exit with 1 if this holds for a change in percent, such as 'p99_ms>10'. May be repeated.",
         "CONDITION"},
        reportFlag()};
    return {
        .name = "diff",
        .summary =
            "Two captures side by side, with the change in each figure.\n"
            "Each is anything that stats reads. The flags apply to both, and both use the budget of BEFORE.",
        .usage = "BEFORE AFTER [--json] [--fail-if CONDITION]... [--export FILE.html]",
        .example = "loopscope diff old.csv new.csv --skip 5 --fail-if 'p99_ms>10'",
        .options = options + captureFlags(),
        .operands = {"BEFORE", "AFTER"},
        .run = runDiff,
        .toolkit = toolkitForReport};
}

} // namespace loopscope
