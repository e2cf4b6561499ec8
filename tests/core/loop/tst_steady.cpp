#include "core/frames/simulated_display.h"
#include "core/run/run.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;

class SteadyTest : public QObject {
    Q_OBJECT

    static double errorMs(const Deltas& deltas, double displayHz)
    {
        return *totalsOf("steady", deltas, displayHz).animationError() * 1000;
    }

private slots:
    void isSmoothOnTheReferenceTraces_data()
    {
        QTest::addColumn<double>("display");
        QTest::addColumn<double>("most");
        constexpr double roundsToZero = 0.005; // as in the manual's table
        for (const double hz : {30, 60, 144})
            QTest::addRow("steady-%g", hz) << hz << roundsToZero;
        QTest::newRow("ntsc-59.94") << 59.94 << roundsToZero;
        QTest::newRow("jitter-60") << 60.0 << 0.011;
        QTest::newRow("coarse-1ms") << 60.0 << roundsToZero;
        for (const char* variable : {"vrr", "hitches", "slowdown"})
            QTest::newRow(variable) << 0.0 << roundsToZero;
    }

    void isSmoothOnTheReferenceTraces()
    {
        QFETCH(double, display);
        QFETCH(double, most);
        VERIFY_NEAR(errorMs(referenceTrace(QTest::currentDataTag()), display), 0, most);
    }

    void isSmoothOnGeneratedFamilies_data()
    {
        QTest::addColumn<double>("display");
        for (const double hz : {30.0, 50.0, 59.94, 75.0, 120.0, 144.0, 165.0, 240.0}) {
            for (const char* faults :
                 {"noise=0.1", "noise=0.5", "clock=1", "clock=1,noise=0.3",
                  "noise=0.4,hitch=30,hitch-chance=4", "noise=0.4,hitch=300,hitch-every=2000"})
                QTest::addRow("hz=%g,%s", hz, faults) << hz;
        }
        for (const char* range :
             {"hz=144,vrr=48", "hz=62,vrr=58", "hz=70,vrr=50", "hz=240,vrr=120", "hz=40,vrr=25",
              "hz=125,vrr=52,clock=1", "hz=120,vrr=60,hitch=90,hitch-chance=1"})
            QTest::newRow(range) << 0.0;
    }

    void isSmoothOnGeneratedFamilies()
    {
        QFETCH(double, display);
        for (int seed = 100; seed < 105; ++seed) {
            const QString settings = QString("%1,display-seed=%2").arg(QTest::currentDataTag()).arg(seed);
            VERIFY_NEAR(errorMs(simulatedFrames(settings, 2400), display), 0, display > 0 ? 0.01 : 0.025);
        }
    }

    void isSmoothOnTenMinutesOfVariableRefresh()
    {
        VERIFY_NEAR(errorMs(simulatedFrames("hz=125,vrr=52", 45'000), 0), 0, 0.005);
    }

    void followsAChangeOfDisplay()
    {
        const std::vector<std::pair<QString, QString>> parts{
            {"hz=60", ",noise=0.7"}, {"hz=125,vrr=52", ""}, {"hz=144", ",clock=1"},
            {"hz=60", ",noise=0.3"}, {"hz=90,vrr=60", ""},  {"hz=120", ",noise=0.5"},
            {"hz=30", ",noise=0.5"}};
        Stepper steady("steady");
        double error = 0;
        int frames = 0;
        for (const auto& [display, faults] : parts) {
            const Deltas truth = simulatedFrames(display, 900);
            const Deltas read = simulatedFrames(display + faults, 900);
            for (std::size_t index = 0; index < read.size(); ++index, ++frames)
                error += std::abs(steady.advance(read[index]).dt * 1000 - toMs(truth[index]));
        }
        VERIFY_NEAR(error / frames, 0, 0.01);
    }

    void neverGoesBackAndNeverDriftsAStep_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::addColumn<int>("hours");
        QTest::newRow("hz=59.94,noise=0.7,hitch=700,hitch-chance=0.01") << "steady" << 24;
        QTest::newRow("hz=125,vrr=20,noise=3,clock=1") << "steady:rate=500,max=3" << 1;
    }

    void neverGoesBackAndNeverDriftsAStep()
    {
        QFETCH(QString, loop);
        QFETCH(int, hours);
        Settings settings(SimulatedDisplay::options());
        settings.read(QTest::currentDataTag(), {}, "the display");
        SimulatedDisplay display(settings);
        Run run({.lanes = {{loop.toStdString()}}}, {}, Run::History::None);
        const Lane& lane = run.now().lanes().front();
        double shown = -1;
        double furthestBack = 0;
        double worstDrift = 0;
        while (run.now().time() < std::chrono::hours(hours)) {
            run.advance(display.next({}));
            furthestBack = std::max(furthestBack, shown - lane.lastFrame().shown);
            shown = lane.lastFrame().shown;
            worstDrift = std::max(worstDrift, std::abs(lane.totals().drift()));
        }
        VERIFY_NEAR(furthestBack, 0, 1e-10);
        VERIFY_NEAR(worstDrift, 0, lane.traits().step);
    }
};

LOOPSCOPE_TEST(SteadyTest)
#include "tst_steady.moc"
