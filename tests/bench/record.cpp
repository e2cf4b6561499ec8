#include "tests/bench/processes.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace loopscope::bench {
namespace {

/// By glxgears' own count over its first five seconds.
double gearsFps(const QStringList& wrapper, const QProcessEnvironment& environment)
{
    const QStringList command = wrapper + QStringList{"timeout", "5.8", "glxgears"};
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(command.first(), command.mid(1));
    process.waitForFinished();
    static const QRegularExpression rate(R"(= *([\d.]+) FPS)");
    const double fps = rate.match(QString::fromUtf8(process.readAll())).captured(1).toDouble();
    require(fps > 0, "glxgears gave no frame rate under " + command.first());
    return fps;
}

} // namespace

LOOPSCOPE_BENCH_ROW(record)
{
    const QString work = "Recording unthrottled glxgears: frame rate lost";
    if (QStandardPaths::findExecutable("glxgears").isEmpty() || qEnvironmentVariableIsEmpty("DISPLAY")) {
        reportSkipped(work, "it needs glxgears and a display, such as xvfb-run's");
        return;
    }
    const QTemporaryDir folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("vblank_mode", "0");
    environment.insert("MANGOHUD_CONFIG",
                       "no_display,autostart_log=1,log_duration=4,log_interval=0,output_folder=" +
                           folder.path());
    const bool hasPeer = !QStandardPaths::findExecutable("mangohud").isEmpty();
    Result result{work, "%", {}, {"MangoHud's log"}, {Target::Below, 2}};
    // A shared machine drifts, so each run is set against the plain ones just before and after it.
    double before = gearsFps({}, environment);
    const auto lossUnder = [&](const QStringList& wrapper) {
        const double fps = gearsFps(wrapper, environment);
        const double plain = std::exchange(before, gearsFps({}, environment));
        return 100 * (1 - 2 * fps / (plain + before));
    };
    for (int round = 0; round < repeats(15); ++round) {
        result.ours.values.push_back(
            lossUnder(ourCommand({"record", "--output", folder.filePath("gears.log"), "--"})));
        if (hasPeer && round % 3 == 0)
            result.peer.samples.values.push_back(lossUnder({"mangohud"}));
    }
    require(!hasPeer || !QDir(folder.path()).entryList({"*.csv"}).isEmpty(), "MangoHud wrote no log");
    report(result);
}

} // namespace loopscope::bench
