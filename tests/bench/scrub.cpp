#include "core/run/run.h"
#include "core/time/units.h"
#include "editor/formats/level_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/book_levels.h"

#include <QRegularExpression>

#include <random>

namespace loopscope::bench {
namespace {

/// Empty where the system does not tell.
std::optional<double> residentMib()
{
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        return std::nullopt;
    return QRegularExpression(R"(VmRSS:\s*(\d+))").match(status.readAll()).captured(1).toDouble() / 1024;
}

void playOn(Run& run, std::int64_t lastFrame, std::mt19937& random)
{
    while (run.trace(0).size() < lastFrame) {
        if (random() % 20 == 0) {
            const auto bits = random();
            run.post(event::KeysChanged{{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0}});
        }
        run.advance(fromMs(16.467) + Nanoseconds(random() % 400'000));
    }
}

} // namespace

LOOPSCOPE_BENCH_ROW(scrub)
{
    const BookLevels levels;
    Opening opening;
    opening.levels = std::make_shared<const Playlist>(Playlist{LevelFile::open(levels.path).level(4)});
    opening.mode = PlayMode::Practice;
    const std::optional<double> residentBefore = residentMib();
    Run run({}, opening);
    std::mt19937 random(1);
    std::vector<Samples> memory;
    for (const int hours : {1, 10}) {
        playOn(run, hours * 3600 * 60, random);
        const QString what = QString("a %1-hour run of %2 5").arg(hours).arg(levels.name);
        const Samples seeks = timed(
            500, [&] { run.at(run.momentOf(0, static_cast<std::int64_t>(random()) % run.trace(0).size())); });
        report({"Scrub to any frame of " + what, "ms", seeks, {}, {Target::Below, 16}});
        report({"The slowest of those", "ms", {{seeks.quantile(1)}}, {}, {Target::Below, 16}});
        const double mib = residentBefore ? *residentMib() - *residentBefore
                                          : static_cast<double>(run.bytesUsed()) / (1 << 20);
        memory.push_back({{mib}});
        report({"Memory of " + what, "MiB", memory.back()});
        report({"The same, a frame",
                "bytes",
                {{mib * (1 << 20) / static_cast<double>(run.trace(0).size())}},
                {},
                {Target::Below, 100}});
    }
    reportGrowth("A run's memory", memory[0], memory[1]);
}

} // namespace loopscope::bench
