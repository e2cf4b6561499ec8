#include "app/cli/capture_options.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "core/qt/file_io.h"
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

} // namespace loopscope
