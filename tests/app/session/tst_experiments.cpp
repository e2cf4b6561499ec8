#include "app/session/session.h"
#include "app/store/setup.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace loopscope;
using namespace loopscope::test;

/// Each experiment is run as the window runs it, and must show what its text says.
class ExperimentsTest : public QObject {
    Q_OBJECT

    /// Until it pauses or its frames run out, but for at most `seconds`.
    void play(int number, double seconds)
    {
        const Setup experiment = readSetup(readyExperiments().at(number - 1));
        m_session = std::make_unique<Session>();
        m_session->setLevels(std::make_shared<const Playlist>(Playlist{experiment.level}), 0);
        m_session->start(experiment.scenario,
                         event::Restarted{.mode = PlayMode::Practice, .script = experiment.script});
        const Nanoseconds end = std::min(fromSeconds(seconds), experiment.pauseAt.value_or(limits::delta));
        for (std::int64_t before = -1; run().now().time() < end && before != run().trace(0).size();) {
            before = run().trace(0).size();
            m_session->transport().stepForward();
        }
    }

    const Run& run() const { return m_session->run(); }
    const Lane& lane(int index) const { return run().now().lanes()[index]; }
    double boxX(int index) const { return lane(index).scene()->box()->drawn().back(); }
    double errorMs(int index) const { return *lane(index).totals().animationError() * 1000; }
    MinMax range(int index, std::string_view series, int from = 0) const
    {
        return run().trace(index)[series].extremes(from, limits::frames);
    }
    double last(int index, std::string_view series) const
    {
        return run().trace(index)[series][run().trace(index).size() - 1];
    }

    std::unique_ptr<Session> m_session;

private slots:
    void eachHasThreeSentencesAndSurvivesSaving()
    {
        QCOMPARE(readyExperiments().size(), 18);
        for (const QString& path : readyExperiments()) {
            const Setup experiment = readSetup(path);
            QCOMPARE(experiment.text.count(QRegularExpression("\\.( |$)")), 3);
            const QByteArray saved = setupToJson(experiment);
            QVERIFY(startsLikeSetup(saved));
            QCOMPARE(setupToJson(parseSetup(saved, "saved")), saved);
        }
    }

    void theFirstVersionOfTheFormatStillOpens()
    {
        const Setup sample = readSetup(dataPath("formats/setup-1.json"));
        QCOMPARE(sample.scenario.frames.display["noise"], 0.5);
        QCOMPARE(sample.scenario.lanes[1].ownFrames->deltas->size(), 4U);
        QCOMPARE(sample.scenario.lanes[2].ownFrames->pacer, "poll");
        QCOMPARE(sample.scenario.load.draw, fromMs(2));
        QCOMPARE(sample.level->rules().gravity, 20.0);
        QCOMPARE(sample.script->lines.size(), 2U);
    }

