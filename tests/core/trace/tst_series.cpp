#include "core/trace/trace.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace std::chrono_literals;

class SeriesTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithBruteForce_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("longestAppend");
        QTest::newRow("within blocks") << 1 << 20;
        QTest::newRow("within chunks") << 2 << 600;
        QTest::newRow("across chunks") << 3 << 30'000;
    }

    void agreesWithBruteForce()
    {
        QFETCH(int, seed);
        QFETCH(int, longestAppend);
        std::mt19937_64 random(seed);
        // A third fall on the edge of a block or chunk, where mistakes would be.
        const auto between = [&](std::int64_t low, std::int64_t high) {
            const std::int64_t any = low + static_cast<std::int64_t>(random() % (high - low + 1));
            const std::int64_t block = std::int64_t{16} << (4 * (random() % 3));
            return random() % 3 == 0 ? std::max(any / block * block, low) : any;
        };
        Series series;
        std::vector<float> plain;
        std::int64_t first = 0;
        for (int round = 0; round < 120; ++round) {
            if (const auto choice = random() % 8; choice == 0) {
                plain.resize(between(first, std::ssize(plain)));
                series.truncate(std::ssize(plain));
            } else if (choice == 1) {
                first = between(first, std::ssize(plain));
                series.dropBefore(first);
            } else {
                for (const std::int64_t end = between(series.size(), series.size() + longestAppend);
                     series.size() < end;) {
                    plain.push_back(random() % 10 == 0 ? std::nanf("")
                                                       : static_cast<float>(random() % 2'000'000) - 1e6F);
                    series.append(plain.back());
                }
            }
            QCOMPARE(series.first(), first);
            QCOMPARE(series.size(), std::ssize(plain));
            for (int query = 0; query < 25; ++query) {
                const std::int64_t begin = between(first, series.size() + 5) - between(0, 5);
                const std::int64_t end =
                    query % 2 == 0 ? begin + between(0, 40) : between(first, series.size() + 5);
                MinMax expected;
                for (std::int64_t index = std::max(begin, first); index < std::min(end, series.size());
                     ++index) {
                    if (!std::isnan(plain[index]))
                        expected.include({plain[index], plain[index]});
                }
                const MinMax actual = series.extremes(begin, end);
                QVERIFY(actual.min == expected.min && actual.max == expected.max);
                if (expected.isEmpty())
                    continue;
                const float extreme = query % 3 == 0 ? expected.min : expected.max;
                QCOMPARE(series.indexOf(extreme, begin, end),
                         std::find(plain.begin() + std::max(begin, first), plain.end(), extreme) -
                             plain.begin());
            }
        }
    }

    void anyGuessFindsTheSameUpperBound()
    {
        Column<int, 8> column;
        std::vector<int> plain;
        for (int index = 0; index < 70; ++index)
            column.append(plain.emplace_back(index / 3 * 2));
        column.dropBefore(11);
        for (int value = -1; value < 50; ++value) {
            const auto expected = std::upper_bound(plain.begin() + 11, plain.end(), value) - plain.begin();
            QCOMPARE(column.upperBound(value), expected);
            for (int guess = -2; guess < 75; ++guess)
                QCOMPARE(column.upperBound(value, guess), expected);
        }
    }

    void droppingFreesMemoryAndKeepsDeltasExact()
    {
        Trace trace;
        FrameRecord frame;
        for (int index = 0; index < 20'000; ++index) {
            frame.stepping.raw = 16ms + Nanoseconds(index);
            frame.time += frame.stepping.raw;
            trace.append(frame);
        }
        const Trace copy = trace;
        trace.dropBefore(15'000);
        trace.truncate(15'002);
        QVERIFY(trace.bytesUsed() < copy.bytesUsed() / 3);
        QCOMPARE(trace.size() - trace.first(), 2);
        QCOMPARE(trace.end() - trace.startOf(trace.first()), 32ms + 30'001ns);
        QCOMPARE(trace.startOf(trace.first()), copy.times()[14'999]);
        QCOMPARE(copy.times()[0], 16ms);
        QCOMPARE(copy.size(), 20'000);
    }
};

LOOPSCOPE_TEST(SeriesTest)
#include "tst_series.moc"
