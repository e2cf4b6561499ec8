#include "core/findings/findings.h"
#include "core/loop/registry.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace std::chrono_literals;

class FindingsTest : public QObject {
    Q_OBJECT

    using Frames = std::vector<Nanoseconds>;

    double uniform(double low, double high)
    {
        return low + (high - low) * static_cast<double>(m_random() >> 11) * 0x1p-53;
    }

    /// A steady display whose timestamps are late by `errorMs()`, read with a clock of that tick.
    static Frames display(double hz, int count, const std::function<double()>& errorMs = {},
                          Nanoseconds tick = 1us)
    {
        Frames deltas;
        Nanoseconds before{};
        for (int frame = 1; frame <= count; ++frame) {
            const Nanoseconds time = fromMs(frame * 1000 / hz + (errorMs ? errorMs() : 0)) + tick / 2;
            deltas.push_back(time / tick * tick - before);
            before += deltas.back();
        }
        return deltas;
    }

    Frames independent(double lowMs, double highMs, int count)
    {
        Frames deltas(count);
        std::ranges::generate(deltas, [&] { return fromMs(uniform(lowMs, highMs)); });
        return deltas;
    }

    /// Frames that last as long as their steps cost.
    static Frames underLoad(const char* spec, Nanoseconds stepCost)
    {
        Stepper stepper(spec);
        Frames deltas{fromMs(16.7)};
        for (int frame = 1; frame < 120; ++frame)
            deltas.push_back(
                std::max(fromMs(16.7), stepper.advance(deltas.back()).steps * (frame > 60 ? stepCost : 0ms)));
        return deltas;
    }

    static Frames trace(const QString& name)
    {
        Frames deltas;
        for (const QByteArray& line :
             test::readBytes(test::dataPath("reference/traces/" + name + ".txt")).trimmed().split('\n'))
            deltas.push_back(fromMs(line.toDouble()));
        return deltas;
    }

    static QString ids(const std::vector<Finding>& findings)
    {
        QStringList list;
        for (const Finding& finding : findings)
            list << QString::fromStdString(finding.id);
        list.removeDuplicates();
        return list.join(' ');
    }

    static QString text(const Finding& finding)
    {
        return QString::fromStdString(joined({finding.message, finding.evidence, finding.remedy}, " "));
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
        row("slowdown", "", "spiral dropped-time", 0);
    }

    void referenceTraces()
    {
        QFETCH(double, hz);
        const Frames deltas = trace(QTest::currentDataTag());
        QTEST(ids(frameFindings(deltas)), "ofFrames");
        QTEST(ids(loopFindings(deltas, "fixed")), "ofFixed");
        VERIFY_NEAR(guessDisplay(deltas), hz, 0.001);
    }

    void aCleanLiveRunHasNone()
    {
        for (int round = 0; round < 300; ++round) {
            const Frames deltas = display(
                60, round < 200 ? round : 20 * round,
                [&] { return uniform(0, 1) < 0.02 ? uniform(0.3, 2) : uniform(0.001, 0.05); }, 1ns);
            QCOMPARE(ids(frameFindings(deltas)), "");
            QCOMPARE(ids(loopFindings(deltas, "fixed:rate=50,interpolate=on")), "");
            QVERIFY(!offRateFinding(deltas, 60));
        }
    }

    void perfectDisplaysHaveNone()
    {
        for (const double hz : {24.0, 25.0, 30.0, 50.0, 59.94, 60.0, 62.5, 64.0, 75.0, 100.0, 125.0, 144.0,
                                240.0, 500.0, 1000.0}) {
            const Frames deltas = display(hz, 1000);
            QCOMPARE(ids(frameFindings(deltas)), "");
            VERIFY_NEAR(guessDisplay(deltas), hz, 0.001);
            for (const char* spec :
                 {"steady", "variable", "raw", "gaffer", "mainloop", "bevy:interpolate=on"})
                QCOMPARE(ids(loopFindings(deltas, spec)), "");
        }
        QCOMPARE(ids(loopFindings(display(60, 1000), "godot")), "");
        QCOMPARE(ids(loopFindings(display(60, 1000), "glaiel")), "");
        QCOMPARE(ids(loopFindings(display(60, 1000), "per-frame")), "");
        QCOMPARE(ids(loopFindings(display(60, 1000), "fixed:rate=1000,max=50")), "");
    }

