#include "app/session/pacer.h"
#include "app/session/session.h"
#include "app/session/vsync_pacer.h"
#include "app/store/recording.h"
#include "core/qt/file_io.h"
#include "tests/app/manual_time.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <QSignalSpy>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class SessionTest : public QObject {
    Q_OBJECT

    struct Rig {
        ManualTime time;
        Session session{time};
        Transport& transport = session.transport();

        std::int64_t frames(int lane = 0) const
        {
            return session.run().now().lanes()[lane].lastFrame().number;
        }
        MinMax lengths(int lane = 0) const
        {
            return session.run().trace(lane)[seriesName::rawDt].extremes(0, limits::frames);
        }
        bool settles() const
        {
            return QTest::qWaitFor([this] { return !session.isBusy(); }, 60'000);
        }
    };

    static Scenario liveAt(double hz, const std::string& pacer = "deadline")
    {
        Scenario scenario{.frames = {.pacer = pacer}};
        scenario.frames.display.set("hz", hz);
        return scenario;
    }

    static Frames listOf(std::size_t count, Nanoseconds delta = 10ms, Frames::Kind kind = Frames::Captured)
    {
        return {.kind = kind, .deltas = std::make_shared<const Deltas>(count, delta)};
    }

private slots:
    void everyPacerKeepsItsRuleAndStopsFromInsideAFrame_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<double>("ms");
        const std::map<std::string, double> intervals{
            {"deadline", 1000.0 / 60}, {"qtimer", 16}, {"poll", 16.7}, {"timeout", 16}, {"vsync", 16}};
        for (const PacerInfo& pacer : allPacers())
            QTest::newRow(pacer.id.c_str()) << pacer.id.c_str() << intervals.at(pacer.id);
    }

    void everyPacerKeepsItsRuleAndStopsFromInsideAFrame()
    {
        QFETCH(QString, id);
        QFETCH(double, ms);
        ManualTime time;
        const auto pacer = Pacer::make(id.toStdString(), 60, 1, time);
        Deltas deltas;
        std::optional<Loop> loop;
        loop.emplace(nullptr, LoopOptions{.onFrame = [&](const FrameSteps& frame) {
                         deltas.push_back(frame.raw);
                         if (deltas.size() == 10)
                             loop->stop();
                     }});
        loop->start(*pacer);
        time.advance(1s);
        QCOMPARE(deltas.size(), 10U);
        VERIFY_NEAR(toMs(deltas.back()), ms, 1e-5);
    }

    void vsyncSaysWhenItFallsBack()
    {
        Rig rig;
        const QSignalSpy notices(&rig.session, &Session::notice);
        rig.session.start(liveAt(200, "vsync"));
        rig.time.advance(50ms);
        VERIFY_CONTAINS(notices.value(0).value(0).toString(), "timeout");

        const auto swapsEvery = [](Nanoseconds interval) {
            Deltas times(18);
            for (std::size_t index = 3; index < times.size(); ++index)
                times[index] = times[index - 1] + interval;
            return times;
        };
        QVERIFY(VsyncPacer::areThrottled(swapsEvery(2778us)));
        QVERIFY(!VsyncPacer::areThrottled(swapsEvery(300us)));
    }

    void aHiddenWindowCarriesTheWholeGapAndAPauseNone_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("live") << int{Frames::Live};
        QTest::newRow("simulated") << int{Frames::Simulated};
    }

    void aHiddenWindowCarriesTheWholeGapAndAPauseNone()
    {
        QFETCH(int, kind);
        Rig rig;
        rig.session.start(
            {.lanes = {{"phaser:smoothing=off"}}, .frames = {.kind = static_cast<Frames::Kind>(kind)}});
        rig.time.advance(100ms);
        rig.transport.pause();
        rig.time.advance(5s);
        rig.transport.play();
        rig.time.advance(100ms);
        QVERIFY(rig.frames() > 9 && rig.lengths().max < 17);

        const std::int64_t before = rig.frames();
        rig.transport.setHidden(true);
        rig.time.advance(3s);
        QCOMPARE(rig.frames(), before);
        rig.transport.setHidden(false);
        rig.time.advance(100ms);
        const Trace& trace = rig.session.run().trace(0);
        VERIFY_NEAR(trace[seriesName::rawDt][before], 3000, 40);
        QCOMPARE(trace[seriesName::steps][before], 1.0F);
    }

    void aHitchAndALoadAreSpent()
    {
        Rig rig;
        Scenario scenario = liveAt(1000);
        scenario.load.draw = 8ms;
        rig.session.start(scenario);
        rig.time.advance(100ms);
        VERIFY_NEAR(rig.lengths().max, 8, 0.1);
        QCOMPARE(rig.session.run().trace(0)[seriesName::stageCost][3], 8.0F);
        rig.transport.hitch(150ms);
        rig.time.advance(300ms);
        VERIFY_NEAR(rig.lengths().max, 150, 1);
    }

    void aLoadLeavesACapturedLaneAlone()
    {
        Rig rig;
        rig.session.start(
            {.lanes = {{"fixed"}, {"fixed", listOf(50)}, {"fixed", listOf(50, 10ms, Frames::Listed)}},
             .frames = {.kind = Frames::Simulated},
             .load = {.draw = 25ms}});
        rig.time.advance(2s);
        QCOMPARE(rig.lengths(1).max, 10.0F);
        QCOMPARE(rig.lengths(2).max, 25.0F);
    }

    void slowMotionSlowsTheClockWithThePacer()
    {
        Rig rig;
        rig.transport.setSpeed(0.1);
        rig.session.start(liveAt(500));
        rig.time.advance(1010ms);
        QCOMPARE(rig.frames(), 50);
        VERIFY_NEAR(rig.lengths().max, 2, 1e-3);
    }

    void aLaneWithAPacerOfItsOwnStillReplays()
    {
        Rig rig;
        Scenario scenario = liveAt(100);
        scenario.lanes.push_back({"raw", liveAt(250, "qtimer").frames});
        rig.session.start(scenario);
        rig.time.advance(1s);
        VERIFY_NEAR(rig.frames(1), 248, 3);
        QCOMPARE(Run::replayed(rig.session.run().log()).trace(1).size(), rig.frames(1));
    }

    void playingFromThePastLosesNothingAndGoesOnLive()
    {
        Rig rig;
        rig.session.start(liveAt(500));
        for (int frame = 0; frame < 20; ++frame)
            rig.transport.stepForward();
        rig.transport.goTo(rig.session.run().momentOf(0, 5));
        rig.transport.play();
        rig.time.advance(100ms);
        QVERIFY(rig.frames() > 20 && !rig.transport.isInPast());
        QCOMPARE(rig.session.run().momentOf(0, 20).time, 40ms);
    }

    void aRunLastsAsLongAsItsLongestLane_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("run at once") << int{Frames::Captured};
        QTest::newRow("played frame by frame") << int{Frames::Listed};
    }

    void aRunLastsAsLongAsItsLongestLane()
    {
        QFETCH(int, kind);
        Rig rig;
        rig.session.start({.frames = listOf(100, 10ms, static_cast<Frames::Kind>(kind))});
        rig.session.addLane({"godot", listOf(650, 8ms)});
        rig.time.advance(6s);
        QCOMPARE(rig.frames(0), 100);
        QCOMPARE(rig.frames(1), 650);
        QVERIFY(!rig.transport.isPlaying());

        rig.transport.goTo(rig.session.run().momentOf(0, 100));
        rig.transport.stepForward();
        QCOMPARE(rig.session.shown().latestFrame().number, 126);
        rig.transport.stepBack();
        QCOMPARE(rig.session.shown().latestFrame().number, 100);

        const QByteArray recording = recordingBytes(rig.session.run().log());
        QCOMPARE(Run::replayed(parseRecording(viewOf(recording), "f")).trace(1).size(), 650);
        rig.session.removeLane(1);
        QCOMPARE(rig.session.run().now().time(), 1s);
    }

    void duringALongReplayTheLatestWishWins()
    {
        Rig rig;
        rig.session.start({.frames = listOf(50'000)});
        QVERIFY(rig.session.isBusy());
        QVERIFY(rig.settles());
        rig.transport.goTo(rig.session.run().momentOf(0, 40'000));
        rig.session.addLane({"godot"});
        rig.session.addLane({"bevy"});
        rig.session.edit([](Scenario& scenario) { scenario.lanes[2].loop = "unity"; });
        rig.session.removeLane(1);
        QVERIFY(rig.session.isBusy() && rig.session.run().laneCount() == 1);
        QCOMPARE(rig.session.scenario().lanes.back().loop, "unity");
        QVERIFY(rig.settles());
        QCOMPARE(rig.session.run().laneCount(), 2);
        QCOMPARE(rig.session.shown().lanes()[1].loopName(), "unity");
        QCOMPARE(rig.session.shown().lanes()[1].lastFrame().number, 40'000);
    }

    void aWaitingChangeSurvivesTheNextReplay()
    {
        Rig rig;
        rig.session.start({.frames = {.kind = Frames::Simulated}});
        rig.time.advance(300s);
        rig.session.addLane({"godot"});
        rig.session.edit([](Scenario& scenario) { scenario.frames.display.set("hz", 30); });
        rig.session.addLane({"bevy"});
        rig.session.replayUnder(0, "steady");
        QVERIFY(rig.settles());
        QVERIFY(rig.frames(2) > 17'000);
        QCOMPARE(rig.session.running().frames.nominalHz(), 30.0);
        QCOMPARE(rig.session.running().lanes.front().loop, "steady");
    }

    void theWaitForTheWindowToShowIsNoStall()
    {
        Rig rig;
        rig.transport.setHidden(true);
        rig.session.start({.frames = {.kind = Frames::Simulated}});
        rig.time.advance(200ms);
        rig.transport.setHidden(false);
        rig.time.advance(100ms);
        VERIFY_NEAR(rig.lengths().max, 1000.0 / 60, 0.001);
    }

    void whatCanWaitIsDoneAfterTheReplay()
    {
        Rig rig;
        rig.session.start({.frames = {.kind = Frames::Simulated}});
        rig.time.advance(300s);
        rig.session.addLane({"godot"});
        rig.session.edit([](Scenario& scenario) { scenario.load.step = 1ms; });
        const auto levels = std::make_shared<const Playlist>(
            2, std::make_shared<const Level>(Level::fromPlan("...\n@.o\n###")));
        rig.session.setLevels(levels, 0);
        rig.session.playLevel({.level = 1});
        QVERIFY(rig.session.isBusy());
        QVERIFY(rig.settles());
        QVERIFY(rig.frames(1) > 17'000);
        QCOMPARE(rig.session.running().load.step, 1ms);
        QCOMPARE(rig.session.shown().campaign().levels(), levels);
        QCOMPARE(rig.session.shown().campaign().index(), 1);
    }

    void aCancelledReplayLeavesTheRunAsItWas()
    {
        Rig rig;
        rig.session.start({.frames = listOf(20'000)});
        const Scenario before = rig.session.scenario();
        rig.session.addLane({"godot"});
        QVERIFY(rig.session.isBusy());
        rig.session.cancelReplay();
        QVERIFY(rig.session.scenario() == before);
        rig.time.advance(1s);
        QVERIFY(rig.session.shown().time() > 900ms);
    }

    void aReplayAndTheRunThatItReplacesFitInTheLimitTogether()
    {
        constexpr std::int64_t limit = 8 << 20;
        Rig rig;
        rig.session.setByteLimit(limit);
        const QSignalSpy notices(&rig.session, &Session::notice);
        rig.session.start({.frames = listOf(60'000)});
        QVERIFY(rig.settles() && notices.isEmpty());
        rig.session.addLane({"godot"});
        rig.session.addLane({"bevy"});
        const std::int64_t waiting = rig.session.run().bytesUsed();
        QVERIFY(rig.settles());
        QVERIFY(waiting + rig.session.run().bytesUsed() < limit);
        VERIFY_CONTAINS(notices.value(0).value(0).toString(), "the cursor go back only to 0:0");
        QCOMPARE(rig.frames(2), 60'000);
    }
};

LOOPSCOPE_TEST(SessionTest)
#include "tst_session.moc"
