#include "core/pacing/deadlines.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <loopscope/loop.h>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class LoopTest : public QObject {
    Q_OBJECT

    struct ManualFrames : FrameSource {
        void start(Listener given) override
        {
            listener = std::move(given);
            ++starts;
        }
        void stop() override { ++stops; }

        Listener listener;
        int starts = 0;
        int stops = 0;
    };

    using Ids = std::vector<int>;

    static Ids fired(Scheduler& scheduler, Nanoseconds delta)
    {
        Ids ids;
        scheduler.advance(delta, [&](int id) { ids.push_back(id); });
        return ids;
    }

private slots:
    void theFirstFrameOnlySetsTheBaseline()
    {
        FakeTime time(1000s);
        double simulated = 0;
        Loop loop([&](double dt) { simulated += dt; }, {.spec = "fixed:rate=100", .time = &time});
        time.advance(1s);
        QCOMPARE(loop.advance(), 0);
        time.advance(35ms);
        QCOMPARE(loop.advance(), 3);
        QCOMPARE(simulated, 0.03);
        VERIFY_NEAR(loop.lastFrame().alpha, 0.5, 1e-9);

        time.advance(-1s);
        QCOMPARE(loop.advance(), 0);
        time.advance(10ms);
        QCOMPARE(loop.advance(), 1);
    }

    void scaledCountsFromWhenItWasMade()
    {
        FakeTime time;
        Loop loop({}, {.spec = "scaled", .time = &time});
        time.advance(11ms);
        QCOMPARE(loop.advance(), 6);
    }

    void stoppingKeepsTheBaselineAndResetForgetsIt()
    {
        ManualFrames frames;
        Ids steps;
        Loop loop({}, {.onFrame = [&](const FrameSteps& frame) { steps.push_back(frame.steps); }});
        loop.start(frames);
        loop.start(frames);
        frames.listener(0s);
        loop.stop();
        loop.stop();
        QCOMPARE(frames.starts, 1);
        QCOMPARE(frames.stops, 1);
        loop.start(frames);
        frames.listener(9s);
        loop.reset();
        frames.listener(20s);
        frames.listener(20s + 17ms);
        QCOMPARE(steps, (Ids{5, 1}));
    }

    void stoppingFromAStepIsSafe()
    {
        ManualFrames frames;
        int steps = 0;
        std::optional<Loop> loop;
        loop.emplace([&](double) {
            ++steps;
            loop->stop();
        });
        loop->start(frames);
        for (const auto time : {0ms, 35ms, 70ms})
            frames.listener(time);
        QCOMPARE(steps, 2);
        QVERIFY(!loop->isRunning());
    }

    void oneLoopDrivesSeveralSchedulersOnGameTime()
    {
        FakeTime time;
        Scheduler normal;
        Scheduler fast;
        fast.setTimeScale(2);
        normal.every(1, 100ms);
        fast.every(2, 100ms);
        Ids ids;
        Loop loop({}, {.spec = "variable", .time = &time});
        for (Scheduler* scheduler : {&normal, &fast})
            loop.drive(*scheduler, [&](int id) { ids.push_back(id); });
        loop.advance();
        time.advance(5s); // clamped to 100 ms
        loop.advance();
        QCOMPARE(ids, (Ids{1, 2, 2}));
    }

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

LOOPSCOPE_TEST(LoopTest)
#include "tst_loop.moc"
