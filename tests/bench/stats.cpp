#include "tests/bench/processes.h"

#include <QFile>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <random>

namespace loopscope::bench {
namespace {

void writeMangoHudLog(QFile& file, int rows)
{
    file.write("os,cpu,gpu,ram,kernel,driver\nLinux,CPU,GPU,16000000,6.1,Mesa\n"
               "fps,frametime,cpu_load,gpu_load,cpu_temp,gpu_temp,gpu_core_clock,gpu_mem_clock,gpu_vram_used,"
               "gpu_power,ram_used,elapsed\n");
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.6);
    qint64 elapsed = 0;
    for (int row = 0; row < rows; ++row) {
        const double ms = 8.3 + noise(random) + (random() % 5000 == 0 ? 40 : 0);
        elapsed += std::llround(ms * 1e6);
        file.write(QByteArray::number(1000 / ms) + ',' + QByteArray::number(ms) +
                   ",45.1718,98,76,71,2337,1124,4.3,109,13.2," + QByteArray::number(elapsed) + '\n');
    }
    require(file.flush(), "cannot write " + file.fileName());
}

/// In the layout of PresentMon 2.3.1 and later, with its numbers of decimals.
void writePresentMonCapture(QFile& file, int rows)
{
    file.write(
        "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,AllowsTearing,"
        "PresentMode,"
        "TimeInMs,MsBetweenSimulationStart,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,"
        "MsRenderPresentLatency,"
        "MsUntilDisplayed,CPUStartTimeInMs,MsBetweenAppStart,MsCPUBusy,MsCPUWait,MsGPULatency,MsGPUTime,"
        "MsGPUBusy,MsGPUWait,"
        "MsAnimationError,AnimationTime,MsFlipDelay,MsAllInputToPhotonLatency,MsClickToPhotonLatency\n");
    std::mt19937 random(1);
    std::normal_distribution<double> noise(0, 0.1);
    const auto around = [&](double ms) {
        return std::round((ms + noise(random) * std::min(ms, 1.0)) * 1e4) / 1e4;
    };
    double clock = 0;
    for (int row = 0; row < rows; ++row) {
        const double ms = around(4.17) + (random() % 5000 == 0 ? 40 : 0);
        const double wait = around(0.1);
        clock += ms;
        file.write(QString::asprintf("Game-Win64.exe,21840,0x25D75D9A8B0,DXGI,1,512,0,Hardware: Independent "
                                     "Flip,%.4f,NA,%.14f,%.14f,%.14f,%.14f,"
                                     "%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,NA,NA,NA\n",
                                     clock, ms, around(4.17), wait, around(8), around(12), clock - ms, ms,
                                     ms - wait, wait, around(7.7), around(4.1), around(0.23), around(3.9),
                                     noise(random), clock - ms)
                       .toLatin1());
    }
    require(file.flush(), "cannot write " + file.fileName());
}

} // namespace

LOOPSCOPE_BENCH_ROW(channels)
{
    const QTemporaryDir folder;
    QFile capture(folder.filePath("presentmon.csv"));
    require(capture.open(QIODevice::WriteOnly), "cannot write " + capture.fileName());
    writePresentMonCapture(capture, 1'000'000);
    const QString numbers = "COLUMNS('^(Ms|Sync|PresentFlags|Allows)|Time')::DOUBLE";
    const auto costs = race(
        {ourCommand({"stats", capture.fileName(), "--json"}),
         {"duckdb", "-json", "-c",
          QString(
              "SELECT avg(MsGPUBusy) AS gpu, quantile_cont(MsBetweenPresents, [0.1, 0.5, 0.95, 0.99]) AS p, "
              "avg(%1), max(%1) FROM read_csv('%2', nullstr = 'NA')")
              .arg(numbers, capture.fileName())}},
        7);
    const QJsonDocument ours = QJsonDocument::fromJson(costs[0].output);
    const QJsonValue theirs = QJsonDocument::fromJson(costs[1].output)[0];
    require(ours["frames"].toInt() == 1'000'000, "stats did not read every row");
    require(
        costs[1].output.isEmpty() ||
            (std::abs(ours["channels"]["MsGPUBusy"]["mean"].toDouble() - theirs["gpu"].toDouble()) < 1e-6 &&
             std::abs(ours["p99_ms"].toDouble() - theirs["p"][3].toDouble()) < 1e-6),
        "stats and DuckDB disagree");
    const QString work =
        QString("`stats` on a PresentMon capture of a million rows, %1 MB").arg(capture.size() / 1'000'000);
    report({work, "ms", costs[0].ms, {"DuckDB", costs[1].ms}, {Target::TimesBetter, 2}});
    if (!costs[0].peakMib.values.empty())
        report({"The same: peak memory",
                "MiB",
                costs[0].peakMib,
                {"DuckDB", costs[1].peakMib},
                {Target::TimesBetter, 2}});
}

LOOPSCOPE_BENCH_ROW(stats)
{
    const QTemporaryDir folder;
    std::vector<ProcessCosts> ours;
    for (const int rows : {1'000'000, 10'000'000}) {
        QFile log(folder.filePath("mangohud.csv"));
        require(log.open(QIODevice::WriteOnly), "cannot write " + log.fileName());
        writeMangoHudLog(log, rows);
        const auto costs =
            race({ourCommand({"stats", log.fileName(), "--json"}),
                  {"mawk", "-F,", "NR > 3 { sum += $2 } END { printf \"%f\", sum }", log.fileName()}},
                 ours.empty() ? 11 : 3);
        const QJsonDocument figures = QJsonDocument::fromJson(costs[0].output);
        require(figures["frames"].toInt() == rows, "stats did not read every row");
        require(costs[1].output.isEmpty() ||
                    std::abs(figures["duration_s"].toDouble() - costs[1].output.toDouble() / 1000) < 0.01,
                "stats and mawk disagree");
        report({QString("`stats` on a MangoHud log of %1 rows, %2 MB")
                    .arg(grouped(rows))
                    .arg(log.size() / 1'000'000),
                "ms",
                costs[0].ms,
                {"mawk, summing one column", costs[1].ms},
                {Target::TimesBetter, 2}});
        ours.push_back(costs[0]);
    }
    reportGrowth("`stats` time", ours[0].ms, ours[1].ms);
    if (!ours[0].peakMib.values.empty()) {
        report({"`stats` on 1,000,000 rows: peak memory", "MiB", ours[0].peakMib});
        reportGrowth("`stats` memory", ours[0].peakMib, ours[1].peakMib);
    }
}

} // namespace loopscope::bench