    void framesOfIndependentLengthsAreNoFault()
    {
        for (int round = 0; round < 300; ++round) {
            const double low = uniform(2, 40);
            const Frames deltas = independent(low, low * uniform(1.05, 3), 300 + 10 * round);
            QCOMPARE(ids(frameFindings(deltas)), "");
            QCOMPARE(guessDisplay(deltas), 0.0);
            QVERIFY(!ids(loopFindings(deltas, "fixed:max=3")).contains("spiral"));
        }
    }

    void noisyTimestampsAreFoundAtAnyRate()
    {
        for (int round = 0; round < 300; ++round) {
            const double hz = std::array{30, 60, 75, 120, 144}[round % 5];
            const double noise = uniform(0.3, 200 / hz);
            Frames deltas = display(hz, 300 + 5 * round, [&] { return uniform(-noise, noise); });
            QCOMPARE(ids(frameFindings(deltas)), "timestamp-noise");
            VERIFY_NEAR(guessDisplay(deltas), hz, 0.1);
            deltas[150] += fromMs(uniform(50, 500));
            QCOMPARE(ids(frameFindings(deltas)), "hitch timestamp-noise");
        }
        QCOMPARE(frameFindings(trace("jitter-60")).front().suggestedLoop, "steady");
    }

    void coarseClocksAreNotHitchesOrNoise()
    {
        for (const double hz : {30.0, 60.0, 144.0}) {
            for (const Nanoseconds tick : {1000us, 2000us, 4000us, 10000us, 15625us, 100000us}) {
                const auto findings = frameFindings(display(hz, 900, {}, tick));
                QCOMPARE(ids(findings), "coarse-clock");
                VERIFY_CONTAINS(text(findings.front()), QString::number(toMs(tick), 'g', 3) + " ms");
            }
        }
    }

    void missedRefreshesAreNotACoarseClock()
    {
        for (const double hz : {50.0, 60.0, 100.0, 125.0}) {
            for (const double chance : {0.02, 0.3, 0.7}) {
                Frames deltas = display(hz, 1000);
                for (Nanoseconds& delta : deltas)
                    delta *= uniform(0, 1) < chance ? 2 : 1;
                QCOMPARE(ids(frameFindings(deltas)).remove("hitch"), "");
                VERIFY_NEAR(guessDisplay(deltas), hz, 0.01);
            }
        }
    }

    void hitchesAreGrouped()
    {
        Frames deltas = display(60, 1200);
        deltas[0] = deltas[500] = deltas[502] = 34ms;
        auto findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[0].firstFrame, 1);
        QCOMPARE(std::pair(findings[1].firstFrame, findings[1].lastFrame),
                 std::pair(std::int64_t{501}, std::int64_t{503}));
        VERIFY_CONTAINS(text(findings[1]), "No loop can cure");

