#include "core/time/units.h"
#include "core/trace/statistics.h"
#include "tests/support/test.h"

#include <numeric>
#include <random>

using namespace loopscope;
using namespace std::chrono_literals;

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void fpsComesFromTotalTime()
    {
        const FrameStatistics result = frameStatistics(std::vector<Nanoseconds>{1ms, 4ms});
        QCOMPARE(result.fps, 400.0);
        QCOMPARE(result.p50Ms, 2.5);
        QCOMPARE(result.low1Fps, 250.0);
        QCOMPARE(frameStatistics({}).frames, 0);
    }

    void agreesWithAFullSort()
    {
        std::mt19937_64 random(1);
        for (const int count : {1, 2, 3, 99, 100, 101, 102, 199, 200, 201, 1000, 1001, 5432}) {
            std::vector<Nanoseconds> deltas(count);
            for (Nanoseconds& delta : deltas)
                delta = Nanoseconds(1 + random() % 50'000'000);
            const FrameStatistics result = frameStatistics(deltas);
            const std::vector<PercentilePoint> curve = percentileCurve(deltas);
            std::ranges::sort(deltas);
            const auto percentile = [&](double fraction) {
                const double rank = (count - 1) * fraction;
                return std::lerp(toMs(deltas[std::floor(rank)]), toMs(deltas[std::ceil(rank)]),
                                 rank - std::floor(rank));
            };
            const auto low = [&](int slowest) {
                return slowest / toSeconds(std::reduce(deltas.end() - slowest, deltas.end()));
            };
            VERIFY_NEAR(result.p50Ms, percentile(0.5), 1e-9);
            VERIFY_NEAR(result.p95Ms, percentile(0.95), 1e-9);
            VERIFY_NEAR(result.p99Ms, percentile(0.99), 1e-9);
            VERIFY_NEAR(result.low1Fps, low(count / 100 + 1), 1e-9);
            VERIFY_NEAR(result.low01Fps, low(count / 1000 + 1), 1e-9);
            VERIFY_NEAR(curve[95].ms, result.p95Ms, 1e-9);
            QCOMPARE(curve.front().ms, result.minMs);
            QCOMPARE(curve.back().ms, result.maxMs);
        }
    }

    void aStallDoesNotSqueezeTheHistogram()
    {
        std::vector<Nanoseconds> deltas(200, 16500us);
        deltas.insert(deltas.end(), {10ms, 33ms, 5s});
        const Histogram histogram = frameHistogram(deltas, 60);
        QCOMPARE(histogram.firstMs, 10.0);
        QCOMPARE(histogram.binMs, 1.0);
        QCOMPARE(histogram.counts[6], 200);
        QCOMPARE(histogram.beyond, 1);
        QCOMPARE(std::reduce(histogram.counts.begin(), histogram.counts.end()), 202);
        QCOMPARE(frameHistogram(std::vector<Nanoseconds>(3)).counts, std::vector<std::int64_t>{3});
    }
};

LOOPSCOPE_TEST(StatisticsTest)
#include "tst_statistics.moc"
