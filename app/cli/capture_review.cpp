#include "app/cli/capture_review.h"

#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "app/cli/frames_options.h"
#include "app/graphs/run_graphs.h"
#include "app/store/exports.h"
#include "app/store/review_figures.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"

#include <cmath>

namespace loopscope {
namespace {

QJsonArray textsJson(const std::vector<std::string>& texts)
{
    QJsonArray array;
    std::ranges::transform(texts, std::back_inserter(array), QString::fromStdString);
    return array;
}

} // namespace

ReviewedCapture::ReviewedCapture(const QString& path, const Arguments& arguments,
                                 std::optional<double> budgetMs)
    : file(readCaptureAndWarn(path, arguments)), frames(file.framesOf(file.capture->chosen))
{
    if (!budgetMs && frames.budget)
        budgetMs = toMs(*frames.budget);
    review = reviewFrames(wholeLane(frames.starts ? *frames.starts : *frames.deltas, "fixed", frames),
                          frames.measured.get(), budgetMs);
}

QJsonObject ReviewedCapture::json() const
{
    const CaptureStream& stream = file.capture->stream();
    QJsonObject object{{"format", file.capture->format},
                       {"verdict", QString::fromStdString(review.verdict())},
                       {"findings", findingsJson(review.findings)},
                       {"uneven", review.isUneven},
                       {"not_checked", textsJson(review.notChecked)},
                       {"not_measured", textsJson(review.notMeasured)},
                       {"warnings", textsJson(review.warnings)}};
    QJsonObject displayed;
    for (const ReviewFigure& figure : figuresOf(review))
        (figure.key.contains('.') ? displayed : object)[figure.key.section('.', -1)] =
            std::isfinite(figure.value) ? QJsonValue(figure.value) : QJsonValue();
    object["displayed"] = review.displayed ? QJsonValue(displayed) : QJsonValue();
    QJsonObject channels;
    for (const Channel& channel : stream.channels)
        channels[QString::fromStdString(channel.name)] =
            QJsonObject{{"mean", channel.mean()}, {"max", channel.max}};
    object["channels"] = channels;
    QJsonArray marks;
    for (const auto& [frame, text] : stream.marks)
        marks << QJsonObject{{"frame", qint64{frame + 1}}, {"text", QString::fromStdString(text)}};
    object["marks"] = marks;
    object["behaves_as"] = review.behavesAs.empty() ? QJsonValue() : QString::fromStdString(review.behavesAs);
    if (!stream.pid.isEmpty()) {
        object["process"] = stream.process;
        object["stream"] = stream.id();
    }
    return object;
}

Doubts ReviewedCapture::doubts() const
{
    Doubts doubts = doubtsAboutFrames(frames.deltas->size(), review.isSampled);
    for (const char* key : {"hitches", "finding_count"}) {
        if (review.isUneven && !doubts.contains(key))
            doubts[key] = "the frames are uneven throughout, so no hitch stands out; test late_ms_per_s";
    }
    for (const ReviewFigure& figure : figuresOf(review)) {
        if (!review.displayed && figure.key.startsWith("displayed."))
            doubts[figure.key] = "the capture has no sound display times";
    }
    return doubts;
}

void ReviewedCapture::printVerdict(const Arguments& arguments) const
{
    for (const std::string& line : {review.verdict(), review.headline(), review.gaps()})
        console::write(line.empty() ? line : line + '\n');
    printFindings(review, compareCommandFor(file.path, arguments, frames.displayHz()));
}

QStringList reviewKeys()
{
    QStringList keys{"channels.NAME.mean", "channels.NAME.max", "uneven"};
    for (const ReviewFigure& figure : figuresOf({}))
        keys << figure.key;
    return keys;
}

QCommandLineOption reportFlag()
{
    return {"export", "Also write a report, as one web page.", "FILE.html"};
}

Toolkit toolkitForReport(const Arguments& arguments)
{
    return arguments.has("export") ? Toolkit::Offscreen : Toolkit::Core;
}

void checkReportName(const Arguments& arguments, const QStringList& inputs)
{
    const QString path = arguments.text("export");
    refuseToOverwrite(path, inputs);
    if (arguments.has("export") && !path.endsWith(".html", Qt::CaseInsensitive))
        throw fileError(path, "a report's name must end in .html");
}

void writeReport(const Arguments& arguments, const Scenario& played, const Scenario& judged)
{
    if (!arguments.has("export"))
        return;
    Run run(played);
    run.setByteLimit(std::numeric_limits<std::int64_t>::max()); // a report must be whole; frames are limited
    for (const Nanoseconds delta : *played.frames.deltas)
        run.advance(delta);
    while (const auto wait = run.untilOwnFrame())
        run.wait(*wait);
    exportRun(
        {run, judged, [&](QSize size, const QPalette& palette) { return pictureOfRun(run, size, palette); }},
        arguments.text("export"));
}

} // namespace loopscope
