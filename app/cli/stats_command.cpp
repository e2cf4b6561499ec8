#include "app/cli/arguments.h"
#include "app/cli/capture_options.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "core/text/text.h"
#include "core/trace/statistics.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace loopscope {
namespace {

struct StatsFigure {
    QString key;
    double value;
    QString meaning;
};

std::vector<StatsFigure> statsFigures(const FrameStatistics& of)
{
    return {{"frames", static_cast<double>(of.frames), {}},
            {"duration_s", of.durationS, {}},
            {"fps", of.fps, "frames over total time"},
            {"mean_ms", of.meanMs, {}},
            {"min_ms", of.minMs, {}},
            {"max_ms", of.maxMs, {}},
            {"p50_ms", of.p50Ms, {}},
            {"p95_ms", of.p95Ms, {}},
            {"p99_ms", of.p99Ms, {}},
            {"low_1_fps", of.low1Fps, "from the mean of the slowest 1% of frames"},
            {"low_0_1_fps", of.low01Fps, "from the mean of the slowest 0.1%"}};
}

/// One --fail-if.
struct FailCondition {
    QString text;
    std::size_t figure = 0;
    QString relation;
    double bound = 0;

    bool holdsFor(double value) const
    {
        if (relation == "!=")
            return value != bound;
        return (relation.contains('<') && value < bound) || (relation.contains('>') && value > bound) ||
               (relation.contains('=') && value == bound);
    }
};

FailCondition parseFailCondition(const QString& text)
{
    static const QRegularExpression form(R"(^\s*(\w+)\s*(<=|>=|==|!=|<|>|=)\s*(\S+)\s*$)");
    const QRegularExpressionMatch parts = form.match(text);
    const auto bound = parseNumber(parts.captured(3).toStdString());
    if (!bound)
        throw InputError({"--fail-if"}, inQuotes(text.toStdString()) +
                                            " is not a condition; write a key, one of < <= > >= == !=, and a "
                                            "number, in quotes: 'p99_ms>20'");
    QStringList keys;
    for (const StatsFigure& figure : statsFigures({}))
        keys << figure.key;
    const qsizetype figure = keys.indexOf(parts.captured(1));
    if (figure < 0)
        throw InputError({"--fail-if"}, inQuotes(parts.captured(1).toStdString()) +
                                            " is not a key; the keys are " + keys.join(", ").toStdString());
    return {text, static_cast<std::size_t>(figure), parts.captured(2), *bound};
}

void printStatsJson(const Capture& capture, const std::vector<StatsFigure>& figures)
{
    QJsonObject object{{"format", capture.format},
                       {"findings", findingsJson(frameFindings(capture.deltas()))}};
    for (const StatsFigure& figure : figures)
        object[figure.key] = std::isfinite(figure.value) ? QJsonValue(figure.value) : QJsonValue();
    if (const CaptureStream& stream = capture.streams[capture.chosen]; !stream.pid.isEmpty()) {
        object["process"] = stream.process;
        object["stream"] = stream.id();
    }
    console::printJson(QJsonDocument(object));
}

void printStatsTable(const Capture& capture, const std::vector<StatsFigure>& figures)
{
    QList<QStringList> rows{{"format", capture.format}};
    if (const CaptureStream& stream = capture.streams[capture.chosen]; !stream.pid.isEmpty())
        rows.first() << stream.label();
    for (const StatsFigure& figure : figures) {
        const std::string value = formatFixed(figure.value, figure.key == "frames" ? 0 : 3);
        rows.append(
            {figure.key, std::isfinite(figure.value) ? QString::fromStdString(value) : "-", figure.meaning});
    }
    console::printTable(rows);
    const std::vector<Finding> findings = frameFindings(capture.deltas());
    printFindings(findings);
    if (findings.empty())
        console::printLine("\nNo findings.");
}

ExitStatus runStats(const Arguments& arguments)
{
    std::vector<FailCondition> conditions;
    for (const QString& text : arguments.all("fail-if"))
        conditions.push_back(parseFailCondition(text));
    const Capture capture = readCaptureAndWarn(arguments.operands().first(), arguments);
    const std::vector<StatsFigure> figures = statsFigures(frameStatistics(capture.deltas()));
    if (arguments.has("json"))
        printStatsJson(capture, figures);
    else
        printStatsTable(capture, figures);
    console::flush();

    ExitStatus status = Success;
    for (const FailCondition& condition : conditions) {
        const StatsFigure& figure = figures[condition.figure];
        if (condition.holdsFor(figure.value)) {
            console::error(
                QString("check failed: %1 (%2 is %3)")
                    .arg(condition.text, figure.key, QString::fromStdString(formatRounded(figure.value, 6))));
            status = CheckFailed;
        }
    }
    return status;
}

} // namespace

Command statsCommand()
{
    const QList<QCommandLineOption> options{
        {"json", "Print JSON."},
        {"fail-if", "Exit with 1 if this holds, such as 'p99_ms>20'. May be repeated.", "CONDITION"}};
    return {.name = "stats",
            .summary =
                "Frame-time statistics and findings of a capture.\n"
                "FILE is from PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS or Unreal; or is a\n"
                "recording, any table, or one delta in ms a line. - is standard input.",
            .usage = "FILE [--json] [--fail-if CONDITION]...",
            .example = "loopscope stats capture.csv --fail-if 'p99_ms>20'",
            .options = options + captureFlags(),
            .operands = {"FILE"},
            .run = runStats};
}

} // namespace loopscope
