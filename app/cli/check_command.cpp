#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/level_options.h"
#include "app/session/file_check.h"
#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/qt/job.h"
#include "core/qt/text_encoding.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/formats/rules_file.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <QCollator>
#include <deque>

namespace loopscope {
namespace {

struct CheckRow {
    const LevelFile* file = nullptr;
    int index = 0;
    double rate = 0;
    QString routePath;
    CheckResult result;
    std::optional<Tightness> tightness;
    double secondsUsed = 0;

    QString rateText() const { return QString::fromStdString(formatNumber(rate)); }
    const Jump* tightest() const { return tightness ? tightness->tightest() : nullptr; }
    QString cutShortNote() const
    {
        return tightness->wasCutShort ? "; more --seconds may find an easier route" : "";
    }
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

bool holdsLevels(const QString& path)
{
    QFile file(path);
    return !file.open(QIODevice::ReadOnly) || readRulesBeside(path) || startsLikeLevels(file.peek(1 << 16)) ||
           startsLikeNumberGrid(file.peek(1 << 16));
}

/// A folder stands for the files in it that hold levels, in the order that a person would number them.
std::deque<LevelFile> filesToCheck(const Arguments& arguments)
{
    std::deque<LevelFile> files;
    for (const QString& path : arguments.operands()) {
        if (!QFileInfo(path).isDir()) {
            files.push_back(openLevels(arguments, path));
            continue;
        }
        QStringList names = QDir(path).entryList(QDir::Files);
        QCollator order(QLocale::English);
        order.setNumericMode(true);
        std::ranges::sort(names, order);
        const std::size_t before = files.size();
        for (const QString& name : names) {
            const QString file = QDir(path).filePath(name);
            if (name.endsWith(".rules.json") || isSameFile(file, arguments.text("rules")))
                continue;
            if (holdsLevels(file))
                files.push_back(openLevels(arguments, file));
            else
                console::warn(QString("%1: passed over, as it holds no levels").arg(file));
        }
        if (files.size() == before)
            throw fileError(path, "no file in this folder holds levels");
    }
    return files;
}

/// Runs `work` on a copy of each row, with the time that the row has left.
void forRowsInParallel(std::vector<CheckRow>& rows, double seconds, const QString& progress,
                       const std::function<void(CheckRow&, const CheckOptions&)>& work)
{
    // Each search may take 192 MiB, which is to stay bounded on a machine with many cores too.
    constexpr int mostThreads = 16;
    JobPool pool(std::min(QThread::idealThreadCount(), mostThreads));
    std::deque<Job> jobs;
    QEventLoop events;
    std::size_t done = 0;
    for (CheckRow& row : rows) {
        const auto run = [&work, given = row, seconds](Job::Control&) {
            CheckRow copy = given;
            const QDeadlineTimer deadline(fromSeconds(seconds - copy.secondsUsed), Qt::PreciseTimer);
            work(copy, {.rate = copy.rate, .shouldStop = [&] { return deadline.hasExpired(); }});
            copy.secondsUsed = seconds - toSeconds(deadline.remainingTimeAsDuration());
            return copy;
        };
        const auto count = [&] {
            console::progress(progress.arg(++done).arg(rows.size()));
            if (done == rows.size())
                events.quit();
        };
        jobs.emplace_back(pool).start(
            run,
            [&row, count](CheckRow finished) {
                row = std::move(finished);
                count();
            },
            [&row, count](const QString& why) {
                if (!row.result.route)
                    row.result = {Verdict::Unknown, why.toStdString()};
                count();
            });
    }
    events.exec();
    console::progress({});
}

void findVerdict(CheckRow& row, const CheckOptions& options)
{
    row.result = checkLevelOfFile(*row.file, row.index, options).result;
    row.result.reached = {};
}

void findTightness(CheckRow& row, const CheckOptions& options)
{
    if (!row.result.route)
        return;
    const LevelPtr level = row.file->buildLevel(row.index);
    row.tightness = measureTightness(*level, row.result.route, options);
    if (row.tightness)
        adoptRoute(row.result, *row.tightness, *level, row.file->rules);
}

/// A route left over from an earlier check would pass for proof that its level can still be won. One that
/// does still win stays, as when a check has merely run out of time.
void removeRouteIfStale(const CheckRow& row)
{
    const QString& path = row.routePath;
    if (!QFileInfo(path).isFile() ||
        routeWins(*row.file, row.index, row.rate, toPlainUtf8(readFile(path, limits::levelFileBytes))))
        return;
    if (QFile stale(path); !stale.remove())
        throw fileError(path, "this route is out of date, and cannot be removed: " + stale.errorString());
    console::warn(QString("removed %1: it no longer wins level %2").arg(path).arg(row.index + 1));
}

/// With several files, each has a folder of its own.
void chooseRoutePaths(std::vector<CheckRow>& rows, const QString& folder, bool namesFiles)
{
    std::map<QString, const LevelFile*> owners;
    for (CheckRow& row : rows) {
        const QString own = namesFiles ? QDir(folder).filePath(QFileInfo(row.file->path).fileName()) : folder;
        if (owners.try_emplace(own, row.file).first->second != row.file)
            throw fileError(
                row.file->path,
                "another file has the same name, so their routes would be mixed up; check them apart");
        if (folder.isEmpty() || !QDir().mkpath(own))
            throw InputError({"--routes"}, "cannot make the folder " + inQuotes(own.toStdString()));
        row.routePath = QDir(own).filePath(QString("%1-%2.keys").arg(row.index + 1).arg(row.rateText()));
        refuseToOverwrite(row.routePath, row.file->filesRead());
    }
}

void writeCheckRoutes(const std::vector<CheckRow>& rows)
{
    for (const CheckRow& row : rows) {
        if (row.result.route)
            writeAtomically(row.routePath, QByteArray::fromStdString(row.result.route->toText()));
        else
            removeRouteIfStale(row);
    }
}

QJsonObject cellJson(Cell cell)
{
    return {{"row", cell.y + 1}, {"column", cell.x + 1}};
}

void printCheckJson(const std::vector<CheckRow>& rows, bool namesFiles)
{
    QJsonArray objects;
    for (const CheckRow& row : rows) {
        QJsonObject object{{"index", row.index + 1},
                           {"rate", row.rate},
                           {"verdict", row.verdict()},
                           {"reason", row.reason()}};
        if (namesFiles)
            object["file"] = row.file->path;
        if (row.result.route)
            object["seconds"] = row.result.seconds;
        QJsonArray coins;
        for (const Cell coin : row.result.missedCoins)
            coins.append(cellJson(coin));
        if (!coins.isEmpty())
            object["coins"] = coins;
        if (row.result.missedExit)
            object["exit"] = cellJson(*row.result.missedExit);
        if (const Jump* jump = row.tightest()) {
            QJsonObject tightest = cellJson(jump->cell);
            tightest["ms"] = jump->ms;
            tightest["steps"] = jump->window.steps;
            if (row.tightness->wasCutShort)
                tightest["cut_short"] = true;
            object["tightest"] = tightest;
        } else if (row.tightness || !row.result.route) {
            object["tightest"] = QJsonValue();
        }
        objects.append(object);
    }
    console::printJson(QJsonDocument(objects));
}

QString levelInWords(const CheckRow& row, bool namesFiles)
{
    return namesFiles ? QString("Level %1 of %2").arg(row.index + 1).arg(row.file->path)
                      : QString("Level %1").arg(row.index + 1);
}

QStringList rowHead(const CheckRow* row, bool namesFiles)
{
    const QStringList head =
        row != nullptr ? QStringList{row->file->path, QString::number(row->index + 1), row->rateText()}
                       : QStringList{"file", "index", "rate"};
    return head.mid(namesFiles ? 0 : 1);
}

/// Calls `visit` with the rows of each level in turn.
void forEachLevel(std::span<const CheckRow> rows, qsizetype rates,
                  const std::function<void(std::span<const CheckRow>)>& visit)
{
    for (; !rows.empty(); rows = rows.subspan(rates))
        visit(rows.first(rates));
}

void printVerdicts(const std::vector<CheckRow>& rows, qsizetype rateCount, bool namesFiles)
{
    QList<QStringList> table{rowHead(nullptr, namesFiles) + QStringList{"verdict", "reason"}};
    for (const CheckRow& row : rows)
        table.append(rowHead(&row, namesFiles) + QStringList{row.verdict(), row.reason()});
    console::printTable(table);
    forEachLevel(rows, rateCount, [&](std::span<const CheckRow> level) {
        std::map<Verdict, QStringList> verdicts;
        for (const CheckRow& row : level)
            verdicts[row.result.verdict] << row.rateText();
        QStringList parts;
        for (const auto& [verdict, rates] : verdicts)
            parts << QString("%1 at %2 Hz").arg(std::string(verdictName(verdict)).c_str(), rates.join(", "));
        if (verdicts.contains(Verdict::Winnable) && verdicts.contains(Verdict::Unwinnable))
            console::printLine(QString("%1 differs between rates: %2.")
                                   .arg(levelInWords(level.front(), namesFiles), parts.join("; ")));
    });
    std::fflush(stdout); // the windows take longer, and a pipe would hold these back until then
}

void printTightness(const std::vector<CheckRow>& rows, qsizetype rateCount, bool namesFiles)
{
    QList<QStringList> table{rowHead(nullptr, namesFiles) + QStringList{"tightest", "jump"}};
    for (const CheckRow& row : rows) {
        const Jump* jump = row.tightest();
        if (jump != nullptr)
            table.append(rowHead(&row, namesFiles) +
                         QStringList{QString("%1 ms").arg(qRound(jump->ms)),
                                     QString("from row %1, column %2: %3")
                                             .arg(jump->cell.y + 1)
                                             .arg(jump->cell.x + 1)
                                             .arg(jump->window.steps == 1
                                                      ? "one exact step"
                                                      : QString("%1 steps").arg(jump->window.steps)) +
                                         row.cutShortNote()});
        else if (row.result.route)
            table.append(rowHead(&row, namesFiles) +
                         QStringList{"-", row.tightness ? "the route has no jump"
                                                        : "not measured in time; give more --seconds"});
    }
    if (table.size() == 1)
        return;
    console::printLine({});
    console::printTable(table);
    forEachLevel(rows, rateCount, [&](std::span<const CheckRow> level) {
        std::map<double, const Jump*> byRate;
        for (const CheckRow& row : level) {
            if (row.tightness)
                byRate[row.rate] = row.tightest();
        }
        if (const auto rate = muchTighterRate(byRate))
            console::printLine(
                QString("%1 is much tighter at %2 Hz.")
                    .arg(levelInWords(level.front(), namesFiles), formatNumber(*rate).c_str()));
    });
}

/// A window that was not measured cannot be trusted to pass.
bool passesWindow(const CheckRow& row, double leastMs, bool namesFiles)
{
    const Jump* jump = row.tightest();
    if (!row.result.route || (row.tightness && (jump == nullptr || jump->ms >= leastMs)))
        return true;
    console::warn(QString("%1 at %2 Hz fails --min-window: %3")
                      .arg(levelInWords(row, namesFiles), row.rateText(),
                           jump == nullptr ? "its jumps were not measured in time; give more --seconds"
                                           : QString("the jump from row %1, column %2 allows %3 ms")
                                                     .arg(jump->cell.y + 1)
                                                     .arg(jump->cell.x + 1)
                                                     .arg(jump->ms, 0, 'g', 4) +
                                                 row.cutShortNote()));
    return false;
}

ExitStatus runCheck(const Arguments& arguments)
{
    if (arguments.operands().isEmpty())
        throw InputError("FILE is missing; for example: loopscope check levels.js");
    arguments.refuseTogether("verdicts-only", "min-window");
    const auto number = arguments.levelNumber();
    const QList<double> rates = ratesToCheck(arguments);
    const double seconds = arguments.number("seconds", 0.001, 86'400).value_or(10);
    const auto leastMs = arguments.number("min-window", 0, Tightness::mostMs);
    const std::deque<LevelFile> files = filesToCheck(arguments);
    const bool namesFiles =
        arguments.operands().size() > 1 || QFileInfo(arguments.operands().first()).isDir();
    std::vector<CheckRow> rows;
    for (const LevelFile& file : files) {
        const int first = file.indexOf(number.value_or(1));
        for (const QString& warning : file.readingNotes())
            console::warn(namesFiles ? file.path + ": " + warning : warning);
        for (int index = first; index <= (number ? first : file.count() - 1); ++index) {
            for (const double rate : rates)
                rows.push_back({&file, index, rate});
        }
    }
    // Before the search, so that its time is not spent for nothing.
    if (arguments.has("routes"))
        chooseRoutePaths(rows, arguments.text("routes"), namesFiles);

    forRowsInParallel(rows, seconds, "Checked %1 of %2", findVerdict);
    if (!arguments.has("json"))
        printVerdicts(rows, rates.size(), namesFiles);
    if (!arguments.has("verdicts-only"))
        forRowsInParallel(rows, seconds, "Measured the jumps of %1 of %2", findTightness);
    if (arguments.has("json"))
        printCheckJson(rows, namesFiles);
    else if (!arguments.has("verdicts-only"))
        printTightness(rows, rates.size(), namesFiles);
    if (arguments.has("routes"))
        writeCheckRoutes(rows);
    bool passes = true;
    for (const CheckRow& row : rows)
        passes = (!leastMs || passesWindow(row, *leastMs, namesFiles)) &&
                 row.result.verdict == Verdict::Winnable && passes;
    return passes ? Success : CheckFailed;
}

} // namespace

Command checkCommand()
{
    return {.name = "check",
            .summary = "Tell whether levels can be won at each step rate, and how tight their jumps are.\n"
                       "A verdict is winnable, unwinnable or unknown. Exits with 0 only if all are winnable.",
            .usage = "FILE|FOLDER... [--index N] [--rates 30,60,144] [--seconds S] [--json] [--routes DIR] "
                     "[--rules RULES] [--min-window MS | --verdicts-only]",
            .example = "loopscope check levels.js --rates 60,144 --routes routes",
            .options = {{"index", "Only this level, counted from 1.", "N"},
                        {"rates", "Steps a second, separated by commas. Default 30,60,144.", "LIST"},
                        {"seconds", "The most time for one level at one rate. Default 10.", "S"},
                        {"json", "Print JSON."},
                        {"routes", "Write each route as a key script, DIR/INDEX-RATE.keys.", "DIR"},
                        rulesOption(),
                        {"min-window",
                         "Also exit with 1 if a level's tightest jump allows less time than this.", "MS"},
                        {"verdicts-only", "Do not measure the jumps, which takes longer than the verdicts."}},
            .operands = {"FILE..."},
            .run = runCheck};
}

} // namespace loopscope
