#include "app/cli/capture_review.h"
#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/fail_conditions.h"
#include "app/cli/findings_output.h"
#include "app/cli/frames_options.h"
#include "core/run/lane_specs.h"
#include "core/run/run.h"
#include "core/text/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

/// What one loop made of the command's frames. Under a load, each loop meets frames of its own.
struct PlayedLoop {
    Deltas deltas;
    Smoothness totals;
    double speed = 0;
};

PlayedLoop playLoop(const std::string& spec, const CommandFrames& frames)
{
    Run run(frames.scenarioFor(spec), {}, Run::History::None);
    const Lane& lane = run.now().lanes().front();
    Deltas deltas;
    frames.play(run, [&] { deltas.push_back(lane.lastFrame().stepping.raw); });
    const FrameRecord& last = lane.lastFrame();
    return {std::move(deltas), lane.totals(),
            (last.simulated + last.stepping.accumulator) / (toSeconds(last.time) - lane.totals().unlogged())};
}

QJsonObject describeLoop(const QString& spec, const PlayedLoop& played, const CommandFrames& frames)
{
    LaneChoice lane = frames.laneFor(spec.toStdString());
    lane.hasScene = false;
    LaneStretch stretch{played.deltas, Lane(lane, {.frames = frames.frames()})};
    stretch.stepCost = frames.load().step;
    if (stretch.stepCost.count() > 0)
        stretch.framesUnder = [&](const std::string& other) { return playLoop(other, frames).deltas; };

    const auto ms = [](double seconds) { return std::round(seconds * 1e9) / 1e6 + 0.0; };
    const Smoothness& totals = played.totals;
    const auto error = totals.animationError();
    const LoopReview review = reviewLoop(stretch);
    const QJsonArray findings = findingsJson(review.findings);
    return {
        {"loop", spec},
        {"steps", qint64{totals.steps()}},
        {"behaves_as", review.behavesAs.empty() ? QJsonValue() : QString::fromStdString(review.behavesAs)},
        {"dropped_ms", totals.knowsDropped() ? QJsonValue(ms(totals.dropped())) : QJsonValue()},
        {"drift_ms", ms(totals.drift())},
        {"speed",
         std::isfinite(played.speed) ? QJsonValue(std::round(played.speed * 1e6) / 1e6) : QJsonValue()},
        {"animation_error_ms", error ? QJsonValue(ms(*error)) : QJsonValue()},
        {"irregular_frames", qint64{totals.irregularFrames()}},
        {"display_basis", QString::fromStdString(frames.frames().shownOn().basisId())},
        {"finding_count", findings.size()},
        {"findings", findings}};
}

/// What else a reader of the table must know of the display: one that it leaves out, or one that the frames
/// do not keep to. Empty if neither.
QString noteOnDisplay(const CommandFrames& frames, const Deltas& played)
{
    const Frames& source = frames.frames();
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
    QList<QStringList> rows{{"loop", "steps", "dropped_ms", "drift_ms", "speed", "animation_error_ms",
                             "irregular_frames", "findings"}};
    QStringList explanations;
    for (const QJsonValue loop : loops) {
        const auto figure = [&](const char* key, int decimals) {
            return loop[key].isNull() ? "-"
                                      : QString::fromStdString(formatFixed(loop[key].toDouble(), decimals));
        };
        if (loop["behaves_as"].isString())
            explanations
                << QString("\n%1 behaves as %2.").arg(loop["loop"].toString(), loop["behaves_as"].toString());
        QStringList ids;
        for (const QJsonValue finding : loop["findings"].toArray()) {
            ids << finding["id"].toString();
            explanations << QString("\n%1: %2\n  %3")
                                .arg(loop["loop"].toString(), finding["message"].toString(),
                                     finding["remedy"].toString());
        }
        ids.removeDuplicates();
        rows.append({loop["loop"].toString(), figure("steps", 0), figure("dropped_ms", 3),
                     figure("drift_ms", 3), figure("speed", 3), figure("animation_error_ms", 3),
                     figure("irregular_frames", 0), ids.join(", ")});
    }
    console::printTable(rows);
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
void writeComparisonReport(const Arguments& arguments, const CommandFrames& frames)
{
    const LaneDisplay display = frames.frames().shownOn();
    const auto framesUnder = [&](const std::string& loop) {
        Frames listed = frames.frames();
        listed.name = listed.label();
        listed.kind = Frames::Listed;
        listed.deltas = std::make_shared<const Deltas>(playLoop(loop, frames).deltas);
        listed.givenDisplayHz = display.hz;
        listed.isDisplayGuessed = display.basis == LaneDisplay::Assumed;
        if (frames.load() != Load()) {
            listed.measured.reset();
            listed.starts.reset();
        }
        return listed;
    };
    Scenario played{.lanes = {}, .frames = framesUnder(arguments.all("loop").first().toStdString())};
    for (const QString& spec : arguments.all("loop")) {
        const bool sharesFrames = played.lanes.empty() || frames.load().step.count() == 0;
        LaneChoice& lane = played.lanes.emplace_back(frames.laneFor(spec.toStdString()));
        lane.ownFrames = sharesFrames ? std::nullopt : std::optional(framesUnder(spec.toStdString()));
        lane.hasScene = false;
    }
    Scenario judged = played;
    judged.load = frames.load();
    writeReport(arguments, played, judged);
}

ExitStatus compareLoops(const Arguments& arguments)
{
    arguments.require("loop");
    for (const QString& spec : arguments.all("loop"))
        laneOfSpec(spec.toStdString()); // a bad spec is refused before a long capture is read

    const auto displayHz = arguments.rate("display");
    const FailConditions conditions(arguments, {"steps", "dropped_ms", "drift_ms", "speed",
                                                "animation_error_ms", "irregular_frames", "finding_count"});
    checkReportName(arguments, {arguments.text("trace")});
    if (arguments.has("export") && arguments.all("loop").size() > limits::lanes)
        throw InputError({"--export"}, "a report has at most six loops; give fewer --loop");
    CommandFrames frames(arguments);
    frames.scoreOn(displayHz);
    QJsonArray loops;
    PlayedLoop played;
    for (const QString& spec : arguments.all("loop")) {
        played = {}; // a long capture's frames are not held twice
        played = playLoop(spec.toStdString(), frames);
        loops.append(describeLoop(spec, played, frames));
    }
    if (arguments.has("json"))
        console::printJson(QJsonDocument(loops));
    else
        printComparison(loops, frames.frames().shownOn(), noteOnDisplay(frames, played.deltas));

    if (arguments.has("export"))
        writeComparisonReport(arguments, frames);
    ExitStatus status = Success;
    for (const QJsonValue loop : std::as_const(loops)) {
        Doubts doubts = doubtsAboutFrames(played.deltas.size(), frames.isSampled());
        if (loop["animation_error_ms"].isNull())
            doubts["irregular_frames"] = "no frame could be measured";
        if (loop["dropped_ms"].isNull())
            doubts["dropped_ms"] = "the log has neither dropped_ms nor accumulator_ms";
        status = std::max(status, conditions.check(loop.toObject(), doubts, loop["loop"].toString()));
    }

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
