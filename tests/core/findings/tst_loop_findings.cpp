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

    void aLimiterIsNotTakenForJudder_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::addColumn<QString>("frames");
        QTest::addColumn<QString>("updates");
        const auto row = [](const char* loop, const char* frames, const char* updates) {
            QTest::addRow("%s on %s", loop, frames) << loop << frames << updates;
        };
        row("phaser:limit=60", "hz=144", "of 144 a second, it updates on 48.");
        row("mainloop:limit=60", "hz=144", "of 144 a second, it updates on 48.");
        row("phaser:limit=60,fixed=off", "hz=165", "of 165 a second, it updates on 55.");
        row("mainloop:limit=60", "hz=75,hitch=190,hitch-every=1000", "of 75 a second, it updates on 37.5.");
        row("phaser:limit=30", "hz=60", "of 60 a second, it updates on 2");
        row("phaser:limit=40", "hz=60", "of 60 a second, it updates on 30.");
        row("laya:mode=slow", "hz=120", "of 120 a second, it updates on 60.");
        row("glaiel:unlocked=off,multiplicity=2", "hz=60", "of 60 a second, it updates on 30.");
    }

    void aLimiterIsNotTakenForJudder()
    {
        QFETCH(QString, loop);
        QFETCH(QString, frames);
        QFETCH(QString, updates);
        const Deltas deltas = simulatedFrames(frames, 600);
        const auto findings = loopFindings(deltas, loop.toStdString());
        QCOMPARE(idsOf(findings), "frame-limit");
        VERIFY_CONTAINS(textOf(findings[0]), updates);
        QCOMPARE(idsOf(loopFindings(deltas, findings[0].suggestedLoop.value())), "");
    }

    void aLimitThatIsMissedGetsOneThatIsMet()
    {
        for (const double hz : {60, 120, 144, 240}) {
            const Deltas deltas = simulatedFrames(QString("hz=%1,noise=0.2").arg(hz), 900);
            const QString text = textOf(loopFindings(deltas, "mainloop:limit=30").front());
            const auto offer =
                QRegularExpression(R"(to (\d+) Hz. On these frames that gives (\S+))").match(text);
            QVERIFY2(offer.captured(2).toDouble() >= 29.9, qPrintable(text));
            VERIFY_CONTAINS(
                textOf(loopFindings(deltas, "mainloop:limit=" + offer.captured(1).toStdString())[0]),
                "it updates on " + offer.captured(2) + '.');
        }
        QCOMPARE(idsOf(loopFindings(simulatedFrames("hz=60", 600), "mainloop:limit=61")), "");
    }

    void framesThatMissTheDisplayNeedVsync_data()
    {
        QTest::addColumn<double>("display");
        QTest::addColumn<QString>("effect");
        QTest::newRow("hz=62.5") << 60.0 << "Every 400 ms, a frame is never shown";
        QTest::newRow("hz=144,noise=0.3") << 60.0 << "58.3% of the frames are never shown";
        QTest::newRow("hz=58") << 60.0 << "Every 500 ms, a picture stays for one refresh more";
        QTest::newRow("hz=50") << 144.0 << "Every 167 ms, a picture stays for one refresh less";
        QTest::newRow("hz=72,noise=0.5") << 144.0 << "";
        QTest::newRow("hz=59.94,noise=1,hitch-chance=2") << 59.94 << "";
        QTest::newRow("hz=75") << 0.0 << "";
    }

    void framesThatMissTheDisplayNeedVsync()
    {
        QFETCH(double, display);
        QFETCH(QString, effect);
        const Deltas deltas = simulatedFrames(QTest::currentDataTag(), 1200);
        const LaneStretch lane = wholeLane(deltas, "per-frame", display);
        QCOMPARE(idsOf(frameFindings(lane)).contains("display-mismatch"), !effect.isEmpty());
        for (const Finding& finding : loopFindings(lane)) {
            if (finding.id == "wrong-speed")
                continue;
            VERIFY_CONTAINS(textOf(finding), effect);
            QCOMPARE(textOf(finding).contains("vsync"), !effect.isEmpty());
        }
    }

    void onlyAnUnintendedSpeedIsWrong()
    {
        const auto isWrong = [](const char* frames, const char* loop) {
            return idsOf(loopFindings(simulatedFrames(frames, 1200), loop)).contains("wrong-speed");
        };
        QVERIFY(isWrong("hz=61", "per-frame"));
        QVERIFY(!isWrong("hz=60.4", "per-frame"));
        QVERIFY(!isWrong("hz=60", "godot:scale=2"));
        QVERIFY(!isWrong("hz=60,hitch=400,hitch-every=100", "fixed"));
    }

    void aTimeScaleChangesWhatAStepMayCost()
    {
        const Deltas deltas = displayFrames(60, 100);
        QVERIFY(!idsOf(loopFindings(deltas, "godot:time_scale=0.1", 5ms)).contains("spiral"));
        QVERIFY(!idsOf(loopFindings(deltas, "unity:timeScale=0.5", 30ms)).contains("spiral"));
        QCOMPARE(loopFindings(deltas, "unity:timeScale=4", 10ms).at(0).suggestedLoop,
                 "unity:rate=20,scale=4");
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
