#include "core/frames/deadlines.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <loopscope/scheduler.h>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class TimingTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<int>;

    static Ids fired(Scheduler& scheduler, Nanoseconds delta)
    {
        Ids ids;
        scheduler.advance(delta, [&](int id) { ids.push_back(id); });
        return ids;
    }

private slots:
    void timersFireInOrderAndPause()
    {
        Scheduler scheduler;
        scheduler.every(1, 20ms);
        scheduler.after(2, 30ms);
        scheduler.afterFrames(3, 2);
        scheduler.everyFrames(4, 2);
        QCOMPARE(fired(scheduler, 45ms), (Ids{1, 2, 1}));
        Scheduler snapshot = scheduler;
        scheduler.setPaused(true);
        QCOMPARE(fired(scheduler, 1s), Ids{});
        scheduler.setPaused(false);
        QCOMPARE(fired(scheduler, 15ms), (Ids{1, 3, 4}));
        QCOMPARE(fired(snapshot, 15ms), (Ids{1, 3, 4}));
        QVERIFY(scheduler.isPending(4) && !scheduler.isPending(3));
    }

    void aHandlerMayAddAndCancel()
    {
        Scheduler scheduler;
        scheduler.after(1, 1ms);
        scheduler.after(2, 2ms);
        Ids ids;
        scheduler.advance(5ms, [&](int id) {
            ids.push_back(id);
            scheduler.cancel(2);
            scheduler.after(1, 0ms);
        });
        QCOMPARE(ids, Ids{1});
        QCOMPARE(fired(scheduler, 0ms), Ids{1});
    }

    void aTimeTooFarOffNeverComes()
    {
        Scheduler scheduler;
        fired(scheduler, 1s);
        scheduler.after(1, Nanoseconds::max());
        scheduler.every(2, Nanoseconds::max());
        scheduler.afterFrames(3, std::numeric_limits<std::int64_t>::max());
        scheduler.after(4, 1h);
        QCOMPARE(fired(scheduler, 1s), Ids{});
        scheduler.setTimeScale(std::numeric_limits<double>::infinity());
        QCOMPARE(fired(scheduler, 1s), Ids{4});
        QCOMPARE(fired(scheduler, Nanoseconds::max()), Ids{});
    }

    void missedDeadlinesAreSkippedNotBurst()
    {
        Deadlines deadlines(5s, 100);
        QCOMPARE(deadlines.meet(5s), 0);
        QCOMPARE(deadlines.meet(5s + 13ms), 0);
        QCOMPARE(deadlines.due(), 5s + 20ms);
        QCOMPARE(deadlines.meet(5s + 59ms), 4);
        QCOMPARE(deadlines.due(), 5s + 70ms);
    }

    void aSimulatedDisplayHasTheFaultsAskedFor()
    {
        QCOMPARE(simulatedFrames("hz=60", 3), (Deltas{16'666'667ns, 16'666'666ns, 16'666'667ns}));
        QCOMPARE(simulatedFrames("hz=60,clock=1", 3), (Deltas{16ms, 17ms, 17ms}));
        QCOMPARE(simulatedFrames("hz=100,hitch=25,hitch-every=40", 7),
                 (Deltas{10ms, 10ms, 10ms, 10ms, 30ms, 10ms, 30ms}));
        const auto [shortest, longest] = std::ranges::minmax(simulatedFrames("hz=100,vrr=50", 1000));
        VERIFY_NEAR(toMs(shortest), 10.1, 0.1);
        VERIFY_NEAR(toMs(longest), 19.9, 0.1);
        QCOMPARE(simulatedFrames("noise=1", 50), simulatedFrames("noise=1", 50));
        QVERIFY(simulatedFrames("noise=1", 50) != simulatedFrames("noise=1,display-seed=2", 50));
    }
};

LOOPSCOPE_TEST(TimingTest)
#include "tst_timing.moc"
