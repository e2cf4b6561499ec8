#include "app/live/pacer.h"
#include "app/live/session.h"
#include "app/live/vsync_pacer.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <QSignalSpy>

#include <numeric>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

/// Real timers run here, but only lower bounds are put on time, so a busy machine cannot fail a test.
class SessionTest : public QObject {
    Q_OBJECT

    static Scenario liveAt(double hz, const QString& pacer = "deadline")
    {
        Scenario scenario{.frames = {.pacer = pacer}};
        scenario.frames.display.set("hz", hz);
        return scenario;
    }

    static float longestMs(const Session& session)
    {
        return session.run().trace(0)[Metric::RawDt].extremes(0, limits::frames).max;
    }

private slots:
    void everyPacerDrivesALoopAndStopsFromInsideIt_data()
    {
        QTest::addColumn<QString>("id");
        for (const PacerInfo& pacer : allPacers())
            QTest::newRow(qPrintable(pacer.id)) << pacer.id;
    }

    void everyPacerDrivesALoopAndStopsFromInsideIt()
    {
        QFETCH(QString, id);
        const auto pacer = pacerNamed(id).make(200, 1);
        Deltas deltas;
        std::optional<Loop> loop;
        loop.emplace(nullptr, LoopOptions{.onFrame = [&](const FrameSteps& frame) {
                         deltas.push_back(frame.raw);
                         if (deltas.size() == 10)
                             loop->stop();
                     }});
        loop->start(*pacer);
        QTRY_VERIFY(!loop->isRunning());
        QTest::qWait(20);
        QCOMPARE(deltas.size(), 10U);
        QVERIFY(std::accumulate(deltas.begin(), deltas.end(), 0ns) >= 40ms);
    }

    void vsyncSaysWhenItFallsBack()
    {
        Session session;
        const QSignalSpy notices(&session.transport(), &Transport::notice);
        session.start(liveAt(200, "vsync"));
        QTRY_VERIFY(session.run().lastFrame() > 2);
        VERIFY_CONTAINS(notices.first().first().toString(), "timeout");

        const auto swapsEvery = [](Nanoseconds interval) {
            Deltas times(18);
            for (std::size_t index = 3; index < times.size(); ++index)
                times[index] = times[index - 1] + interval;
            return times;
        };
        QVERIFY(VsyncPacer::areThrottled(swapsEvery(2778us)));
        QVERIFY(!VsyncPacer::areThrottled(swapsEvery(300us)));
    }

    void aHiddenWindowCarriesTheWholeGapAndAPauseNone()
    {
        Session session;
        session.start(liveAt(200));
        QTRY_VERIFY(session.run().lastFrame() > 2);
        session.transport().setHidden(true);
        std::int64_t frames = session.run().lastFrame();
        QTest::qWait(120);
        QCOMPARE(session.run().lastFrame(), frames);
        session.transport().setHidden(false);
        QTRY_VERIFY(longestMs(session) >= 120);

        session.transport().pause();
        frames = session.run().lastFrame();
        const Nanoseconds paused = session.run().now().time();
        QTest::qWait(60);
        QElapsedTimer sinceResume;
        sinceResume.start();
        session.transport().play();
        QTRY_VERIFY(session.run().lastFrame() > frames);
        QVERIFY(session.run().now().time() - paused <= Nanoseconds(sinceResume.nsecsElapsed()));
    }

    void theGapOfAHiddenSimulatedDisplayIsInTheFirstFrameBack()
    {
        Session session;
        session.start({.lanes = {{"phaser:smoothing=off"}}, .frames = {.kind = FramesChoice::Simulated}});
        QTRY_VERIFY(session.run().lastFrame() > 2);
        session.transport().setSpeed(1e9); // so that no time at all makes a long gap
        session.transport().setHidden(true);
        session.transport().setHidden(false);
        session.transport().stepForward();
        const FrameSteps& back = session.run().now().lead().lastFrame().stepping;
        QVERIFY(back.raw > 1s);
        QCOMPARE(back.steps, 1);
    }

    void aHitchAndALoadAreReallySpent()
    {
        Session session;
        Scenario scenario = liveAt(1000);
        scenario.load.draw = 8ms;
        session.start(scenario);
        QTRY_VERIFY(session.run().lastFrame() > 5);
        QVERIFY(session.run().trace(0)[Metric::RawDt].extremes(1, 5).min >= 8);
        session.transport().hitch(150ms);
        QTRY_VERIFY(longestMs(session) >= 149);
    }

    void slowMotionSlowsTheClockWithThePacer()
    {
        Session session;
        session.transport().setSpeed(0.1);
        QElapsedTimer real;
        real.start();
        session.start(liveAt(500));
        QTRY_VERIFY(session.run().lastFrame() >= 5);
        QVERIFY(session.run().timeOf(5) >= 8ms);
        QVERIFY(session.run().now().time() * 10 <= Nanoseconds(real.nsecsElapsed()) + 1us);
    }

    void aLaneWithAPacerOfItsOwnStillReplays()
    {
        Session session;
        Scenario scenario = liveAt(100);
        scenario.lanes.push_back({"raw", liveAt(250, "qtimer").frames});
        session.start(scenario);
        QTRY_VERIFY(session.run().trace(1).size() > 20);
        for (std::int64_t frame = 1; frame <= session.run().lastFrame(); ++frame)
            QVERIFY(session.run().at(frame).lanes()[1].lastFrame().time <= session.run().timeOf(frame));
        QCOMPARE(Run(session.run().log()).trace(1).size(), session.run().trace(1).size());
    }

    void playingFromThePastLosesNothingAndGoesOnLive()
    {
        Session session;
        session.start(liveAt(500));
        for (int frame = 0; frame < 20; ++frame)
            session.transport().stepForward();
        session.transport().goTo(5);
        session.transport().play();
        QTRY_VERIFY(session.run().lastFrame() > 20);
        QVERIFY(!session.transport().isInPast());
        QCOMPARE(session.run().timeOf(20), 40ms);
    }

    void aLongCaptureIsRunInTheBackground()
    {
        Session session;
        const auto deltas = std::make_shared<const Deltas>(simulatedFrames("hz=60", 50'000));
        session.start({.frames = {.kind = FramesChoice::Captured, .deltas = deltas}});
        QVERIFY(session.isBusy());
        QTRY_COMPARE_WITH_TIMEOUT(session.run().lastFrame(), 50'000, 60'000);
        session.transport().goTo(40'000);
        session.addLane({"godot"});
        QTRY_COMPARE_WITH_TIMEOUT(session.run().laneCount(), 2, 60'000);
        QCOMPARE(session.shown().lanes()[1].lastFrame().number, 40'000);
    }
};

LOOPSCOPE_TEST(SessionTest)
#include "tst_session.moc"
