#include "app/cli/frames_options.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "app/store/recording.h"
#include "app/store/script_lanes.h"
#include "core/frames/simulated_display.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "core/text/text.h"

#include <QElapsedTimer>

namespace loopscope {

namespace {

/// Empty unless the first lane ran on a capture's frames as they were.
std::optional<Measurements> captureInRecording(const RunLog& log)
{
    const std::shared_ptr<const Measurements>& measured = log.scenario.frames.measured;
    const Clock& clock = log.clocks.front();
    if (!measured || clock.size() > std::ssize(measured->deltas))
        return std::nullopt;
    Measurements played = measured->slice(0, clock.size());
    const Deltas deltas = deltasOf(clock, 0, clock.size());
    return deltas == played.deltas || deltas == played.startDeltas() ? std::optional(std::move(played))
                                                                     : std::nullopt;
}

} // namespace

QList<QCommandLineOption> captureFlags()
{
    return {{"process", "Read this process of a capture that has several.", "NAME"},
            {"stream", "Read this swap chain, spelled as in the file.", "PID:CHAIN"},
            {"column", "The column that holds the frame times: its name, or its number from 1.", "NAME"},
            {"unit", "The unit of the frame times: s, ms, us or ns. Bare numbers are ms.", "UNIT"},
            {"timestamps", "The numbers are times, not lengths: N of them give N - 1 frames."},
            {"skip", "Leave out the frames that start before this many seconds.", "S"},
            {"until", "Leave out the frames that end after this many seconds.", "S"},
            {"deltas", "Which clock of a PresentMon-family capture to read: presents or starts.", "CLOCK"},
            {"budget", "The frame time that counts as on time; the 10th percentile by default.", "MS"}};
}

CaptureOptions captureOptionsFrom(const Arguments& arguments)
{
    CaptureOptions options{arguments.text("process"), arguments.text("stream"), arguments.text("column"), {}};
    if (arguments.has("stream") && !options.stream.contains(':'))
        throw InputError({"--stream"}, inQuotes(options.stream.toStdString()) +
                                           " is not PID:CHAIN; for example 24892:0x2A70D2CAC00");
    if (arguments.has("unit")) {
        const std::string unit = arguments.text("unit").toStdString();
        options.unit = timeUnitNamed(unit);
        if (!options.unit)
            throw InputError({"--unit"}, inQuotes(unit) + " is not a unit; give s, ms, us or ns");
    }
    options.timestamps = arguments.has("timestamps");
    for (const auto& [flag, time] : {std::pair("skip", &options.skip), {"until", &options.until}}) {
        if (const auto seconds = arguments.number(flag, 0, toSeconds(limits::runLength)))
            *time = fromSeconds(*seconds);
    }
    if (options.skip && options.until && *options.skip >= *options.until)
        throw InputError({"--until"},
                         "it must be later than --skip; both count from the start of the capture");
    if (arguments.has("deltas")) {
        const QString clock = arguments.text("deltas");
        if (clock != "presents" && clock != "starts")
            throw InputError({"--deltas"},
                             inQuotes(clock.toStdString()) + " is not a clock; give presents or starts");
        options.readsStarts = clock == "starts";
    }
    if (const auto ms = arguments.number("budget", 0.001, toMs(limits::delta)))
        options.budget = fromMs(*ms);
    return options;
}

LoadedFile readCaptureAndWarn(const QString& path, const Arguments& arguments)
{
    CaptureOptions options = captureOptionsFrom(arguments);
    options.keepsAllChannels = arguments.all("export").join('\n').endsWith(".loopscope", Qt::CaseInsensitive);
    QElapsedTimer sinceShown;
    sinceShown.start();
    Capture capture = readCapture(path, options, [&](qint64 done, qint64 size) {
        if (sinceShown.hasExpired(250)) {
            console::progress(size > 0 ? QString("Reading: %1%").arg(100 * done / size)
                                       : QString("Reading: %1 MiB").arg(done >> 20));
            sinceShown.restart();
        }
        return true;
    });
    console::progress({});
    if (auto whole = capture.format == "recording" && ByteSource::isPlainFile(path)
                         ? captureInRecording(readRecording(path))
                         : std::nullopt)
        capture = recordedCapture(std::move(*whole), nameInMessages(path), options);
    // Nobody reads the warnings of a check that passed.
    if (capture.isUnitInDoubt && !options.unit && arguments.isGated())
        throw fileError(
            path, capture.likelyUnit
                      ? QString("--fail-if needs a sure unit, and these numbers look like %1; give "
                                "--unit %1, or --unit %2 if that is right")
                            .arg(timeUnitSymbol(*capture.likelyUnit), timeUnitSymbol(capture.unit))
                      : QString("--fail-if needs a sure unit, and these numbers only rise, like "
                                "timestamps; give --timestamps, or --unit if each is one frame's length"));
    if (capture.isColumnGuessed && arguments.isGated())
        throw fileError(path,
                        QString("--fail-if needs a sure column, and '%1' is a guess; name it with --column")
                            .arg(capture.column));
    std::vector<std::string>& warnings = capture.streams[capture.chosen].warnings;
    const auto isNamesake = [&](const CaptureStream& stream) {
        return stream.process == capture.streams[capture.chosen].process;
    };
    const bool choiceWasMade =
        !options.stream.isEmpty() ||
        (!options.process.isEmpty() && std::ranges::count_if(capture.streams, isNamesake) == 1);
    if (capture.streams.size() > 1 && !choiceWasMade)
        warnings.insert(warnings.begin(), capture.otherStreamsWarning().toStdString());
    for (const QString& warning : capture.warnings())
        console::warn(QString::fromStdString(nameInMessages(path)) + ": " + warning);

    // To the digit that a command can be given, so that one which is suggested gives the same figures.
    std::vector<double> displays(capture.streams.size());
    if (!capture.stream().times.isSound())
        displays[capture.chosen] =
            *parseNumber(formatRounded(guessDisplayOf(capture.stream()), displayDecimals));
    return {path, options, std::make_shared<const Capture>(std::move(capture)), displays};
}

QList<QCommandLineOption> framesFlags()
{
    QList<QCommandLineOption> flags;
    for (const Option& option : SimulatedDisplay::options()) {
        const QString value = option.unit == "ms" ? "MS" : option.unit == "%" ? "PERCENT" : "N";
        flags.emplaceBack(QString::fromStdString(option.key),
                          QString::fromStdString(option.help.text() + "."), value);
    }
    flags.insert(1, {"frames", "How many frames the simulated display gives.", "COUNT"});
    flags.append({"trace", "Take the frames from a list of deltas in ms, or from a capture.", "FILE"});
    flags.append(captureFlags());
    flags.append({"step-cost", "What each step costs. Work that outlasts a frame lengthens it.", "MS"});
    flags.append({"draw-cost", "What each frame's drawing costs.", "MS"});
    return flags;
}

TestFrames capturedFrames(const QString& path, const Arguments& arguments)
{
    const LoadedFile file = readCaptureAndWarn(path, arguments);
    TestFrames test{file.framesOf(file.capture->chosen)};
    test.frames.kind = Frames::Listed; // here a load is meant to lengthen them
    test.frames.givenDisplayHz.reset();
    return test;
}

TestFrames framesFrom(const Arguments& arguments)
{
    TestFrames test;
    if (!arguments.has("hz") && !arguments.has("trace"))
        throw InputError("say which frames to use: --hz N --frames COUNT, or --trace FILE");
    for (const Option& option : test.frames.display.options()) {
        const QString flag = QString::fromStdString(option.key);
        arguments.refuseTogether("trace", flag);
        if (arguments.has(flag))
            test.frames.display.set(option.key,
                                    option.parse(arguments.text(flag).toStdString(), {"--" + option.key}));
    }
    arguments.refuseTogether("trace", "frames");
    arguments.requireFor("hz", "frames");
    for (const QCommandLineOption& flag : captureFlags())
        arguments.requireFor(flag.names().first(), "trace");

    constexpr double dearestMs = 10'000;
    test.load = {fromMs(arguments.number("step-cost", 0, dearestMs).value_or(0)),
                 fromMs(arguments.number("draw-cost", 0, dearestMs).value_or(0))};
    test.count = arguments.whole("frames", 0, limits::frames).value_or(limits::frames);
    if (arguments.has("trace")) {
        test.frames = capturedFrames(arguments.text("trace"), arguments).frames;
        if (test.load != Load())
            test.frames.displayTimes.reset(); // they are of the frames as they were
    }
    return test;
}

std::vector<LaneChoice> loopsFrom(const Arguments& arguments)
{
    std::vector<LaneChoice> lanes;
    std::ranges::transform(arguments.all("loop"), std::back_inserter(lanes), laneOfAnySpec);
    return lanes;
}

QStringList scriptFilesIn(const Arguments& arguments)
{
    QStringList paths;
    std::ranges::transform(arguments.all("loop"), std::back_inserter(paths), scriptPathIn);
    return paths;
}

void warnIfIdle(const LaneChoice& lane, const Smoothness& totals, std::int64_t frames)
{
    constexpr int enoughToTell = 30;
    if (lane.script() != nullptr && totals.steps() == 0 && frames >= enoughToTell)
        console::warn(QString::fromStdString(lane.script()->file) + ": " + idleScriptAdvice());
    else if (lane.script() != nullptr && !totals.latency().mean() && frames >= 10 * enoughToTell)
        console::warn(QString::fromStdString(lane.script()->file) +
                      ": no step was ever drawn; call draw() or draw(alpha) for each picture");
}

} // namespace loopscope
