#include "core/qt/job.h"
#include "tests/support/test.h"

#include <atomic>
#include <thread>

using namespace loopscope;

/// Passes only if TSan reports it, which shows that the suppressions leave our own work in view.
class PlantedRaceTest : public QObject {
    Q_OBJECT

private slots:
    void aJobAndItsOwnerWriteTheSameNumber()
    {
        int shared = 0;
        std::atomic<int> turn = 0; // relaxed, so that it orders the writes in time but not for TSan
        const auto takeTurn = [&](int mine) {
            while (turn.load(std::memory_order_relaxed) < mine)
                std::this_thread::yield();
        };
        Job job;
        job.start(
            [&](Job::Control&) {
                ++shared;
                turn.store(1, std::memory_order_relaxed);
                takeTurn(2);
                return 0;
            },
            [](int) {});
        takeTurn(1);
        ++shared;
        turn.store(2, std::memory_order_relaxed);
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(shared, 2);
    }
};

LOOPSCOPE_TEST(PlantedRaceTest)
#include "tst_planted_race.moc"
