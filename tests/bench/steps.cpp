#include "tests/bench/book_levels.h"
#include "tests/bench/processes.h"

#include <QTemporaryDir>

namespace loopscope::bench {

LOOPSCOPE_BENCH_ROW(steps)
{
    const BookLevels levels;
    const QTemporaryDir folder;
    const QString keys = folder.filePath("wander.keys");
    QByteArray script;
    for (int line = 0; line < 2000; ++line)
        script += QByteArray::number(line * 700) + QByteArrayList{" R\n", " RU\n", " L\n", " LU\n"}[line % 4];
    test::writeBytes(keys, script);

    const auto play = [&](int index, int frames) {
        const ProcessCosts costs =
            race({ourCommand({"run", "--loop", "per-frame", "--hz", "60", "--frames", QString::number(frames),
                              "--level", levels.path, "--index", QString::number(index), "--keys", keys,
                              "--last"})},
                 5)
                .front();
        require(test::tableRows(costs.output).value(0).value(0).toInt() == frames, "run stopped early");
        return costs.ms;
    };
    constexpr int frames = 2'000'000;
    Samples usual;
    for (int index = 1; index <= 5; ++index) {
        usual = play(index, frames);
        Samples perStep = usual;
        for (double& value : perStep.values)
            value *= 1e6 / frames;
        report({QString("A game step on %1 %2, through `run --last`").arg(levels.name).arg(index), "ns",
                perStep});
    }
    reportGrowth("`run --last` time", usual, play(5, 10 * frames));
}

} // namespace loopscope::bench
