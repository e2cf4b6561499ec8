#include "app/cli/capture_review.h"
#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "app/cli/frames_options.h"
#include "app/cli/score_output.h"
#include "core/text/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

/// What else a reader of the table must know of the display: one that it leaves out, or one that the frames
/// do not keep to. Empty if neither.
QString noteOnDisplay(const TestFrames& frames, const Deltas& played)
{
    const Frames& source = frames.frames;
    if (source.shownOn().basis == LaneDisplay::Measured)
        return source.deltas == source.starts
                   ? "The loops read the frames' CPU starts, as a game does; see --deltas."
                   : "";
    if (const auto mismatch = displayMismatchFinding(played, source.displayHz()))
        return QString::fromStdString(mismatch->message + ' ' + mismatch->evidence + "\n  " +
                                      mismatch->remedy);
    const double unused = source.displayHz() == 0 && source.deltas ? guessDisplay(*source.deltas) : 0;
    if (unused <= 0)
        return {};
    return QString("These frames keep to a display of %1 Hz, but the table and the remedies take each "
                   "picture to\n"
                   "appear at its frame's time. To measure on the display, add %2")
        .arg(QString::fromStdString(formatRounded(unused, 2)), displayFlag(unused));
}

void printComparison(const QJsonArray& loops, const LaneDisplay& display, const QString& note)
{
    QStringList explanations;
    for (const QJsonValue loop : loops) {
        if (loop["behaves_as"].isString())
            explanations
                << QString("\n%1 behaves as %2.").arg(loop["loop"].toString(), loop["behaves_as"].toString());
        for (const QJsonValue finding : loop["findings"].toArray())
            explanations << QString("\n%1: %2\n  %3")
                                .arg(loop["loop"].toString(), finding["message"].toString(),
                                     finding["remedy"].toString());
    }
    printScores(loops, "loop");
    console::write("\nDisplay: " + display.text() + ".\n");
    if (display.basis != LaneDisplay::Measured &&
        std::any_of(loops.begin(), loops.end(),
                    [](const QJsonValue& loop) { return loop["animation_error_ms"].isNull(); }))
        console::printLine(QString("\nAn animation error of - means that no frame could be measured: the "
                                   "first is left out, and so\nis any over %1 ms, which is a hitch.")
                               .arg(toMs(display.longestFrame)));
    if (!note.isEmpty())
        console::printLine(note);
    for (const QString& explanation : explanations)
        console::printLine(explanation);
}

/// Under a load each loop meets frames of its own, so each lane gets the list that its loop played.
void writeComparisonReport(const Arguments& arguments, const std::vector<LaneChoice>& lanes,
                           const TestFrames& frames)
{
    const LaneDisplay display = frames.frames.shownOn();
    const auto framesUnder = [&](const LaneChoice& loop) {
        Frames listed = frames.frames;
        listed.name = listed.label();
        listed.kind = Frames::Listed;
        listed.deltas = std::make_shared<const Deltas>(playLoop(loop, frames).deltas);
        listed.givenDisplayHz = display.hz;
        listed.isDisplayGuessed = display.basis == LaneDisplay::Assumed;
        if (frames.load != Load()) {
            listed.measured.reset();
            listed.starts.reset();
        }
        return listed;
    };
    Scenario played{.lanes = {}, .frames = framesUnder(lanes.front())};
    for (const LaneChoice& loop : lanes) {
        const bool sharesFrames = played.lanes.empty() || frames.load.step.count() == 0;
        LaneChoice& lane = played.lanes.emplace_back(frames.scenarioFor(loop).lanes.front());
        lane.ownFrames = sharesFrames ? std::nullopt : std::optional(framesUnder(loop));
        lane.hasScene = false;
    }
    Scenario judged = played;
    judged.load = frames.load;
    writeReport(arguments, played, judged);
}

ExitStatus compareLoops(const Arguments& arguments)
{
    arguments.require("loop");
    const std::vector<LaneChoice> lanes = loopsFrom(arguments);
    const auto displayHz = arguments.rate("display");
    const FailConditions conditions(arguments, scoreKeys());
    checkReportName(arguments, scriptFilesIn(arguments) << arguments.text("trace"));
    if (arguments.has("export") && std::ssize(lanes) > limits::lanes)
        throw InputError({"--export"}, "a report has at most six loops; give fewer --loop");
    TestFrames frames = framesFrom(arguments);
    frames.scoreOn(displayHz);
    QJsonArray loops;
    QList<Doubts> doubts;
    LoopScore score;
    for (const LaneChoice& lane : lanes) {
        score = {}; // a long capture's frames are not held twice
        score = scoreLoop(lane, frames);
        warnIfIdle(lane, score.totals, std::ssize(score.deltas));
        loops << scoreJson(arguments.all("loop")[loops.size()], score, frames);
        doubts << doubtsAbout(score, frames);
    }
    if (arguments.has("json"))
        console::printJson(QJsonDocument(loops));
    else
        printComparison(loops, frames.frames.shownOn(), noteOnDisplay(frames, score.deltas));

    if (arguments.has("export"))
        writeComparisonReport(arguments, lanes, frames);
    ExitStatus status = Success;
    for (qsizetype index = 0; index < loops.size(); ++index)
        status = std::max(
            status, conditions.check(loops[index].toObject(), doubts[index], arguments.all("loop")[index]));
    return status;
}

} // namespace

Command compareCommand()
{
    return {
        .name = "compare",
        .summary = "Run several loops over the same frames, and measure how smooth each is.",
        .usage = "--loop SPEC [--loop SPEC]... (--hz N --frames COUNT | --trace FILE) [--display HZ] "
                 "[--json] [--fail-if CONDITION]...",
        .example =
            "loopscope compare --loop fixed --loop godot --loop steady --hz 60 --frames 600 --noise 0.7 "
            "--display 60",
        .options =
            QList<QCommandLineOption>{{"loop", "A loop to compare. See loopscope loops.", "SPEC"}} +
            framesFlags() +
            QList<QCommandLineOption>{
                {"display",
                 "Pictures appear on this refresh rate. Without it, at a capture's display times, on a "
                 "simulated display's own refreshes, or each at its frame's time.",
                 "HZ"},
                {"json", "Print JSON."},
                {"fail-if",
                 "Exit with 1 if this holds for any loop, such as 'irregular_frames>10'. May be repeated.",
                 "CONDITION"},
                reportFlag()},
        .run = compareLoops,
        .toolkit = toolkitForReport};
}

} // namespace loopscope
