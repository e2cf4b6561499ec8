#include "core/loop/registry.h"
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

    void whatARemedyNamesWorksInASpec()
    {
        for (const char* spec :
             {"unity:Rigidbody.interpolation=on", "unity:Rigidbody2D.interpolation=Interpolate",
              "bevy:Time<Fixed>::overstep_fraction=on", "mainloop:interpolationPercentage=true"})
            QVERIFY2(LoopSpec::parse(spec).settings.isOn("interpolate"), spec);
        QCOMPARE(LoopSpec::parse("unity:interpolation=None").text(), "unity");
        for (const StepperInfo& info : allSteppers()) {
            for (const Option& option : info.options) {
                const std::string value = option.text(option.toEngine(option.initial));
                VERIFY_NEAR(
                    LoopSpec::parse(info.id + ":" + option.label() + "=" + value).settings[option.key],
                    option.initial, 1e-6);
            }
            if (!info.howToInterpolate.isEmpty())
                VERIFY_CONTAINS(QString::fromStdString(info.howToInterpolate.text()),
                                Settings(info.options).find("interpolate")->label().c_str());
        }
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

    void aSchedulerLosesNothingToRounding()
    {
        FakeTime time;
        Scheduler scheduler;
        Loop loop({}, {.spec = "per-frame:rate=30", .time = &time});
        loop.drive(scheduler, {});
        scheduler.after(1, 1s);
        for (int frame = 0; frame <= 30; ++frame)
            loop.advance();
        QCOMPARE(scheduler.now(), 1s);
        QVERIFY(!scheduler.isPending(1));
    }

    void aSourceThatFailsToStartLeavesTheLoopStopped()
    {
        struct BrokenFrames : ManualFrames {
            void start(Listener /*given*/) override { throw InputError("no display"); }
        } frames;
        Loop loop({});
        QCOMPARE(errorFrom([&] { loop.start(frames); }), "no display");
        QVERIFY(!loop.isRunning());
    }

    void theStepperCanBeChangedInPlay()
    {
        FakeTime time;
        Loop loop({}, {.time = &time});
        loop.advance();
        loop.stepper() = Stepper("fixed:rate=100");
        time.advance(45ms);
        QCOMPARE(loop.advance(), 4);
    }

    void anyDeltaOrInheritanceLeavesAStepperWorking()
    {
        for (const StepperInfo& info : allSteppers()) {
            Stepper stepper(info.id);
            stepper.inherit(std::nan(""));
            QCOMPARE(stepper.advance(Nanoseconds::max()).raw, 24h);
            double simulated = 0;
            for (int frame = 0; frame < 10; ++frame)
                simulated += stepper.advance(20ms).simulated();
            QVERIFY2(simulated > 0.1, info.id.c_str());
        }
    }
};

LOOPSCOPE_TEST(LoopTest)
#include "tst_loop.moc"
