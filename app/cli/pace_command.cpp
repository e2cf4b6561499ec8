#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/session/pacer.h"
#include "core/frames/frames.h"
#include "core/limits.h"
#include "core/qt/platform.h"
#include "core/time/units.h"
#include "core/trace/statistics.h"

#include <loopscope/error.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

struct PacedFrames {
    std::vector<Nanoseconds> times;
    double cpuShare = 0;
};

PacedFrames paceFor(Pacer& pacer, Nanoseconds length)
{
    PacedFrames paced;
    QEventLoop events;
    QElapsedTimer wall;
    double cpuAtStart = 0;
    pacer.start([&](Nanoseconds now) {
        if (paced.times.empty()) {
            wall.start();
            cpuAtStart = platform::processorSeconds();
        }
        paced.times.push_back(now);
        if (now - paced.times.front() >= length || std::ssize(paced.times) > limits::frames) {
            pacer.stop();
            events.quit();
        }
    });
    events.exec();
    paced.cpuShare =
        (platform::processorSeconds() - cpuAtStart) / toSeconds(Nanoseconds(wall.nsecsElapsed()));
    return paced;
}

ExitStatus measurePacer(const Arguments& arguments)
{
    const PacerInfo& info =
        arguments.has("pacer") ? pacerNamed(arguments.text("pacer").toStdString()) : allPacers().front();
    arguments.require("hz");
    arguments.require("seconds");
    const double hz = *arguments.rate("hz");
    const double seconds = *arguments.number("seconds", 0.001, toSeconds(limits::delta));
    if (hz * seconds > limits::frames)
        throw InputError("that is more than 20 million frames, the limit; lower --seconds");

    const auto pacer = Pacer::make(info.id, hz, 1, realTime());
    QObject::connect(pacer.get(), &Pacer::fellBack, console::warn);
    // Half a frame short, so that a frame that is on time to the nanosecond does not decide the count.
    const auto [times, cpuShare] = paceFor(*pacer, fromSeconds(std::max(seconds - 0.5 / hz, 1e-9)));
    std::vector<Nanoseconds> errors;
    for (std::size_t index = 1; index < times.size(); ++index)
        errors.push_back(std::chrono::abs(times[index] - times[index - 1] - fromSeconds(1 / hz)));
    const FrameStatistics spread = frameStatistics(errors);

    const auto frames = static_cast<double>(errors.size());
    const auto skipped = static_cast<double>(pacer->skipped());
    const QList<std::pair<QString, double>> figures{
        {"frames", frames},
        {"skipped", skipped},
        {"hz", (frames + skipped) / toSeconds(times.back() - times.front())},
        {"error_p50_us", spread.p50Ms * 1000},
        {"error_p99_us", spread.p99Ms * 1000},
        {"cpu_percent", cpuShare * 100}};
    QJsonObject object;
    QList<QStringList> rows;
    for (const auto& [key, exact] : figures) {
        const double value = std::round(exact * 1e4) / 1e4;
        object[key] = value;
        rows.append({key, QString::number(value, 'g', 12)});
    }
    if (arguments.has("json"))
        console::printJson(QJsonDocument(object));
    else
        console::printTable(rows);
    return Success;
}

} // namespace

Command paceCommand()
{
    return {.name = "pace",
            .summary = "Run a real pacer with an empty frame, and measure how well it keeps time.",
            .usage = "[--pacer ID] --hz N --seconds S [--json]",
            .example = "loopscope pace --pacer qtimer --hz 60 --seconds 2",
            .options = {{"pacer", "deadline by default. See loopscope loops.", "ID"},
                        {"hz", "The rate to ask for.", "N"},
                        {"seconds", "How long to run.", "S"},
                        {"json", "Print JSON."}},
            .run = measurePacer,
            .toolkit = [](const Arguments& arguments) {
                return arguments.text("pacer") == "vsync" && platform::hasDisplay() ? Toolkit::Display
                                                                                    : Toolkit::Core;
            }};
}

} // namespace loopscope
