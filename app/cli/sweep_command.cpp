#include "app/cli/capture_review.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "app/cli/score_output.h"
#include "app/store/run_report.h"
#include "core/qt/file_io.h"

#include <QJsonDocument>

namespace loopscope {
namespace {

struct SweptDisplays {
    QStringList names;
    std::vector<TestFrames> frames;
};

SweptDisplays displaysFrom(const Arguments& arguments)
{
    for (const QCommandLineOption& flag : captureFlags())
        arguments.requireFor(flag.names().first(), "trace");
    const double seconds =
        arguments.number("seconds", 0.1, toSeconds(limits::delta)).value_or(usualSweepSeconds);
    SweptDisplays displays{arguments.all("on")};
    if (!arguments.has("on") && !arguments.has("trace")) {
        for (const StandardDisplay& display : standardDisplays())
            displays.names << QString::fromStdString(display.spec);
    }
    for (const QString& spec : std::as_const(displays.names))
        displays.frames.push_back(TestFrames::simulated(spec.toStdString(), seconds));
    for (const QString& path : arguments.all("trace")) {
        displays.names << path;
        displays.frames.push_back(capturedFrames(path, arguments));
    }
    for (TestFrames& frames : displays.frames)
        frames.scoreOn(std::nullopt);
    return displays;
}

void printSweep(const QJsonArray& cells, qsizetype displays)
{
    for (qsizetype first = 0; first < cells.size(); first += displays) {
        QJsonArray row;
        for (qsizetype index = first; index < first + displays; ++index)
            row << cells[index];
        console::printLine((first > 0 ? "\n" : "") + cells[first][u"loop"].toString());
        printScores(row, "display");
    }
    if (std::any_of(cells.begin(), cells.end(),
                    [](const QJsonValue& cell) { return cell["finding_count"].toInt() > 0; }))
        console::printLine("\nWith --json or --export, each finding is given in words, with its remedy.");
}

ExitStatus sweepLoops(const Arguments& arguments)
{
    arguments.require("loop");
    const QStringList specs = arguments.all("loop");
    const std::vector<LaneChoice> lanes = loopsFrom(arguments);
    const FailConditions conditions(arguments, scoreKeys());
    checkReportName(arguments, scriptFilesIn(arguments) + arguments.all("trace"));
    const SweptDisplays displays = displaysFrom(arguments);
    const qsizetype columns = displays.names.size();

    QJsonArray cells;
    QList<Doubts> doubts;
    std::vector<LoopScore> scores;
    for (qsizetype cell = 0; cell < specs.size() * columns; ++cell) {
        const TestFrames& frames = displays.frames[cell % columns];
        console::progress(QString("Sweeping: %1 of %2").arg(cell + 1).arg(specs.size() * columns));
        try {
            scores.push_back(scoreLoop(lanes[cell / columns], frames));
        } catch (const InputError& error) {
            console::progress({});
            throw InputError(error.where(),
                             error.cause() + " (on " + displays.names[cell % columns].toStdString() + ')');
        }
        console::progress({});
        LoopScore& score = scores.back();
        if (cell % columns == 0)
            warnIfIdle(lanes[cell / columns], score.totals, std::ssize(score.deltas));
        QJsonObject object = scoreJson(specs[cell / columns], score, frames);
        object["display"] = displays.names[cell % columns];
        cells << object;
        doubts << doubtsAbout(score, frames);
        score.deltas = Deltas();
    }
    if (arguments.has("json"))
        console::printJson(QJsonDocument(cells));
    else
        printSweep(cells, columns);
    if (arguments.has("export"))
        writeAtomically(arguments.text("export"), sweepReport(specs, displays.names, scores).toUtf8());

    ExitStatus status = Success;
    for (qsizetype cell = 0; cell < cells.size(); ++cell)
        status = std::max(status,
                          conditions.check(cells[cell].toObject(), doubts[cell],
                                           specs[cell / columns] + " on " + displays.names[cell % columns]));
    return status;
}

} // namespace

Command sweepCommand()
{
    return {.name = "sweep",
            .summary =
                "Run every loop on every display, and measure each as compare does.\n"
                "Without --on or --trace, the displays are nine rates from 30 to 240 Hz, a noisy clock, a\n"
                "millisecond clock, variable refresh, hitches and a slow machine.",
            .usage = "--loop SPEC... [--on DISPLAY]... [--trace FILE]... [--seconds S] [--json] [--fail-if "
                     "CONDITION]...",
            .example = "loopscope sweep --loop fixed --loop smooth --fail-if 'speed>1.01'",
            .options =
                QList<QCommandLineOption>{
                    {"loop", "A loop to try. See loopscope loops.", "SPEC"},
                    {"on", "A simulated display, such as hz=144,noise=0.5. Its options are run's flags.",
                     "DISPLAY"},
                    {"trace", "A capture, which is run whole.", "FILE"},
                    {"seconds", "How much of each simulated display to run; 10 by default.", "S"},
                    {"json", "Print JSON."},
                    {"fail-if", "Exit with 1 if this holds for any loop on any display. May be repeated.",
                     "CONDITION"},
                    reportFlag()} +
                captureFlags(),
            .run = sweepLoops};
}

} // namespace loopscope
