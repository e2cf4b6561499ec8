#include "core/findings/deltas.h"
#include "core/random.h"
#include "tests/core/findings/finding_samples.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class FrameFindingsTest : public QObject {
    Q_OBJECT

    double between(double low, double high) { return low + (high - low) * uniform(m_random); }

    Deltas independent(double lowMs, double highMs, int count)
    {
        Deltas deltas(count);
        std::ranges::generate(deltas, [&] { return fromMs(between(lowMs, highMs)); });
        return deltas;
    }

    std::mt19937_64 m_random;

private slots:
    void init() { m_random.seed(7); }

    void referenceTraces_data()
    {
        QTest::addColumn<QString>("ofFrames");
        QTest::addColumn<QString>("ofFixed");
        QTest::addColumn<double>("hz");
        const auto row = [](const char* name, const char* ofFrames, const char* ofFixed, double hz) {
            QTest::newRow(name) << ofFrames << ofFixed << hz;
        };
        row("steady-60", "", "boundary-judder", 60);
        row("steady-30", "", "boundary-judder", 30);
        row("steady-144", "", "rate-mismatch", 144);
        row("ntsc-59.94", "", "beat", 59.94);
        row("jitter-60", "timestamp-noise", "boundary-judder", 60);
        row("coarse-1ms", "coarse-clock", "boundary-judder", 60);
        row("hitches", "hitch", "dropped-time boundary-judder", 60);
        row("vrr", "", "rate-mismatch", 0);
        row("slowdown", "slow-stretch", "spiral dropped-time", 0);
    }

    void referenceTraces()
    {
        QFETCH(double, hz);
        const Deltas deltas = referenceTrace(QTest::currentDataTag());
        QTEST(idsOf(frameFindings(deltas)), "ofFrames");
        QTEST(idsOf(loopFindings(deltas, "fixed")), "ofFixed");
        VERIFY_NEAR(guessDisplay(deltas), hz, 0.001);
    }

    void aCleanLiveRunHasNone()
    {
        for (int round = 0; round < 300; ++round) {
            const Deltas deltas = displayFrames(
                60, round < 200 ? round : 20 * round,
                [&] { return between(0, 1) < 0.02 ? between(0.3, 2) : between(0.001, 0.05); }, 1ns);
            QCOMPARE(idsOf(frameFindings(deltas)), "");
            QCOMPARE(idsOf(loopFindings(deltas, "fixed:rate=50,interpolate=on")), "");
            QVERIFY(!offRateFinding(deltas, 60));
        }
    }

    void perfectDisplaysHaveNone()
    {
        for (const double hz : {24.0, 25.0, 30.0, 50.0, 59.94, 60.0, 62.5, 64.0, 75.0, 100.0, 125.0, 144.0,
                                240.0, 500.0, 1000.0}) {
            const Deltas deltas = displayFrames(hz, 1000);
            QCOMPARE(idsOf(frameFindings(deltas)), "");
            VERIFY_NEAR(guessDisplay(deltas), hz, 0.001);
            for (const char* spec :
                 {"steady", "variable", "raw", "gaffer", "mainloop", "bevy:interpolate=on"})
                QCOMPARE(idsOf(loopFindings(deltas, spec)), "");
        }
        QCOMPARE(idsOf(loopFindings(displayFrames(60, 1000), "godot")), "");
        QCOMPARE(idsOf(loopFindings(displayFrames(60, 1000), "glaiel")), "");
        QCOMPARE(idsOf(loopFindings(displayFrames(60, 1000), "per-frame")), "");
        QCOMPARE(idsOf(loopFindings(displayFrames(60, 1000), "fixed:rate=1000,max=50")), "");
    }

    void aSlowGameIsNotTakenForASlowDisplay()
    {
        for (const double hz : {3.75, 12.0, 20.0})
            QCOMPARE(guessDisplay(displayFrames(hz, 300)), 0.0);
    }

    void framesOfIndependentLengthsAreNoFault()
    {
        for (int round = 0; round < 300; ++round) {
            const double low = between(2, 40);
            const Deltas deltas = independent(low, low * between(1.05, 3), 300 + 10 * round);
            QCOMPARE(idsOf(frameFindings(deltas)), "");
            QCOMPARE(guessDisplay(deltas), 0.0);
            QVERIFY(!idsOf(loopFindings(deltas, "fixed:max=3")).contains("spiral"));
        }
    }

    void noisyTimestampsAreFoundAtAnyRate()
    {
        for (int round = 0; round < 300; ++round) {
            const double hz = std::array{30, 60, 75, 120, 144}[round % 5];
            const double noise = between(0.3, 200 / hz);
            Deltas deltas = displayFrames(hz, 300 + 5 * round, [&] { return between(-noise, noise); });
            QCOMPARE(idsOf(frameFindings(deltas)), "timestamp-noise");
            VERIFY_NEAR(guessDisplay(deltas), hz, 0.1);
            deltas[150] += fromMs(between(50, 500));
            QCOMPARE(idsOf(frameFindings(deltas)), "hitch timestamp-noise");
        }
        QCOMPARE(frameFindings(referenceTrace("jitter-60")).front().suggestedLoop, "steady");
    }

    void theDisplayStaysInPhaseToTheEnd()
    {
        for (int round = 0; round < 120; ++round) {
            const double hz = std::array{144.0, 60.0, 240.0, 60 / 1.001, 120 / 1.001, 143.87}[round % 6];
            // A tenth of a refresh on each timestamp makes some deltas look like two refreshes.
            const auto bellCurve = [&] {
                return (between(-1, 1) + between(-1, 1) + between(-1, 1) + between(-1, 1)) * 90 / hz;
            };
            Deltas deltas = displayFrames(hz, 5000, bellCurve);
            for (int stall = 0; stall < round / 6 % 3 * 4; ++stall)
                deltas[m_random() % deltas.size()] += fromSeconds((round < 60 ? 3 : between(2, 30)) / hz);
            const double guess = guessDisplay(deltas);
            if (hz != 143.87)
                QCOMPARE(guess, hz);
            else
                VERIFY_NEAR(guess / hz * 5000, 5000, round < 60 ? 0.05 : 0.5);
        }
    }

    void unevenFramesAreToldFromAFewBadOnes()
    {
        QVERIFY(isUnevenThroughout(independent(6, 100, 250)));
        QVERIFY(!isUnevenThroughout(independent(15, 18, 250)));
        QVERIFY(!isUnevenThroughout(independent(1, 3, 250)));
        QVERIFY(!isUnevenThroughout(referenceTrace("hitches")));
        QVERIFY(!isUnevenThroughout({}));
    }

    void coarseClocksAreNotHitchesOrNoise()
    {
        for (const double hz : {30.0, 60.0, 144.0}) {
            for (const Nanoseconds tick : {1000us, 2000us, 4000us, 10000us, 15625us, 100000us}) {
                const auto findings = frameFindings(displayFrames(hz, 900, {}, tick));
                QCOMPARE(idsOf(findings), "coarse-clock");
                VERIFY_CONTAINS(textOf(findings.front()), QString::number(toMs(tick), 'g', 3) + " ms");
            }
        }
    }

    void missedRefreshesAreNotACoarseClock()
    {
        for (const double hz : {50.0, 60.0, 100.0, 125.0}) {
            for (const double chance : {0.02, 0.3, 0.7}) {
                Deltas deltas = displayFrames(hz, 1000);
                for (Nanoseconds& delta : deltas)
                    delta *= between(0, 1) < chance ? 2 : 1;
                QCOMPARE(idsOf(frameFindings(deltas)).remove("hitch"), "");
                VERIFY_NEAR(guessDisplay(deltas), hz, 0.01);
            }
        }
    }

    void hitchesAreGrouped()
    {
        Deltas deltas = displayFrames(60, 1200);
        deltas[0] = deltas[500] = deltas[502] = 34ms;
        auto findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[0].firstFrame, 1);
        QCOMPARE(std::pair(findings[1].firstFrame, findings[1].lastFrame),
                 std::pair(std::int64_t{501}, std::int64_t{503}));
        VERIFY_CONTAINS(textOf(findings[1]), "No loop can cure");

        deltas = displayFrames(60, 1200);
        for (int index = 100; index < 1200; index += 118)
            deltas[index] = 50ms;
        deltas[400] = 40ms;
        findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 2U);
        VERIFY_CONTAINS(textOf(findings[0]), "every 2 s, 10 times");

        deltas = displayFrames(60, 700);
        for (int index = 110; index < 700; index += 118)
            deltas[index] = 50ms;
        deltas[445] = 32ms;
        VERIFY_CONTAINS(textOf(frameFindings(deltas)[0]), "every 2 s, 5 times");

        deltas = displayFrames(60, 20000);
        for (int count = 0; count < 100; ++count)
            deltas[m_random() % deltas.size()] = fromMs(between(40, 90));
        findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 9U);
        VERIFY_CONTAINS(textOf(findings.back()), "no regular interval");
    }

    void samplesShowOnlyACommonRate()
    {
        QCOMPARE(guessDisplayFromSamples(independent(16.2, 17.1, 300)), 60.0);
        VERIFY_NEAR(guessDisplayFromSamples(displayFrames(60.2, 900)), 60.2, 0.001);
        QCOMPARE(guessDisplayFromSamples(independent(12, 21.3, 3000)), 0.0);
        QCOMPARE(guessDisplayFromSamples(independent(15, 15.5, 300)), 0.0);
    }

    void aChangeOfRateIsNoHitch()
    {
        for (int at = 100; at < 140; ++at) {
            Deltas deltas = displayFrames(60, at);
            std::ranges::copy(displayFrames(20, 200), std::back_inserter(deltas));
            QVERIFY(!idsOf(frameFindings(deltas)).contains("hitch"));
        }
    }

    void offRate()
    {
        VERIFY_CONTAINS(textOf(offRateFinding(displayFrames(62.5, 120), 60).value()), "62.5 Hz, 4.17% fast");
        VERIFY_CONTAINS(textOf(offRateFinding(displayFrames(30, 120), 60).value()), "50% slow");
        for (const char* name : {"ntsc-59.94", "jitter-60", "coarse-1ms", "hitches"})
            QVERIFY2(!offRateFinding(referenceTrace(name), 60), name);
    }

    void aPoorClockIsCuredByTheEnginesOwnSettingFirst_data()
    {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("suggested");
        QTest::newRow("godot:jitter_fix=0,smoothing=off")
            << "Turn on delta_smoothing." << "godot:jitter_fix=0";
        QTest::newRow("godot:jitter_fix=0,vsync=mailbox")
            << "Set vsync_mode to enabled." << "godot:jitter_fix=0";
        QTest::newRow("phaser:smoothing=off") << "Turn on fps.smoothStep." << "phaser";
        QTest::newRow("godot") << "godot already smooths" << "";
        QTest::newRow("unity") << "Take each frame's time from the display" << "steady";
    }

    void aPoorClockIsCuredByTheEnginesOwnSettingFirst()
    {
        QFETCH(QString, start);
        const Finding finding = frameFindings(referenceTrace("jitter-60"), QTest::currentDataTag()).front();
        QVERIFY2(finding.remedy.starts_with(start.toStdString()), finding.remedy.c_str());
        QTEST(QString::fromStdString(finding.suggestedLoop.value_or("")), "suggested");
    }
};

LOOPSCOPE_TEST(FrameFindingsTest)
#include "tst_frame_findings.moc"
