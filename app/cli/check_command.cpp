#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/session/file_check.h"
#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/qt/job.h"
#include "core/qt/text_encoding.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/formats/level_file.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <deque>

namespace loopscope {
namespace {

struct CheckRow {
    int index = 0;
    double rate = 0;
    CheckResult result;

    QString rateText() const { return QString::fromStdString(formatNumber(rate)); }
    QString routeName() const { return QString("%1-%2.keys").arg(index + 1).arg(rateText()); }
    QString verdict() const { return QString::fromStdString(std::string(verdictName(result.verdict))); }
    QString reason() const { return QString::fromStdString(result.reason); }
};

QList<double> ratesToCheck(const Arguments& arguments)
{
    try {
        return parseCheckRates(arguments.has("rates") ? arguments.all("rates").join(',') : usualCheckRates);
    } catch (const InputError& error) {
        throw InputError({"--rates"}, error.cause());
    }
}

void checkRowsInParallel(const LevelFile& file, std::vector<CheckRow>& rows, double seconds)
{
    // Each search may take 192 MiB, which is to stay bounded on a machine with many cores too.
    constexpr int mostThreads = 16;
    JobPool pool(std::min(QThread::idealThreadCount(), mostThreads));
    std::deque<Job> jobs;
    QEventLoop events;
    std::size_t done = 0;
    for (CheckRow& row : rows) {
        const auto check = [&file, index = row.index, rate = row.rate, seconds](Job::Control&) {
            const QDeadlineTimer deadline(fromSeconds(seconds), Qt::PreciseTimer);
            CheckResult result =
                checkLevelOfFile(file, index,
                                 {.rate = rate, .shouldStop = [&] { return deadline.hasExpired(); }})
                    .result;
            result.reached = {};
            return result;
        };
        const auto keep = [&](CheckResult result) {
            row.result = std::move(result);
            console::progress(QString("Checked %1 of %2").arg(++done).arg(rows.size()));
            if (done == rows.size())
                events.quit();
        };
        jobs.emplace_back(pool).start(
            check, keep, [keep](const QString& why) { keep({Verdict::Unknown, why.toStdString()}); });
    }
    events.exec();
    console::progress({});
}

/// A route left over from an earlier check would pass for proof that its level can still be won. One that
/// does still win stays, as when a check has merely run out of time.
void removeRouteIfStale(const QString& path, const LevelFile& file, const CheckRow& row)
{
    if (!QFileInfo(path).isFile() ||
        routeWins(file, row.index, row.rate, toPlainUtf8(readFile(path, limits::levelFileBytes))))
        return;
    if (QFile stale(path); !stale.remove())
        throw fileError(path, "this route is out of date, and cannot be removed: " + stale.errorString());
    console::warn(QString("removed %1: it no longer wins level %2").arg(path).arg(row.index + 1));
}

void writeCheckRoutes(const QDir& folder, const LevelFile& file, const std::vector<CheckRow>& rows)
{
    for (const CheckRow& row : rows) {
        const QString path = folder.filePath(row.routeName());
        if (row.result.route)
            writeAtomically(path, QByteArray::fromStdString(row.result.route->toText()));
        else
            removeRouteIfStale(path, file, row);
    }
}

void printCheckJson(const std::vector<CheckRow>& rows)
{
    QJsonArray objects;
    for (const CheckRow& row : rows) {
        QJsonObject object{{"index", row.index + 1},
                           {"rate", row.rate},
                           {"verdict", row.verdict()},
                           {"reason", row.reason()}};
        if (row.result.route)
            object["seconds"] = row.result.seconds;
        QJsonArray coins;
        for (const Cell coin : row.result.missedCoins)
            coins.append(QJsonObject{{"row", coin.y + 1}, {"column", coin.x + 1}});
        if (!coins.isEmpty())
            object["coins"] = coins;
        objects.append(object);
    }
    console::printJson(QJsonDocument(objects));
}

void printCheckTable(const std::vector<CheckRow>& rows)
{
    QList<QStringList> table{{"index", "rate", "verdict", "reason"}};
    std::map<int, std::map<Verdict, QStringList>> ratesByVerdict;
    for (const CheckRow& row : rows) {
        table.append(
            QStringList{QString::number(row.index + 1), row.rateText(), row.verdict(), row.reason()});
        ratesByVerdict[row.index][row.result.verdict] << row.rateText();
    }
    console::printTable(table);
    for (const auto& [index, verdicts] : ratesByVerdict) {
        QStringList parts;
        for (const auto& [verdict, rates] : verdicts)
            parts << QString("%1 at %2 Hz").arg(std::string(verdictName(verdict)).c_str(), rates.join(", "));
        if (verdicts.contains(Verdict::Winnable) && verdicts.contains(Verdict::Unwinnable))
            console::printLine(
                QString("Level %1 differs between rates: %2.").arg(index + 1).arg(parts.join("; ")));
    }
}

ExitStatus runCheck(const Arguments& arguments)
{
    const auto number = arguments.levelNumber();
    const QList<double> rates = ratesToCheck(arguments);
    const double seconds = arguments.number("seconds", 0.001, 86'400).value_or(10);
    const LevelFile file = LevelFile::open(arguments.operands().first());
    const int first = file.indexOf(number.value_or(1));
    for (const QString& warning : file.readingNotes())
        console::warn(warning);
    // Before the search, so that its time is not spent for nothing.
    const QString folder = arguments.text("routes");
    if (arguments.has("routes") && (folder.isEmpty() || !QDir().mkpath(folder)))
        throw InputError({"--routes"}, "cannot make the folder " + inQuotes(folder.toStdString()));

    std::vector<CheckRow> rows;
    for (int index = first; index <= (number ? first : file.count() - 1); ++index) {
        for (const double rate : rates)
            rows.push_back({index, rate});
    }
    if (arguments.has("routes")) {
        for (const CheckRow& row : rows)
            refuseToOverwrite(QDir(folder).filePath(row.routeName()), file.filesRead());
    }

    checkRowsInParallel(file, rows, seconds);

    if (arguments.has("json"))
        printCheckJson(rows);
    else
        printCheckTable(rows);
    if (arguments.has("routes"))
        writeCheckRoutes(folder, file, rows);
    const auto isWinnable = [](const CheckRow& row) { return row.result.verdict == Verdict::Winnable; };
    return std::ranges::all_of(rows, isWinnable) ? Success : CheckFailed;
}

} // namespace

Command checkCommand()
{
    return {.name = "check",
            .summary = "Tell whether levels can be won, at each step rate.\n"
                       "A verdict is winnable, unwinnable or unknown. Exits with 0 only if all are winnable.",
            .usage = "FILE [--index N] [--rates 30,60,144] [--seconds S] [--json] [--routes DIR]",
            .example = "loopscope check levels.js --rates 60,144 --routes routes",
            .options = {{"index", "Only this level, counted from 1.", "N"},
                        {"rates", "Steps a second, separated by commas. Default 30,60,144.", "LIST"},
                        {"seconds", "The most time for one level at one rate. Default 10.", "S"},
                        {"json", "Print JSON."},
                        {"routes", "Write each route as a key script, DIR/INDEX-RATE.keys.", "DIR"}},
            .operands = {"FILE"},
            .run = runCheck};
}

} // namespace loopscope
