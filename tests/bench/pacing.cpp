#include "tests/bench/processes.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <map>

namespace loopscope::bench {

LOOPSCOPE_BENCH_ROW(pacing)
{
    for (const int hz : {60, 144, 1440}) {
        std::map<QString, std::map<QString, Samples>> byPacer;
        for (int round = 0; round < repeats(3); ++round) {
            for (const QString pacer : {"deadline", "qtimer", "poll"}) {
                const QString seconds = QString::number(repeats(pacer == "deadline" ? 5 : 2));
                const QJsonObject figures =
                    QJsonDocument::fromJson(
                        outputOf(ourCommand({"pace", "--pacer", pacer, "--hz", QString::number(hz),
                                             "--seconds", seconds, "--json"})))
                        .object();
                for (const QString key : {"skipped", "error_p50_us", "cpu_percent"})
                    byPacer[pacer][key].values.push_back(figures[key].toDouble());
                byPacer[pacer]["off"].values.push_back(std::abs(figures["hz"].toDouble() / hz - 1) * 100);
            }
        }
        const QString work = QString("Pacing at %1 Hz: ").arg(hz);
        const Target twentieth = hz <= 144 ? Target{Target::TimesBetter, 20} : Target{};
        auto& ours = byPacer["deadline"];
        auto& timer = byPacer["qtimer"];
        report({work + "rate error", "%", ours["off"], {"QTimer", timer["off"]}, {Target::AtMost, 0.02}});
        report({work + QString("deadlines missed in %1 s").arg(repeats(5)), {}, ours["skipped"]});
        report({work + "median interval error",
                "µs",
                ours["error_p50_us"],
                {"QTimer", timer["error_p50_us"]},
                twentieth});
        report(
            {work + "CPU", "%", ours["cpu_percent"], {"polling", byPacer["poll"]["cpu_percent"]}, twentieth});
    }
}

} // namespace loopscope::bench
