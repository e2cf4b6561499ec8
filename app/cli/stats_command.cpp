#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/fail_conditions.h"
#include "app/cli/findings_output.h"
#include "app/cli/frames_options.h"
#include "core/findings/deltas.h"
#include "core/findings/findings.h"
#include "core/findings/wording.h"
#include "core/text/text.h"
#include "core/trace/statistics.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>

namespace loopscope {
namespace {

struct StatsFigure {
    QString key;
    double value;
    QString meaning;
    int decimals = 3;
};

std::vector<StatsFigure> statsFigures(const FrameStatistics& of, std::size_t hitches, std::size_t findings)
{
    return {{"frames", static_cast<double>(of.frames), {}, 0},
            {"duration_s", of.durationS, {}},
            {"fps", of.fps, "frames over total time"},
            {"mean_ms", of.meanMs, {}},
            {"min_ms", of.minMs, {}},
            {"max_ms", of.maxMs, {}},
            {"p50_ms", of.p50Ms, {}},
            {"p95_ms", of.p95Ms, {}},
            {"p99_ms", of.p99Ms, {}},
            {"low_1_fps", of.low1Fps, "from the mean of the slowest 1% of frames"},
            {"low_0_1_fps", of.low01Fps, "from the mean of the slowest 0.1%"},
            {"hitches", static_cast<double>(hitches), "stalls that stand out from the frames around them", 0},
            {"finding_count", static_cast<double>(findings), {}, 0}};
}

QJsonObject statsJson(const Capture& capture, const std::vector<StatsFigure>& figures,
                      const std::vector<Finding>& findings)
{
    QJsonObject object{{"format", capture.format}, {"findings", findingsJson(findings)}};
    for (const StatsFigure& figure : figures)
        object[figure.key] = std::isfinite(figure.value) ? QJsonValue(figure.value) : QJsonValue();
    if (const CaptureStream& stream = capture.streams[capture.chosen]; !stream.pid.isEmpty()) {
        object["process"] = stream.process;
        object["stream"] = stream.id();
    }
    return object;
}

void printStatsTable(const Capture& capture, const std::vector<StatsFigure>& figures)
{
    QList<QStringList> rows{{"format", capture.format}};
    if (const CaptureStream& stream = capture.streams[capture.chosen]; !stream.pid.isEmpty())
        rows.first() << stream.label();
    for (const StatsFigure& figure : figures) {
        const std::string value = formatFixed(figure.value, figure.decimals);
        rows.append(
            {figure.key, std::isfinite(figure.value) ? QString::fromStdString(value) : "-", figure.meaning});
    }
    console::printTable(rows);
}

/// Frames can be bad in ways that make no finding, so silence must not read as an all-clear.
void printUnevenness(const Capture& capture, const FrameStatistics& of, bool hasHitches)
{
    const bool isThroughout = isUnevenThroughout(capture.deltas());
    if (!isThroughout && (hasHitches || of.p99Ms < std::max(2 * of.p50Ms, of.p50Ms + 4)))
        return;
    console::write(std::string("\nThe frame times ") +
                   (isThroughout ? "are uneven throughout" : "vary widely") + ": the median is " +
                   wording::number(of.p50Ms) + " ms, and 1 in 100 takes " + wording::number(of.p99Ms) +
                   " ms or more.\n  Slow frames among others like them do not count as hitches. No loop can "
                   "even them out: profile the game.\n");
}

/// In place of findings. It gives no all-clear that the frames could not have earned.
QString whatWasLookedFor(const Capture& capture)
{
    if (capture.isSampled)
        return "Nothing was found, but samples can miss any hitch. Record every frame to be sure.";
    if (capture.deltas().size() < framesToFindHitches)
        return QString("There are too few frames to judge. Record %1 or more.").arg(framesToFindAll);
    if (capture.deltas().size() < framesToFindAll)
        return QString("Looked for hitches, and found none. Judging the clock takes %1 frames or more.")
            .arg(framesToFindAll);
    return "Looked for hitches, a coarse clock and noisy timestamps, and found none of those.";
}

void printStatsAdvice(const Capture& capture, const FrameStatistics& statistics,
                      const std::vector<Finding>& findings, double display, const Arguments& arguments)
{
    const QString compare = compareCommandFor(arguments.operands().first(), arguments, display);
    printFindings(findings, compare);
    // A poor clock already explains uneven deltas.
    if (std::ranges::all_of(findings, [](const Finding& finding) { return finding.id == "hitch"; }))
        printUnevenness(capture, statistics, !findings.empty());
    if (findings.empty())
        console::printLine('\n' + whatWasLookedFor(capture));
    console::printLine(
        "\nJudder that comes from the loop does not show in frame times. To look for it, put your engine\n"
        "or loop (see loopscope loops) in place of fixed:\n  " +
        compare + " --loop fixed --loop steady");
}

ExitStatus runStats(const Arguments& arguments)
{
    QStringList keys;
    for (const StatsFigure& figure : statsFigures({}, 0, 0))
        keys << figure.key;
    const FailConditions conditions(arguments, keys);
    const Capture capture =
        readCaptureAndWarn(arguments.operands().first(), arguments, arguments.has("fail-if"));
    const FrameStatistics statistics = frameStatistics(capture.deltas());
    const double display = displayOf(capture);
    const std::vector<Finding> findings = frameFindings(wholeLane(capture.deltas(), "fixed", display));
    const bool hasHitches = std::ranges::count(findings, "hitch", &Finding::id) > 0;
    const std::vector<StatsFigure> figures =
        statsFigures(statistics, hasHitches ? countHitches(capture.deltas()) : 0, findings.size());
    const QJsonObject json = statsJson(capture, figures, findings);
    if (arguments.has("json")) {
        console::printJson(QJsonDocument(json));
    } else {
        printStatsTable(capture, figures);
        printStatsAdvice(capture, statistics, findings, display, arguments);
    }
    return conditions.check(json, doubtsAboutFrames(capture.deltas().size(), capture.isSampled));
}

} // namespace

Command statsCommand()
{
    const QList<QCommandLineOption> options{
        {"json", "Print JSON."},
        {"fail-if", "Exit with 1 if this holds, such as 'p99_ms>20' or 'hitches>0'. May be repeated.",
         "CONDITION"}};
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