    void aBadSetUpSaysWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const char* message, const char* from, const char* to) {
            QTest::newRow(message) << QByteArray(from) << QByteArray(to);
        };
        row("mine.json:4:", "\"version\": 1,", "\"version\": 1");
        row("use a newer one", "\"version\": 1", "\"version\": 3");
        row("with no quotes", "\"version\": 1", "\"version\": \"1\"");
        row("must be a whole number", "\"version\": 1", "\"version\": 1.5");
        row("the version is missing", "\"version\": 1,", "");
        row("'titel' is not a key", "title", "titel");
        row("'draw_ms' must be a number", "\"draw_ms\": 2", "\"draw_ms\": \"2\"");
        row("no loop called 'bevvy'", "bevy", "bevvy");
        row("20 million", "[3, 10]", "[20000000, 10]");
        row("no player", "@", ".");
    }

    void aBadSetUpSaysWhatIsWrong()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const QByteArray bytes = readBytes(dataPath("formats/setup-1.json")).replace(from, to);
        VERIFY_CONTAINS(errorFrom([&] { parseSetup(bytes, "mine.json"); }), QTest::currentDataTag());
    }

    void thePriceOfInterpolation()
    {
        play(16, 20);
        for (const auto& [index, ms] : {std::pair(0, 50), {1, 150}, {2, 25}})
            VERIFY_NEAR(*lane(index).totals().latency().mean() * 1000, ms, 0.2);
        VERIFY_NEAR(errorMs(1) + errorMs(2), 0, 0.001);
    }

    void theLostPress()
    {
        play(17, 5);
        VERIFY_NEAR(*lane(0).totals().lostPresses(), 0.75, 0.005);
        QVERIFY(*lane(1).totals().doubledPresses() > 0.95);
    }

    void wholePixels()
    {
        play(18, 2);
        QCOMPARE(boxX(0), std::round(boxX(0)));
        QVERIFY(errorMs(0) > 5);
        m_session->edit([](Scenario& scenario) { scenario.boxSpeed = 120; });
        for (int frame = 0; frame < 60; ++frame)
            m_session->transport().stepForward();
        VERIFY_NEAR(errorMs(0), 0, 0.001);
    }

    void tenPixelsAFrame()
    {
        play(1, 9);
        QCOMPARE(boxX(0), 600.0);
        QCOMPARE(boxX(1), 1440.0);
    }

    void deltaTimeAddsUp()
    {
        play(2, 9);
        QCOMPARE(lane(0).scene()->box()->drawn()[0], 40.0);
        QCOMPARE(lane(0).scene()->box()->drawn()[1], 60.0);
        QCOMPARE(boxX(0), 100.0);
        QCOMPARE(boxX(1), 100.0);
    }

    void aStallClampedAndNot()
    {
        play(3, 6);
        for (const auto& [index, leap] : {std::pair(0, 600), {1, 12}, {2, 10}})
            VERIFY_NEAR(lane(index).scene()->box()->positionAt(lane(index).lastFrame().stepping.simulated()),
                        leap, 1e-6);
    }

    void theHiddenTab()
    {
        play(4, 9);
        QCOMPARE(range(0, seriesName::steps).max, 180);
        VERIFY_NEAR(last(0, seriesName::lag), 0, 20);
        VERIFY_NEAR(last(1, seriesName::lag), -3000, 120);
        VERIFY_NEAR(last(2, seriesName::lag), -3000, 120);
    }

    void theSpiralOfDeath()
    {
        play(5, 99);
        VERIFY_NEAR(range(0, seriesName::rawDt).max, 100, 0.01);
        QVERIFY(lane(0).totals().dropped() > 2);
        QVERIFY(range(1, seriesName::rawDt).max > 1000);
    }

    void judderAtAPerfectSixty()
    {
        play(6, 3);
        QCOMPARE(range(0, seriesName::steps, 10).min, 0);
        QCOMPARE(range(0, seriesName::steps, 10).max, 2);
        QCOMPARE(lane(1).totals().steps(), lane(0).totals().steps());
        QVERIFY(errorMs(0) > 5 && errorMs(1) < 0.01);
    }

    void sixtyStepsOnAFasterDisplay()
    {
        play(7, 3);
        VERIFY_NEAR(lane(0).totals().steps(), run().trace(0).size() * 5.0 / 12, 1);
        QVERIFY(errorMs(0) > 5 && errorMs(1) < 0.01);
    }

    void theBeat()
    {
        play(8, 16.6);
        QCOMPARE(range(0, seriesName::steps).max, 1);
        play(8, 16.8);
        QCOMPARE(range(0, seriesName::steps).max, 2);
        QCOMPARE(lane(0).totals().irregularFrames(), 1);
        QCOMPARE(lane(1).totals().irregularFrames(), 0);
    }

    void jumpHeightByFrameRate()
    {
        play(9, 9);
        const double start = State(*run().now().level()).player.position.y;
        for (const auto& [index, rise] : {std::pair(0, 4.68), {1, 4.53}, {2, 4.76}, {3, 4.68}})
            VERIFY_NEAR(start - lane(index).scene()->peak(), rise, 0.0051);
    }

    void tunnelling()
    {
        play(10, 9);
        QVERIFY(lane(0).scene()->state().player.position.x < 8 &&
                lane(1).scene()->state().player.position.x < 8);
        QVERIFY(lane(2).scene()->state().player.position.x > 9);
        QCOMPARE(lane(2).scene()->state().status, Status::Lost);
    }

    void drawBeforeUpdate()
    {
        play(11, 2);
        VERIFY_NEAR(last(1, seriesName::lag), -16.7, 0.05);
        VERIFY_NEAR(range(2, seriesName::lag).min, -50, 0.05);
        QCOMPARE(lane(2).totals().steps() * 2, lane(0).totals().steps());
        VERIFY_NEAR(lane(2).lastFrame().simulated, lane(0).lastFrame().simulated, 1e-9);
    }

    void scaledTimeMeetsItsCap()
    {
        play(12, 3);
        VERIFY_NEAR(lane(0).lastFrame().simulated / 3, 10, 0.01);
        VERIFY_NEAR(lane(1).lastFrame().simulated / 3, 6, 0.01);
    }

    void theEnginesAgainstSteady()
    {
        play(14, 60);
        QVERIFY(errorMs(0) < 0.02);
        QVERIFY(errorMs(1) < 0.35 && errorMs(2) < 0.35);
        QVERIFY(errorMs(3) > 0.7 && errorMs(4) > 0.7);
    }

    void aLevelThatNeedsAFastStep()
    {
        play(15, 20);
        QCOMPARE(run().now().attempt(), 1);
        QCOMPARE(lane(1).scene()->state().status, Status::Playing);
        QCOMPARE(lane(2).scene()->state().status, Status::Won);
    }
};

LOOPSCOPE_TEST(ExperimentsTest)
#include "tst_experiments.moc"
