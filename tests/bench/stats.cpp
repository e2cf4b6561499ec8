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

} // namespace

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
