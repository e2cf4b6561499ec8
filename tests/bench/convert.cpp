#include "core/limits.h"
#include "tests/bench/processes.h"
#include "tests/support/paths.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <random>

namespace loopscope::bench {
namespace {

QByteArray randomPlan(int side)
{
    std::mt19937 random(1);
    QByteArray plan;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto roll = random() % 100;
            plan += x == 0 && y == 0 ? '@' : roll < 30 ? '#' : roll < 35 ? '+' : '.';
        }
        plan += '\n';
    }
    return plan;
}

} // namespace

LOOPSCOPE_BENCH_ROW(convert)
{
    const QTemporaryDir folder;
    const QString plan = folder.filePath("plan.txt");
    const QString map = folder.filePath("map.tmx");
    const QString copy = folder.filePath("ours.tmx");
    // Ten times the usual map is past the limit for a level, so growth is measured up to the largest one.
    constexpr int tenthOfLargest = 1295;
    std::vector<ProcessCosts> ours;
    for (const int side : {2048, tenthOfLargest, limits::levelSide}) {
        const QByteArray cells = randomPlan(side);
        test::writeBytes(plan, cells);
        outputOf(ourCommand({"convert", plan, map}));
        require(test::readBytes(map).contains("encoding=\"csv\""), "the map is not CSV");
        QList<QStringList> commands{ourCommand({"convert", map, copy})};
        if (side != tenthOfLargest)
            commands.append({"tiled", "--export-map", "tmx", map, folder.filePath("tiled.tmx")});
        const auto costs =
            race(commands, side == limits::levelSide ? 1 : 9); // Tiled can take most of a minute
        require(outputOf(ourCommand({"levels", copy, "--index", "1", "--print"})) == cells,
                "convert changed the map");
        ours.push_back(costs[0]);
        if (side == tenthOfLargest)
            continue;
        const QString work = QString("`convert` a %1 × %1 CSV TMX to TMX").arg(side);
        report({work, "ms", costs[0].ms, {"Tiled", costs[1].ms}, {Target::TimesBetter, 3}});
        if (costs[0].peakMib.values.empty())
            reportSkipped(work + ": peak memory", "GNU time is not installed");
        else
            report({work + ": peak memory",
                    "MiB",
                    costs[0].peakMib,
                    {"Tiled", costs[1].peakMib},
                    {Target::TimesBetter, 2}});
    }
    reportGrowth("`convert` time", ours[1].ms, ours[2].ms);
    if (!ours[1].peakMib.values.empty())
        reportGrowth("`convert` memory", ours[1].peakMib, ours[2].peakMib);
}

} // namespace loopscope::bench
