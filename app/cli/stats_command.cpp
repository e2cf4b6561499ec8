#include "app/cli/capture_review.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "app/cli/frames_options.h"
#include "app/store/review_figures.h"

#include <QJsonDocument>

namespace loopscope {
namespace {

void printStatsTable(const ReviewedCapture& reviewed)
{
    const QMap<QString, QString> meanings{
        {"fps", "frames over total time"},
        {"low_1_fps", "from the mean of the slowest 1% of frames"},
        {"low_0_1_fps", "from the mean of the slowest 0.1%"},
        {"budget_ms", "the frame time that counts as on time"},
        {"late_ms_per_s", "time over the budget, in frames of over 1.5 budgets"},
        {"hitches", "stalls that stand out from the frames around them"},
        {"displayed.frames", "measured, from the capture's display times"},
        {"displayed.dropped", "frames that were never shown"},
        {"displayed.max_ms", "the longest that one picture stayed"},
        {"displayed.latency_ms", "from the CPU's start of a frame to the screen"},
        {"displayed.animation_error_ms", "how unevenly the picture moved"}};
    const CaptureStream& stream = reviewed.file.capture->stream();
    QList<QStringList> rows{
        {"format", reviewed.file.capture->format, stream.pid.isEmpty() ? QString() : stream.label()}};
    for (const ReviewFigure& figure : figuresOf(reviewed.review)) {
        if (reviewed.review.displayed || !figure.key.startsWith("displayed."))
            rows.append({figure.key, figure.text(), meanings.value(figure.key)});
    }
    if (!stream.channels.empty())
        rows.append({"channels", QString::number(stream.channels.size()),
                     "other columns; --json gives their means and maxima"});
    if (!stream.marks.empty())
        rows.append({"marks", QString::number(stream.marks.size()), "--json lists them"});
    console::printTable(rows);
}

ExitStatus runStats(const Arguments& arguments)
{
    const FailConditions conditions(arguments, reviewKeys());
    checkReportName(arguments, arguments.operands());
    const ReviewedCapture reviewed(arguments.operands().first(), arguments);
    const QJsonObject json = reviewed.json();
    if (arguments.has("json")) {
        console::printJson(QJsonDocument(json));
    } else {
        printStatsTable(reviewed);
        console::write("\n");
        reviewed.printVerdict(arguments);
        const QString compare = compareCommandFor(reviewed.file.path, arguments, reviewed.frames.displayHz());
        console::printLine(
            reviewed.review.ownLoopFindings
                ? "\nTo put other loops beside the game's own, on the same frames:\n  " + compare +
                      " --loop measured --loop smooth"
                : "\nJudder that comes from the loop does not show in frame times. To look for it,\n"
                  "put your engine or loop (see loopscope loops) in place of fixed:\n  " +
                      compare + " --loop fixed --loop smooth");
    }
    const Scenario scenario{.lanes = {{.loop = ""}}, .frames = reviewed.frames};
    writeReport(arguments, scenario, scenario);
    return conditions.check(json, reviewed.doubts());
}

} // namespace

Command statsCommand()
{
    const QList<QCommandLineOption> options{
        {"json", "Print JSON."},
        {"fail-if",
         "Exit with 1 if this holds, such as 'p99_ms>20' or 'displayed.dropped>0'. May be repeated.",
         "CONDITION"},
        reportFlag()};
    return {
        .name = "stats",
        .summary =
            "Frame-time statistics and findings of a capture.\n"
            "FILE is from PresentMon, OCAT, FrameView, CapFrameX, MangoHud, FRAPS, Afterburner, Unreal,\n"
            "Android or Chrome; or is a recording, any table, a game's console output, or one delta in ms\n"
            "a line. - is standard input.",
        .usage = "FILE [--json] [--fail-if CONDITION]... [--export FILE.html]",
        .example = "loopscope stats capture.csv --fail-if 'p99_ms>20'",
        .options = options + captureFlags(),
        .operands = {"FILE"},
        .run = runStats,
        .toolkit = toolkitForReport};
}

} // namespace loopscope
