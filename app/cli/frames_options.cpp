#include "app/cli/frames_options.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/frames/simulated_display.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "core/text/text.h"

#include <QElapsedTimer>

namespace loopscope {

QList<QCommandLineOption> captureFlags()
{
    return {{"process", "Read this process of a capture that has several.", "NAME"},
            {"stream", "Read this swap chain, spelled as in the file.", "PID:CHAIN"},
            {"column", "The column that holds the frame times: its name, or its number from 1.", "NAME"},
            {"unit", "The unit of the frame times: s, ms, us or ns. Bare numbers are ms.", "UNIT"}};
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
    return options;
}

Capture readCaptureAndWarn(const QString& path, const Arguments& arguments, bool isGated)
{
    const CaptureOptions options = captureOptionsFrom(arguments);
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
    // Nobody reads the warnings of a check that passed.
    if (capture.isUnitInDoubt && !options.unit && isGated)
        throw fileError(path,
                        capture.likelyUnit
                            ? QString("--fail-if needs a sure unit, and these numbers look like %1; give "
                                      "--unit %1, or --unit %2 if that is right")
                                  .arg(timeUnitSymbol(*capture.likelyUnit), timeUnitSymbol(capture.unit))
                            : QString("--fail-if needs a sure unit, and these numbers only rise, like "
                                      "timestamps; if each is one frame's length, give --unit"));
    QStringList warnings = capture.warnings;
    const auto isNamesake = [&](const CaptureStream& stream) {
        return stream.process == capture.streams[capture.chosen].process;
    };
    const bool choiceWasMade =
        !options.stream.isEmpty() ||
        (!options.process.isEmpty() && std::ranges::count_if(capture.streams, isNamesake) == 1);
    if (capture.streams.size() > 1 && !choiceWasMade)
        warnings.prepend(capture.otherStreamsWarning());
    for (const QString& warning : warnings)
        console::warn(QString::fromStdString(nameInMessages(path)) + ": " + warning);
    return capture;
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

CommandFrames::CommandFrames(const Arguments& arguments, bool isGated)

{
    if (!arguments.has("hz") && !arguments.has("trace"))
        throw InputError("say which frames to use: --hz N --frames COUNT, or --trace FILE");
    for (const Option& option : m_frames.display.options()) {
        const QString flag = QString::fromStdString(option.key);
        arguments.refuseTogether("trace", flag);
        if (arguments.has(flag))
            m_frames.display.set(option.key,
                                 option.parse(arguments.text(flag).toStdString(), {"--" + option.key}));
    }
    arguments.refuseTogether("trace", "frames");
    arguments.requireFor("hz", "frames");
    for (const QCommandLineOption& flag : captureFlags())
        arguments.requireFor(flag.names().first(), "trace");

    constexpr double dearestMs = 10'000;
    m_load = {fromMs(arguments.number("step-cost", 0, dearestMs).value_or(0)),
              fromMs(arguments.number("draw-cost", 0, dearestMs).value_or(0))};
    m_count = arguments.whole("frames", 0, limits::frames).value_or(limits::frames);
    if (arguments.has("trace")) {
        Capture capture = readCaptureAndWarn(arguments.text("trace"), arguments, isGated);
        m_isSampled = capture.isSampled;
        // Listed and not Captured, since here a load is meant to lengthen them.
        m_frames = {.kind = Frames::Listed,
                    .deltas =
                        std::make_shared<const Deltas>(std::move(capture.streams[capture.chosen].deltas)),
                    .name = "capture"};
    }
}

Scenario CommandFrames::scenarioFor(const std::string& loop) const
{
    return {.lanes = {{loop}}, .frames = m_frames, .load = m_load};
}

void CommandFrames::play(Run& run, const std::function<void()>& afterFrame) const
{
    const FrameFeed feed = m_frames.makeFeed();
    const FrameSteps& last = run.now().lanes().front().lastFrame().stepping;
    for (std::int64_t frame = 0; frame < m_count; ++frame) {
        const auto delta = feed(m_load.of(last.steps));
        if (!delta)
            return;
        run.advance(*delta);
        if (afterFrame)
            afterFrame();
    }
}

} // namespace loopscope