        deltas = display(60, 1200);
        for (int index = 100; index < 1200; index += 118)
            deltas[index] = 50ms;
        deltas[400] = 40ms;
        findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 2U);
        VERIFY_CONTAINS(text(findings[0]), "every 2 s, 10 times");

        deltas = display(60, 20000);
        for (int count = 0; count < 100; ++count)
            deltas[m_random() % deltas.size()] = fromMs(uniform(40, 90));
        findings = frameFindings(deltas);
        QCOMPARE(findings.size(), 9U);
        VERIFY_CONTAINS(text(findings.back()), "no regular interval");
    }

    void samplesShowOnlyACommonRate()
    {
        QCOMPARE(guessDisplayFromSamples(independent(16.2, 17.1, 300)), 60.0);
        QCOMPARE(guessDisplayFromSamples(independent(12, 21.3, 3000)), 0.0);
        QCOMPARE(guessDisplayFromSamples(independent(15, 15.5, 300)), 0.0);
    }

    void aChangeOfRateIsNoHitch()
    {
        for (int at = 100; at < 140; ++at) {
            Frames deltas = display(60, at);
            std::ranges::copy(display(20, 200), std::back_inserter(deltas));
            QCOMPARE(ids(frameFindings(deltas)), "");
        }
    }

    void aBeatGivesItsPeriod()
    {
        VERIFY_CONTAINS(text(loopFindings(trace("ntsc-59.94"), "fixed").front()), "every 16.7 s");
        VERIFY_CONTAINS(text(loopFindings(display(61, 600), "fixed").back()),
                        "every 1 s a frame runs one step too few");
    }

    void remediesNameTheEnginesSetting()
    {
        const Finding godot = loopFindings(display(144, 600), "godot").front();
        VERIFY_CONTAINS(text(godot), "Turn on physics_interpolation");
        QCOMPARE(godot.suggestedLoop, "godot:physics_interpolation=on");
        VERIFY_CONTAINS(text(loopFindings(display(2, 50), "unity").front()),
                        "Time.maximumDeltaTime to 0.52 s");
    }

    void aCapOfOneStepDropsTime()
    {
        const Finding finding = loopFindings(display(144, 144), "fixed:max=1").front();
        QCOMPARE(finding.id, "dropped-time");
        VERIFY_CONTAINS(text(finding), "200 ms");
        VERIFY_CONTAINS(text(finding), "on every step");
        QCOMPARE(finding.suggestedLoop, "fixed");
    }

    void aLongStallHasNoCure()
    {
        const Finding finding = loopFindings(Frames{16ms, 17ms, 5s, 16ms}, "fixed").front();
        QCOMPARE(finding.firstFrame, 3);
        QVERIFY(!finding.suggestedLoop);
        VERIFY_CONTAINS(text(finding), "No loop can cure");
        for (const StepperInfo& stepper : allSteppers()) {
            for (const Finding& other : loopFindings(trace("hitches"), stepper.id))
                QVERIFY2(other.id != "dropped-time" || !other.suggestedLoop, stepper.id.c_str());
        }
    }

    void spiralsAreSeenWithOrWithoutTheCost()
    {
        for (const char* spec : {"fixed", "bevy", "godot", "unity"}) {
            for (const Nanoseconds cost : {26ms, 40ms}) {
                const Frames deltas = underLoad(spec, cost);
                QCOMPARE(ids(loopFindings(deltas, spec)), "spiral dropped-time");
                const Finding told = loopFindings(deltas, spec, cost).front();
                QVERIFY(told.id == "spiral" && told.suggestedLoop);
                const char* cure = told.suggestedLoop->c_str();
                QVERIFY(!ids(loopFindings(underLoad(cure, cost), cure, cost)).contains("spiral"));
            }
            QVERIFY(!ids(loopFindings(underLoad(spec, 10ms), spec)).contains("spiral"));
            QVERIFY(!ids(loopFindings(display(2, 100), spec)).contains("spiral"));
        }
    }

    void everySuggestionCuresItsFinding()
    {
        int suggestions = 0;
        for (const StepperInfo& stepper : allSteppers()) {
            for (const char* name :
                 {"steady-60", "steady-144", "jitter-60", "ntsc-59.94", "vrr", "hitches", "steady-30"}) {
                const Frames deltas = trace(name);
                for (const Finding& finding : loopFindings(deltas, stepper.id)) {
                    QVERIFY(finding.firstFrame >= 1 && finding.firstFrame <= finding.lastFrame &&
                            finding.lastFrame <= std::ssize(deltas));
                    QVERIFY(!finding.evidence.empty() && !finding.remedy.empty());
                    if (!finding.suggestedLoop || finding.id == "dropped-time")
                        continue;
                    ++suggestions;
                    QVERIFY(!ids(loopFindings(deltas, *finding.suggestedLoop)).contains(finding.id.c_str()));
                }
            }
        }
        QVERIFY(suggestions > 20);
    }

    void offRate()
    {
        VERIFY_CONTAINS(text(offRateFinding(display(62.5, 120), 60).value()), "62.5 Hz, 4.17% fast");
        VERIFY_CONTAINS(text(offRateFinding(display(30, 120), 60).value()), "50% slow");
        for (const char* name : {"ntsc-59.94", "jitter-60", "coarse-1ms", "hitches"})
            QVERIFY2(!offRateFinding(trace(name), 60), name);
    }

    void oddInputIsSafe()
    {
        for (const Frames& deltas :
             {Frames{}, Frames{0ms}, Frames(500, 0ms), Frames(500, 1ns), Frames(50, 24h)}) {
            QCOMPARE(ids(frameFindings(deltas)), "");
            QVERIFY(std::isfinite(guessDisplay(deltas)));
            for (const StepperInfo& stepper : allSteppers()) {
                for (const Finding& finding : loopFindings(deltas, stepper.id))
                    QVERIFY2(!text(finding).contains("nan") && !text(finding).contains("inf"),
                             qPrintable(text(finding)));
            }
        }
    }
};

LOOPSCOPE_TEST(FindingsTest)
#include "tst_findings.moc"
