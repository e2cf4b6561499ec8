#include "core/findings/review.h"
#include "tests/core/findings/finding_samples.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class ReviewTest : public QObject {
    Q_OBJECT

    static constexpr Nanoseconds usual = 16'667us;

    static Review reviewOf(const Deltas& deltas) { return reviewFrames(wholeLane(deltas)); }
    static Review reviewOf(const Measurements& capture)
    {
        return reviewFrames(wholeLane(capture.deltas), &capture);
    }

    static std::vector<double> periodsOf(const Review& review)
    {
        std::vector<double> periods;
        for (const Finding& finding : review.findings) {
            if (finding.period)
                periods.push_back(*finding.period);
        }
        std::ranges::sort(periods);
        return periods;
    }

    static void addChannel(Measurements& capture, const char* name, Channel::Role role,
                           const std::function<double(int)>& valueAt)
    {
        Channel& channel = capture.channels.emplace_back(Channel{name, "ms", role});
        for (int index = 0; index < std::ssize(capture.deltas); ++index) {
            channel.values.set(index, static_cast<float>(valueAt(index)));
            channel.tally(valueAt(index));
        }
    }

private slots:
    void twoTimersAreTwoPeriodsAmongStrays()
    {
        int found = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            const std::array periods{1.3 + 0.04 * seed, 3.1 + 0.07 * seed};
            std::array due{0.4, 1.1};
            Deltas deltas;
            for (Nanoseconds time{}; time < 70s; time += deltas.back()) {
                const double clock = toSeconds(time);
                deltas.push_back(random() % 400 == 0 ? 45ms : usual);
                for (const int timer : {0, 1}) {
                    deltas.back() += clock >= due[timer] ? 40ms * (timer + 1) : 0ms;
                    due[timer] += clock >= due[timer] ? periods[timer] : 0;
                }
            }
            const std::vector<double> seen = periodsOf(reviewOf(deltas));
            found += seen.size() == 2 && std::abs(seen[0] - periods[0]) < 0.03 &&
                             std::abs(seen[1] - periods[1]) < 0.05
                         ? 1
                         : 0;
        }
        QCOMPARE(found, 20);
    }

    void aPeriodIsFoundAfterManyStrays()
    {
        std::mt19937 random(7);
        Deltas deltas(100'000, usual);
        for (int count = 0; count < 900; ++count)
            deltas[random() % 70'000] = 50ms;
        for (std::size_t index = 70'000; index < deltas.size(); index += 300)
            deltas[index] = 50ms;
        const std::vector<double> periods = periodsOf(reviewOf(deltas));
        QCOMPARE(periods.size(), 1U);
        VERIFY_NEAR(periods[0], 5.03, 0.02);
    }

    void hitchesAtRandomSeldomSeemToRecur()
    {
        int falseAlarms = 0;
        std::mt19937 random(5);
        for (int trial = 0; trial < 150; ++trial) {
            Deltas deltas(3600, usual);
            for (int count = 0; count < 5 + trial; ++count)
                deltas[random() % deltas.size()] = 50ms;
            falseAlarms += periodsOf(reviewOf(deltas)).empty() ? 0 : 1;
        }
        QVERIFY2(falseAlarms <= 2, qPrintable(QString::number(falseAlarms)));
    }

    void aSlowStretchIsFoundWhereverItIs_data()
    {
        QTest::addColumn<int>("begin");
        QTest::addColumn<int>("length");
        QTest::addColumn<QString>("ids");
        QTest::newRow("middle") << 613 << 150 << "slow-stretch";
        QTest::newRow("start") << 0 << 90 << "slow-stretch";
        QTest::newRow("end") << 1310 << 90 << "slow-stretch";
        QTest::newRow("short") << 600 << 36 << "slow-stretch";
        QTest::newRow("a stall") << 600 << 6 << "hitch";
    }

    void aSlowStretchIsFoundWhereverItIs()
    {
        QFETCH(int, begin);
        QFETCH(int, length);
        Deltas deltas(1400, usual);
        std::fill_n(deltas.begin() + begin, length, 2 * usual);
        const Review review = reviewOf(deltas);
        QTEST(idsOf(review.findings), "ids");
        QCOMPARE(review.findings.front().firstFrame, begin + 1);
        QCOMPARE(review.findings.front().lastFrame, begin + length);
    }

    void aQuickMenuDoesNotMakeTheGameSlow()
    {
        for (const std::size_t menuFrames : {4000, 20'000}) {
            Deltas deltas(menuFrames, 1ms);
            deltas.insert(deltas.end(), 1800, usual);
            QVERIFY(!idsOf(reviewOf(deltas).findings).contains("slow-stretch"));
        }
    }

    void aChangingPaceGetsNoAllClear()
    {
        Deltas sliding(2400);
        std::ranges::generate(sliding, [delta = usual]() mutable { return delta += 7us; });
        Deltas briefly(3600, usual);
        std::fill_n(briefly.begin() + 900, 24, 2 * usual);
        Deltas mostly(420, usual);
        mostly.insert(mostly.end(), 740, 31ms);
        for (const Deltas& deltas : {sliding, briefly, mostly})
            VERIFY_CONTAINS(QString::fromStdString(reviewOf(deltas).verdict()), "not steady");
    }

    void latenessGrowsWithStutterAndNoAllClearIsGiven()
    {
        std::mt19937 random(1);
        double before = 0;
        for (const unsigned percent : {2, 10, 30, 45}) {
            Deltas deltas(3600);
            std::ranges::generate(deltas, [&] { return random() % 100 < percent ? 2 * usual : usual; });
            const Review review = reviewOf(deltas);
            QVERIFY(review.lateMsPerS > before && !review.isClear());
            QVERIFY(percent < 30 || review.isUneven);
            before = review.lateMsPerS;
        }
    }

    void anAllClearIsEarned()
    {
        QVERIFY(reviewOf(Deltas(600, usual)).isClear());
        for (const std::size_t count : {0, 1, 14, 119}) {
            const Review review = reviewOf(Deltas(count, usual));
            QVERIFY(!review.isClear() && !review.notChecked.empty());
            QVERIFY(!review.verdict().starts_with("Nothing"));
        }
        QVERIFY(!reviewOf(Measurements{.deltas = Deltas(600, usual), .isSampled = true}).isClear());
    }

    void aHitchNamesTheMostParticularCause()
    {
        using enum Channel::Role;
        Measurements capture{.deltas = Deltas(300, usual)};
        capture.deltas[150] = 83ms;
        const auto cause = [&] { return reviewOf(capture).findings.at(0).cause; };
        addChannel(capture, "copy_ms", Cost, [&](int index) { return toMs(capture.deltas[index]); });
        addChannel(capture, "uptime_ms", Cost, [](int index) { return 17.0 * index * index; });
        addChannel(capture, "physics_ms", Cost, [](int index) { return index == 150 ? 20 : 2; });
        addChannel(capture, "bodies", Other, [](int index) { return index == 150 ? 70 : 0; });
        QCOMPARE(cause(), "");
        addChannel(capture, "CPUBusy", CpuBusy, [&](int index) { return toMs(capture.deltas[index]) - 1; });
        QCOMPARE(cause(), "CPUBusy");
        addChannel(capture, "GPUBusy", GpuBusy, [](int index) { return index == 148 ? 75 : 5; });
        QCOMPARE(cause(), "GPUBusy");
        addChannel(capture, "update_ms", Cost, [](int index) { return index == 150 ? 76 : 5; });
        addChannel(capture, "autosave_ms", Cost, [](int index) { return index == 150 ? 70 : 0; });
        QCOMPARE(cause(), "autosave_ms");
    }

    void onlyTheGpusOwnFiguresProveALimit()
    {
        using enum Channel::Role;
        Measurements capture{.deltas = Deltas(300, usual)};
        addChannel(capture, "CPUBusy", CpuBusy, [](int) { return 16.5; });
        QVERIFY(reviewOf(capture).findings.empty());
        addChannel(capture, "load", GpuLoad, [](int) { return 99; });
        QCOMPARE(idsOf(reviewOf(capture).findings), "gpu-bound");
        addChannel(capture, "GPUBusy", GpuBusy, [](int) { return 6; }); // so the load is another program's
        QVERIFY(reviewOf(capture).findings.empty());
    }

    void packedValuesComeBackAsTheyWentIn()
    {
        std::mt19937 random(2);
        std::map<std::int64_t, float> given;
        PackedValues values;
        for (std::int64_t index = 0; index < 40'000;
             index += random() % 2000 == 0 ? 1 + random() % 3000 : 1) {
            const std::int64_t reading = index / 5000 % 2 == 0 ? index / 50 : index;
            values.set(index, given[index] = static_cast<float>(reading));
        }
        for (std::int64_t index = -1; index <= values.size(); ++index)
            QVERIFY(given.contains(index) ? values[index] == given[index] : std::isnan(values[index]));

        PackedValues sensor;
        for (int index = 0; index < 100'000; ++index)
            sensor.set(index, std::floor(static_cast<float>(index) / 100));
        QVERIFY(sensor.bytesUsed() < 20'000);
    }
};

LOOPSCOPE_TEST(ReviewTest)
#include "tst_review.moc"
