#include "app/probe/recorder/log_merger.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::probe;
using namespace std::chrono_literals;

class LogMergerTest : public QObject {
    Q_OBJECT

    static Present presentAt(std::int64_t ms, std::uint64_t surface)
    {
        const ThreadSample sample{.clock = ms * 1'000'000};
        return {1, 1, surface, sample, sample};
    }

    static PresentedFrame frameOf(Nanoseconds end, Nanoseconds length)
    {
        return {end, length, ThreadSplit{.running = length}};
    }

private slots:
    void aSecondWindowIsLeftOutUntilTheFirstHasGone()
    {
        PresentedFrames frames;
        for (int ms = 0; ms <= 5000; ms += 10) {
            if (ms <= 1000)
                frames.add(presentAt(ms, 1));
            frames.add(presentAt(ms + 3, 2));
        }
        const std::vector<PresentedFrame> taken = frames.take();
        QCOMPARE(std::ranges::count(taken, 10ms, &PresentedFrame::length), 500);
        QCOMPARE(frames.leftOut(), 100);
    }

    void lostPresentsAreNoHitch()
    {
        PresentedFrames frames;
        for (const int ms : {0, 10, 900, 910}) {
            if (ms == 900)
                frames.skipGap();
            frames.add(presentAt(ms, 1));
        }
        QCOMPARE(frames.take().size(), 2U);
    }

    void timeOffTheProcessorIsBlockedOnlyAfterASleep()
    {
        PresentedFrames frames;
        frames.add(presentAt(0, 1));
        for (ThreadSample sample : {ThreadSample{100, 20, 30, 1}, ThreadSample{200, 40, 30, 1}})
            frames.add({1, 1, 1, sample, sample});
        const std::vector<PresentedFrame> taken = frames.take();
        QVERIFY(taken.at(0).split->blocked == 50ns && taken[0].split->preempted == 30ns);
        QVERIFY(taken.at(1).split->blocked == 0ns && taken[1].split->preempted == 80ns);
    }

    void theGamesOwnLinesAreTheFramesAndGetTheirSplits()
    {
        LogMerger merger;
        merger.add({frameOf(32ms, 16ms), frameOf(112ms, 80ms), frameOf(128ms, 16ms)},
                   {{17ms, "loopscope raw_dt_ms=15"},
                    {40ms, "saving"},
                    {113ms, "loopscope raw_dt_ms=16.1 steps=1"},
                    {129ms, "loopscope raw_dt_ms=80.2 steps=5"}});
        QCOMPARE(merger.frames(), 3);
        const QStringList lines = QString::fromStdString(merger.takeText()).split('\n');
        QCOMPARE(lines.at(1), "saving");
        QVERIFY(
            lines.at(2).startsWith("loopscope raw_dt_ms=16.1 thread_running_ms=16 thread_blocked_ms=0.1 "));
        QVERIFY(lines.at(3).startsWith("loopscope raw_dt_ms=80.2 thread_running_ms=80 ") &&
                lines[3].endsWith("steps=5"));
    }

    void linesThatWereHeldBackDoNotCountTwice()
    {
        LogMerger merger;
        for (int frame = 1; frame <= 300; ++frame)
            merger.add(
                {frameOf(frame * 10ms, 10ms)},
                std::vector(frame % 100 == 0 ? 100 : 0, PrintedLine{frame * 10ms, "loopscope raw_dt_ms=10"}));
        merger.finish();
        QCOMPARE(merger.frames(), 300);
        QVERIFY(merger.hadLateLines());
    }

    void presentsTakeOverWhenTheGameStopsLogging()
    {
        LogMerger merger;
        merger.add({}, {{0ms, "loopscope raw_dt_ms=10"}});
        for (int frame = 1; frame <= 400; ++frame)
            merger.add({frameOf(frame * 10ms, 10ms)}, {});
        QCOMPARE(merger.frames(), 401);
    }
};

LOOPSCOPE_TEST(LogMergerTest)
#include "tst_log_merger.moc"
