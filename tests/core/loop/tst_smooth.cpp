#include "core/run/run.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class SmoothTest : public QObject {
    Q_OBJECT

private slots:
    void staysWithinAStepAndNeverGoesBack()
    {
        std::mt19937_64 random(5);
        for (const char* spec : {"smooth", "smooth:rate=1000,max=3", "smooth:rate=2"}) {
            Lane lane({.loop = spec, .hasScene = false}, {});
            double shown = -HUGE_VAL;
            std::uint64_t usual = 1;
            for (int frame = 0; frame < 20'000; ++frame) {
                usual = frame % 300 == 0 ? 1 + random() % 80'000'000 : usual;
                const std::uint64_t kind = random() % 60;
                lane.advance(Nanoseconds(kind == 0   ? 0
                                         : kind == 1 ? random() % 5'000'000'000
                                                     : usual + random() % (usual / 5 + 1)));
                QVERIFY(std::abs(lane.totals().drift()) < lane.traits().step);
                QVERIFY(lane.lastFrame().shown >= shown - 1e-9);
                shown = lane.lastFrame().shown;
            }
        }
    }

    void removesNoiseSoonAfterTheRateChanges()
    {
        Deltas deltas = simulatedFrames("hz=120,noise=0.3", 1200);
        const Deltas slower = simulatedFrames("hz=40,noise=0.3", 1200);
        deltas.insert(deltas.end(), slower.begin(), slower.end());
        QVERIFY(*totalsOf("smooth", deltas, 120).animationError() <
                0.2 * *totalsOf("raw", deltas, 120).animationError());
    }
};

LOOPSCOPE_TEST(SmoothTest)
#include "tst_smooth.moc"
