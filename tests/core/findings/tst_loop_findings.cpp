#include "core/loop/registry.h"
#include "tests/core/findings/finding_samples.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class LoopFindingsTest : public QObject {
    Q_OBJECT

private slots:
    void aBeatGivesItsPeriod()
    {
        VERIFY_CONTAINS(textOf(loopFindings(referenceTrace("ntsc-59.94"), "fixed").front()), "every 16.7 s");
        VERIFY_CONTAINS(textOf(loopFindings(displayFrames(61, 600), "fixed").back()),
                        "every 1 s a frame runs one step too few");
    }

    void remediesNameTheEnginesSetting()
    {
        const Finding godot = loopFindings(displayFrames(144, 600), "godot").front();
        VERIFY_CONTAINS(textOf(godot), "Turn on physics_interpolation");
        QCOMPARE(godot.suggestedLoop, "godot:physics_interpolation=on");
        VERIFY_CONTAINS(textOf(loopFindings(displayFrames(2, 50), "unity").front()),
                        "Time.maximumDeltaTime to 0.52 s");
    }

    void judderIsCuredByTheEnginesOwnSettingFirst_data()
    {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("suggested");
        QTest::newRow("unity") << "Set Rigidbody.interpolation" << "unity:interpolate=on";
        QTest::newRow("bevy") << "Draw each Transform" << "bevy:interpolate=on";
        QTest::newRow("phaser") << "Turn off arcade.fixedStep" << "phaser:fixed=off";
        QTest::newRow("monogame") << "Turn off IsFixedTimeStep" << "monogame:fixed=off";
        QTest::newRow("glaiel:unlocked=off") << "Turn on unlock_framerate" << "glaiel";
        QTest::newRow("mainloop:interpolate=off")
            << "Draw between the last two states, by the interpolationPercentage" << "mainloop";
    }

    void judderIsCuredByTheEnginesOwnSettingFirst()
    {
        QFETCH(QString, start);
        const auto findings = loopFindings(displayFrames(144, 600), QTest::currentDataTag());
        QCOMPARE(idsOf(findings), "rate-mismatch");
        QVERIFY2(findings[0].remedy.starts_with(start.toStdString()), findings[0].remedy.c_str());
        QTEST(QString::fromStdString(findings[0].suggestedLoop.value_or("")), "suggested");
        QVERIFY(!textOf(findings[0]).contains("steady"));
    }

    void steadyIsNamedLastWhereItWouldDoBetterStill()
    {
        const Finding finding = loopFindings(referenceTrace("jitter-60"), "unity").front();
        QCOMPARE(finding.suggestedLoop, "unity:interpolate=on");
        VERIFY_CONTAINS(textOf(finding), QRegularExpression("Rigidbody.*In a loop of your own, steady"));
    }

    void aCapOfOneStepDropsTime()
    {
        const Finding finding = loopFindings(displayFrames(144, 144), "fixed:max=1").front();
        QCOMPARE(finding.id, "dropped-time");
        VERIFY_CONTAINS(textOf(finding), "200 ms");
        VERIFY_CONTAINS(textOf(finding), "on every step");
        QCOMPARE(finding.suggestedLoop, "fixed");
    }

    void aLongStallHasNoCure()
    {
        const Finding finding = loopFindings(Deltas{16ms, 17ms, 5s, 16ms}, "fixed").front();
        QCOMPARE(finding.firstFrame, 3);
        QVERIFY(!finding.suggestedLoop);
        VERIFY_CONTAINS(textOf(finding), "No loop can cure");
        for (const StepperInfo& stepper : allSteppers()) {
            for (const Finding& other : loopFindings(referenceTrace("hitches"), stepper.id))
                QVERIFY2(other.id != "dropped-time" || !other.suggestedLoop, stepper.id.c_str());
        }
    }

    void spiralsAreSeenWithOrWithoutTheCost()
    {
        for (const char* spec : {"fixed", "bevy", "godot", "unity"}) {
            for (const Nanoseconds cost : {26ms, 40ms}) {
                const Deltas deltas = underLoad(spec, cost);
                QCOMPARE(idsOf(loopFindings(deltas, spec)), "spiral dropped-time");
                const Finding told = loopFindings(deltas, spec, cost).front();
                QVERIFY(told.id == "spiral" && told.suggestedLoop);
                const char* cure = told.suggestedLoop->c_str();
                QVERIFY(!idsOf(loopFindings(underLoad(cure, cost), cure, cost)).contains("spiral"));
            }
            QVERIFY(!idsOf(loopFindings(underLoad(spec, 10ms), spec)).contains("spiral"));
            QVERIFY(!idsOf(loopFindings(displayFrames(2, 100), spec)).contains("spiral"));
        }
    }

    void everySuggestionCuresItsFinding()
    {
        int suggestions = 0;
        for (const StepperInfo& stepper : allSteppers()) {
            for (const char* name :
                 {"steady-60", "steady-144", "jitter-60", "ntsc-59.94", "vrr", "hitches", "steady-30"}) {
                const Deltas deltas = referenceTrace(name);
                for (const Finding& finding : loopFindings(deltas, stepper.id)) {
                    QVERIFY(finding.firstFrame >= 1 && finding.firstFrame <= finding.lastFrame &&
                            finding.lastFrame <= std::ssize(deltas));
                    QVERIFY(!finding.evidence.empty() && !finding.remedy.empty());
                    if (!finding.suggestedLoop || finding.id == "dropped-time")
                        continue;
                    ++suggestions;
                    QVERIFY(
                        !idsOf(loopFindings(deltas, *finding.suggestedLoop)).contains(finding.id.c_str()));
                }
            }
        }
        QVERIFY(suggestions > 20);
    }

    void noCureIsTriedThatPassesTheLimitOnSteps()
    {
        QCOMPARE(idsOf(loopFindings(displayFrames(1, 20), "bevy:rate=10000")), "dropped-time");
        QCOMPARE(idsOf(loopFindings(displayFrames(144, 600), "unity:clamp=100000")), "rate-mismatch");
    }

    void oddInputIsSafe()
    {
        for (const Deltas& deltas :
             {Deltas{}, Deltas{0ms}, Deltas(500, 0ms), Deltas(500, 1ns), Deltas(50, 24h)}) {
            QCOMPARE(idsOf(frameFindings(deltas)), "");
            QVERIFY(std::isfinite(guessDisplay(deltas)));
            for (const StepperInfo& stepper : allSteppers()) {
                for (const Finding& finding : loopFindings(deltas, stepper.id))
                    QVERIFY2(!textOf(finding).contains("nan") && !textOf(finding).contains("inf"),
                             qPrintable(textOf(finding)));
            }
        }
    }
};

LOOPSCOPE_TEST(LoopFindingsTest)
#include "tst_loop_findings.moc"
