#include "core/loop/godot_smoother.h"
#include "core/loop/registry.h"
#include "core/run/run.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class SteppersTest : public QObject {
    Q_OBJECT

    static std::vector<FrameSteps> stepped(const char* spec, const std::vector<double>& milliseconds)
    {
        Stepper stepper(spec);
        std::vector<FrameSteps> frames;
        for (const Nanoseconds delta : deltasFromMs(milliseconds))
            frames.push_back(stepper.advance(delta));
        return frames;
    }

    static std::vector<double> boxPositions(const char* spec, double speed, const Deltas& deltas)
    {
        Run run({.lanes = {{spec}}, .boxSpeed = speed});
        std::vector<double> drawn;
        for (const Nanoseconds delta : deltas) {
            run.advance(delta);
            drawn.push_back(std::round(run.now().lanes().front().scene()->box()->drawn().back() * 1e4) / 1e4);
        }
        return drawn;
    }

private slots:
    void matchesTheOriginal_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::addColumn<QString>("trace");
        for (const QString& loop :
             QDir(dataPath("reference/golden")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            for (const QString& file : QDir(dataPath("reference/golden/" + loop)).entryList(QDir::Files))
                QTest::newRow(qPrintable(loop + '/' + file)) << loop << file.chopped(4);
        }
    }

    void matchesTheOriginal()
    {
        QFETCH(QString, loop);
        QFETCH(QString, trace);
        const auto rows = tableRows(readBytes(dataPath("reference/golden/" + loop + '/' + trace + ".csv")));
        const Deltas deltas = referenceTrace(trace);
        QCOMPARE(rows.size(), std::ssize(deltas));
        const bool isEngine = LoopSpec::parse(loop.toStdString()).info->isEngine;
        Stepper stepper(loop.toStdString());
        int stepsAhead = 0;
        for (qsizetype index = 0; index < rows.size(); ++index) {
            const FrameSteps frame = stepper.advance(deltas[index]);
            const QByteArrayList& row = rows[index];
            stepsAhead += frame.steps - row[1].toInt();
            if (isEngine)
                QCOMPARE(frame.steps, row[1].toInt());
            VERIFY_NEAR(frame.dt * 1000, row[2].toDouble(), isEngine ? 2e-6 : 1e-3);
            VERIFY_NEAR(stepsAhead + frame.alpha, row[3].toDouble(), isEngine ? 2e-6 : 1e-3);
        }
    }

    void fixedTakesTheStepsThatAreDue()
    {
        VERIFY_NEAR(totalsOf("fixed:max=10", deltasFromMs(std::vector(60, 1000.0 / 60))).steps(), 59.5, 0.5);
        QCOMPARE(
            totalsOf("fixed:max=10", deltasFromMs({110, 90, 130, 80, 120, 95, 105, 120, 65, 85})).steps(),
            60);
        QCOMPARE(totalsOf("fixed", deltasFromMs({5000})).steps(), 5);
        QCOMPARE(totalsOf("fixed:max=1", simulatedFrames("hz=144", 144)).steps(), 48);
    }

    void theBoxShowsEachRule()
    {
        QCOMPARE(boxPositions("per-frame", 600, simulatedFrames("hz=60", 60)).back(), 600.0);
        QCOMPARE(boxPositions("per-frame", 600, simulatedFrames("hz=144", 144)).back(), 1440.0);
        const Deltas uneven = deltasFromMs({400, 200, 400, 100});
        using Positions = std::vector<double>;
        QCOMPARE(boxPositions("raw", 100, uneven), (Positions{40, 60, 100, 110}));
        QCOMPARE(boxPositions("variable", 100, uneven), (Positions{10, 20, 30, 40}));
        QCOMPARE(boxPositions("laya", 100, uneven), (Positions{0, 40, 60, 100}));
        QCOMPARE(boxPositions("laya:mode=slow", 100, uneven), (Positions{0, 0, 0, 60}));
        QCOMPARE(boxPositions("fixed:rate=4,interpolate=on", 100, uneven), (Positions{15, 35, 75, 85}));
    }

    void substepRunsFullPiecesThenTheRest()
    {
        const auto frames = stepped("substep", {70, 100, 300, 0});
        QCOMPARE(frames[0].steps, 2);
        QCOMPARE(frames[0].lengthOf(0), 0.05);
        QCOMPARE(frames[0].lengthOf(1), 0.02);
        QCOMPARE(frames[1].steps, 2);
        QCOMPARE(frames[2].dropped, 0.2);
        QCOMPARE(frames[3].steps, 0);
    }

    void loopsWithoutReferencesFollowTheirRules()
    {
        const auto unity = stepped("unity", {1000, 1000});
        QCOMPARE(unity[0].steps, 16);
        QCOMPARE(unity[1].steps, 17);
        VERIFY_NEAR(unity[0].dropped, 2.0 / 3, 1e-6);
        const auto gaffer = stepped("gaffer", {15, 1000});
        VERIFY_NEAR(gaffer[0].blend, 0.5, 1e-9);
        QCOMPARE(gaffer[1].steps, 25);
        QCOMPARE(gaffer[1].dropped, 0.75);
        QCOMPARE(Stepper("scaled:rate=10").traits().step, 1.0 / 24);
    }

    void engineSettingsTakeEffect()
    {
        QCOMPARE(stepped("bevy:relative_speed=2", {1000})[0].steps, 32);
        QCOMPARE(stepped("monogame:IsFixedTimeStep=false", {40})[0].step, 0.04);
        QVERIFY(stepped("monogame", {110})[0].runningSlowly);
        QCOMPARE(stepped("mainloop:reset=on", {10'000})[0].accumulator, 0.0);
        QCOMPARE(stepped("mainloop:limit=30", {20, 20})[1].steps, 2);
        QCOMPARE(stepped("phaser:smoothStep=off", {510})[0].steps, 30);
        QCOMPARE(stepped("phaser:smoothStep=off,timeScale=2", {510})[0].steps, 15);
        QCOMPARE(stepped("phaser:smoothing=off,limit=30", {20, 20})[1].dt, 0.04);
        QCOMPARE(totalsOf("glaiel:unlocked=off,multiplicity=2", simulatedFrames("hz=60", 4)).steps(), 2);
        QCOMPARE(stepped("godot:time_scale=2", {17})[0].step, 2.0 / 60);
        const Deltas jitter = referenceTrace("jitter-60");
        VERIFY_NEAR(*totalsOf("godot:interpolate=on", jitter, 60).animationError() * 1000, 0.00, 0.006);
        VERIFY_NEAR(*totalsOf("godot:physics_interpolation=on", jitter, 60).animationError() * 1000, 0.23,
                    0.006);
    }

    void phaserCoolsDownAgainOnFocus()
    {
        Stepper phaser("phaser:panicMax=1,deltaHistory=1");
        phaser.advance(fromMs(50));
        QCOMPARE(phaser.advance(fromMs(50)).dt, 0.05);
        phaser.refocus();
        QCOMPARE(phaser.advance(fromMs(50)).dt, 1.0 / 60);
    }

    /// The steps are those of Phaser 3.90's own code, for a window that returns 1/60 s before the sixth
    /// frame.
    void phaserNeverSeesTheTimeThatItWasHidden_data()
    {
        QTest::addColumn<QList<int>>("steps");
        QTest::newRow("phaser:smoothStep=false") << QList<int>{1, 1, 1, 1, 1, 1, 2, 1, 1};
        QTest::newRow("phaser:smoothStep=false,limit=30") << QList<int>{0, 2, 0, 2, 0, 0, 2, 0, 3};
        QTest::newRow("phaser:panicMax=0,deltaHistory=1") << QList<int>{1, 1, 1, 1, 1, 1, 2, 1, 1};
        QTest::newRow("phaser:smoothStep=false,fixedStep=false") << QList<int>(9, 1);
    }

    void phaserNeverSeesTheTimeThatItWasHidden()
    {
        Run run({.lanes = {{QTest::currentDataTag()}}});
        const Lane& lane = run.now().lanes().front();
        QList<int> steps;
        for (const double ms : {20, 20, 20, 20, 20, 3000, 20, 20, 20}) {
            if (ms > 20)
                run.post(event::Refocused{});
            run.advance(fromMs(ms));
            steps << lane.lastFrame().stepping.steps;
        }
        QTEST(steps, "steps");
        QVERIFY(lane.totals().dropped() > 2.98);
        VERIFY_NEAR(lane.totals().drift(), 0, 1e-9);
    }

    void phaserScalesOnlyFixedSteps()
    {
        const Deltas deltas = referenceTrace("hitches");
        const Smoothness plain = totalsOf("phaser:fixedStep=false", deltas);
        for (const QString scale : {"0.5", "2"}) {
            const Smoothness scaled = totalsOf("phaser:fixedStep=false,timeScale=" + scale, deltas);
            QCOMPARE(scaled.dropped(), plain.dropped());
            QCOMPARE(scaled.drift(), plain.drift());
        }
    }

    void unityNeverClampsBelowAStep_data()
    {
        QTest::addColumn<double>("dt");
        QTest::newRow("unity:maximumDeltaTime=0.005") << 0.02;
        QTest::newRow("unity:maximumDeltaTime=0") << 0.02;
        QTest::newRow("unity:fixedDeltaTime=0.5") << 0.5;
        QTest::newRow("unity:maximumDeltaTime=0.03") << 0.03;
        QTest::newRow("bevy:max_delta=5") << 0.005;
    }

    void unityNeverClampsBelowAStep() { QTEST(stepped(QTest::currentDataTag(), {2000})[0].dt, "dt"); }

    void aGuardCanBeLifted_data()
    {
        QTest::addColumn<int>("steps");
        QTest::newRow("bevy:max_delta=Duration::MAX") << 640;
        QTest::newRow("unity:maximumDeltaTime=Mathf.Infinity,timeScale=2") << 1000;
        QTest::newRow("monogame:MaxElapsedTime=TimeSpan.MaxValue") << 600;
        QTest::newRow("phaser:min=0,panicMax=0,deltaHistory=1") << 600;
    }

    void aGuardCanBeLifted()
    {
        const auto frames = stepped(QTest::currentDataTag(), {10'001, toMs(limits::delta)});
        QTEST(frames[0].steps, "steps");
        QCOMPARE(frames[0].dropped, 0.0);
        VERIFY_NEAR(frames[1].steps, limits::stepsPerFrame - 1, 1);
        QVERIFY(frames[1].dropped > 80'000);
    }

    void godotStepsOnWhileTimeStandsStill()
    {
        Stepper frozen("godot:Engine.time_scale=0");
        Stepper usual("godot");
        frozen.inherit(0.01);
        usual.inherit(0);
        for (const Nanoseconds delta : referenceTrace("hitches")) {
            const FrameSteps frame = frozen.advance(delta);
            QCOMPARE(frame.steps, usual.advance(delta).steps);
            QCOMPARE(frame.dt + frame.simulated() + frame.dropped + frame.accumulator, 0.0);
        }
    }

    void unityExtrapolatesToTheClock()
    {
        QCOMPARE(boxPositions("unity:interpolation=Extrapolate", 1000, deltasFromMs({30, 7, 11})),
                 (std::vector<double>{30, 37, 48}));
    }

    void layaSleepsForASecond()
    {
        QCOMPARE(boxPositions("laya:frameRate=sleep", 1000, deltasFromMs({600, 399, 1, 999, 2})),
                 (std::vector<double>{0, 0, 0, 0, 1000}));
    }

    void godotRestartsItsEstimate_data()
    {
        QTest::addColumn<int>("delta");
        QTest::addColumn<int>("readings");
        QTest::addColumn<int>("estimate");
        // After one reading of 60 Hz, how many readings at another rate move the estimate, and where to.
        QTest::newRow("one below, three times") << 16949 << 3 << 59;
        QTest::newRow("far below, sixteen times") << 20000 << 16 << 59;
        QTest::newRow("one above, twice") << 16393 << 2 << 61;
        QTest::newRow("far above, twice: half the way") << 10000 << 2 << 80;
    }

    void godotRestartsItsEstimate()
    {
        QFETCH(int, delta);
        QFETCH(int, readings);
        GodotSmoother smoother;
        for (int frame = 1; frame < 60 * (1 + readings); ++frame)
            smoother.smooth(frame <= 60 ? 16667 : delta);
        QCOMPARE(smoother.estimate(), 60);
        smoother.smooth(delta);
        QTEST(static_cast<int>(smoother.estimate()), "estimate");
    }

    void godotPassesTinyDeltasUnsnapped()
    {
        GodotSmoother smoother;
        for (int frame = 0; frame < 180; ++frame)
            smoother.smooth(16667);
        QCOMPARE(smoother.smooth(999), 999);
        QCOMPARE(smoother.smooth(1000), 16666);
    }

    void godotFloorsItsDeltaAndStepsForTheExcess()
    {
        QCOMPARE(stepped("godot:jitter_fix=0", {0})[0].dt, double{1e-6F});
        // At 1000 Hz, 0.999 ms leaves the accumulator 1 us short of a step. Two empty frames each get the
        // 1 us floor; the second tips the accumulator over, and that step is one that the count never saw.
        const auto frames = stepped("godot:rate=1000,jitter_fix=0", {0.999, 0, 0});
        QCOMPARE(frames[0].steps + frames[1].steps, 0);
        QCOMPARE(frames[2].steps, 1);
        VERIFY_NEAR(frames[2].accumulator, 1e-6, 1e-12);
    }

    void everyLoopKeepsItsPromisesOnWildFrames()
    {
        std::mt19937 random(7);
        for (const StepperInfo& info : allSteppers()) {
            Stepper stepper(info.id);
            for (int frame = 0; frame < 2000; ++frame) {
                const Nanoseconds delta =
                    frame % 97 == 0 ? limits::delta : fromMs(random() % 9000 / 100.0 - 10);
                Stepper copy = stepper;
                const FrameSteps steps = stepper.advance(delta);
                QVERIFY2(steps.steps >= 0 && steps.steps <= stepper.traits().maxSteps, info.id.c_str());
                QVERIFY(steps.raw.count() >= 0 && steps.dropped >= 0 && std::isfinite(steps.alpha));
                QCOMPARE(copy.advance(delta).accumulator, steps.accumulator);
            }
        }
    }

    void noTimeGoesMissing()
    {
        for (const char* loop :
             {"fixed", "variable", "substep", "raw", "laya", "bevy", "unity", "mainloop", "gaffer"})
            VERIFY_NEAR(totalsOf(loop, referenceTrace("hitches")).drift(), 0, 1e-9);
    }

    void specsAreReadAsPeopleTypeThem_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("shortest");
        QTest::newRow("defaults") << "fixed:rate=60" << "fixed";
        QTest::newRow("spaces and case") << " Fixed: max = 8 , Rate=120" << "fixed:rate=120,max=8";
        QTest::newRow("decimal comma") << "fixed:rate=59,94,max=8" << "fixed:rate=59.94,max=8";
        QTest::newRow("the engine's name and unit") << "unity:fixedDeltaTime=0.01" << "unity:rate=100";
        const auto same = [](const char* typed, const char* shortest) {
            QTest::newRow(typed) << typed << shortest;
        };
        same("godot:vsync_mode=0", "godot:vsync=disabled");
        same("godot:vsync_mode=1", "godot");
        same("godot:vsync_mode=2,max=3", "godot:max=3,vsync=adaptive");
        same("godot:vsync_mode=3", "godot:vsync=mailbox");
        same("godot:vsync_mode=DisplayServer.VSYNC_DISABLED", "godot:vsync=disabled");
        same("godot:vsync_mode=DisplayServer.VSyncMode.Mailbox", "godot:vsync=mailbox");
        same("godot:delta_smoothing=0,physics_interpolation=1",
             "godot:physics_interpolation=on,smoothing=off");
        same("godot:Engine.time_scale=0", "godot:scale=0");
        same("mainloop:setMaxAllowedFPS=Infinity", "mainloop");
        same("phaser:fps.limit=Number.POSITIVE_INFINITY,fps.min=0", "phaser:min=0");
        same("phaser:panicMax=Infinity", "phaser:cooldown=1000000000");
        same("unity:interpolation=RigidbodyInterpolation2D.Interpolate", "unity:interpolate=on");
        same("unity:interpolation=2", "unity:interpolate=extrapolate");
        same("laya:frameRate=Laya.Stage.FRAME_MOUSE", "laya:mode=mouse");
        same("glaiel:display_framerate=0,unlock_framerate=0", "glaiel:unlocked=off");
    }

    void specsAreReadAsPeopleTypeThem()
    {
        QFETCH(QString, typed);
        QTEST(QString::fromStdString(Stepper(typed.toStdString()).spec()), "shortest");
    }

    void aBadSpecSaysWhereAndWhy_data()
    {
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("message");
        QTest::newRow("name") << "fixd" << "the loops are fixed, smooth, steady";
        QTest::newRow("option") << "fixed:rat=1"
                                << "column 7: fixed has no option 'rat'; its options are rate, max";
        QTest::newRow("number") << "fixed:rate=nan" << "column 12: 'nan' is not a number";
        QTest::newRow("range") << "fixed:rate=0" << "1 to 10000 Hz";
        QTest::newRow("fraction") << "fixed:max=1.5" << "whole";
        QTest::newRow("thousands") << "fixed:rate=1,000" << "thousands";
        QTest::newRow("twice") << "fixed:max=1,max=2" << "twice";
        QTest::newRow("no value") << "fixed:max" << "max=5";
        QTest::newRow("choice") << "laya:mode=quick" << "fast or slow";
        QTest::newRow("no such mode") << "godot:vsync_mode=4" << "'4' is not a choice";
        QTest::newRow("a fraction of a toggle") << "godot:delta_smoothing=0.1" << "'0.1' is not a choice";
        QTest::newRow("an endless rate") << "phaser:arcade.fps=Infinity" << "'Infinity' is not a number";
        QTest::newRow("a scale that hangs Phaser") << "phaser:timeScale=0" << "0.01 to 100";
        QTest::newRow("too many steps") << "bevy:rate=10000,clamp=5000" << "limit is 10,000";
    }

    void aBadSpecSaysWhereAndWhy()
    {
        QFETCH(QString, spec);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorFrom([&] { LoopSpec::parse(spec.toStdString()); }), message);
    }
};

LOOPSCOPE_TEST(SteppersTest)
#include "tst_steppers.moc"
