#include "app/graphs/annotations.h"
#include "app/graphs/graph_stack.h"
#include "app/graphs/graph_style.h"
#include "app/graphs/readings.h"
#include "app/graphs/time_navigator.h"
#include "app/panels/statistics_panel.h"
#include "tests/app/graphs/sample_run.h"
#include "tests/support/test.h"

#include <QPainter>
#include <QThreadPool>

#include <random>

using namespace loopscope;
using namespace std::chrono_literals;

class GraphDrawingTest : public QObject {
    Q_OBJECT

    static constexpr QRect area{0, 0, 400, 600};

    static GraphStack stackOf(const GraphData& graphData, double ratio = 1)
    {
        GraphStack stack(GraphStyle(QPalette(Qt::white), QApplication::font(), ratio));
        stack.setData(graphData);
        return stack;
    }

    static QImage pictureOf(GraphStack& stack, TimeRange view)
    {
        QImage image(area.size() * stack.style().pixelRatio, QImage::Format_RGB32);
        image.setDevicePixelRatio(stack.style().pixelRatio);
        image.fill(Qt::magenta);
        QPainter painter(&image);
        stack.arrange(area, view);
        stack.read({});
        stack.paint(painter, area, {});
        painter.end();
        return image;
    }

    using Rgb = std::array<double, 3>;

    static Rgb linearOf(const QColor& colour)
    {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())};
    }

    static double weighted(const Rgb& colour, const Rgb& by)
    {
        return colour[0] * by[0] + colour[1] * by[1] + colour[2] * by[2];
    }

    static double contrastOf(const QColor& a, const QColor& b)
    {
        const auto light = [](const QColor& colour) {
            return 0.05 + weighted(linearOf(colour), {0.2126, 0.7152, 0.0722});
        };
        return std::max(light(a) / light(b), light(b) / light(a));
    }

private slots:
    void anotherLaneIsReadAtTheFrameThatItHadFinished()
    {
        test::SampleRun first;
        first.add(10, fromMs(10));
        test::SampleRun second;
        for (const double ms : {14, 15, 16})
            second.add(1, fromMs(ms));
        GraphData data{{first.graphData().lanes[0], second.graphData().lanes[0]}};
        data.lanes[1].hasOwnFrames = true;
        GraphSource source;
        source.replace(data);
        const auto readings = headerReadings(graphKinds().front(), source, GraphStyle(QPalette(), QFont(), 1),
                                             ReadingPoint{3, fromMs(40)});
        QCOMPARE(readings[0].text(), "raw 10.00");
        QCOMPARE(readings[1].text(), "15.00");
    }

    void scrollingGivesTheSamePixelsAsRedrawing_data()
    {
        QTest::addColumn<double>("ratio");
        QTest::addColumn<int>("lanes");
        QTest::addColumn<int>("spanMs");
        QTest::newRow("wide frames") << 1.0 << 1 << 500;
        QTest::newRow("many frames a column") << 1.0 << 2 << 20'000;
        QTest::newRow("150%") << 1.5 << 2 << 2000;
        QTest::newRow("200%") << 2.0 << 1 << 2000;
    }

    void scrollingGivesTheSamePixelsAsRedrawing()
    {
        QFETCH(double, ratio);
        QFETCH(int, lanes);
        QFETCH(int, spanMs);
        test::SampleRun sample(std::vector<std::string>(lanes, "fixed:rate=50,max=2"));
        const GraphData graphData = sample.graphData();
        const auto prepared = [&] {
            GraphStack stack = stackOf(graphData, ratio);
            stack.showGraphs({"dt", "accumulator", "steps", "error", "lag", "cost"});
            for (Graph& graph : stack.graphs())
                graph.fixAxis(graph.kind().isSigned() ? -90 : 0, graph.kind().isCounted() ? 3 : 60);
            return stack;
        };
        GraphStack scrolled = prepared();
        std::mt19937 random(1);
        for (int round = 0; round < 60; ++round) {
            for (auto count = 1 + random() % (round % 4 == 0 ? spanMs / 60 : 2); count > 0; --count) {
                sample.add(1, random() % 20 == 0 ? 0ms : std::chrono::microseconds(random() % 50'000));
                for (const auto part : {seriesName::updateCost, seriesName::stageCost, seriesName::toolCost})
                    sample.run.measure(0, part, "ms", static_cast<float>(random() % 50) / 10);
            }

            const Nanoseconds span = std::chrono::milliseconds(spanMs);
            const Nanoseconds from =
                std::max(sample.run.now().time() - span - (round % 7 == 6 ? span / 3 : 0ns), 0ns);
            GraphStack fresh = prepared();
            QCOMPARE(pictureOf(scrolled, {from, from + span}), pictureOf(fresh, {from, from + span}));
        }
    }

    void droppedFramesLeaveThePicture()
    {
        test::SampleRun sample;
        sample.add(200);
        Trace trace = sample.run.trace(0);
        const GraphData graphData{{{&trace, "lane", {{0s, 16.7, 20, 5, true}}}}};
        GraphStack kept = stackOf(graphData);
        const QImage before = pictureOf(kept, {0s, 3s});
        trace.dropBefore(90);
        GraphStack fresh = stackOf(graphData);
        QVERIFY(pictureOf(kept, {0s, 3s}) != before);
        QCOMPARE(pictureOf(kept, {0s, 3s}), pictureOf(fresh, {0s, 3s}));
    }

    void oneFrameSpikeShowsAtEveryZoom()
    {
        test::SampleRun sample;
        sample.add(150'000);
        sample.add(1, 50ms);
        const Nanoseconds spike = sample.run.now().time() - 25ms;
        sample.add(150'000);
        GraphStack stack = stackOf(sample.graphData());
        for (Nanoseconds reach = 100ms; reach < spike; reach = reach * 7 / 3) {
            const QImage image = pictureOf(stack, {spike - reach, spike + reach});
            const Graph& graph = stack.graphs().front();
            QVERIFY(graph.axis().high >= 50);
            const int y =
                graph.plot().bottom() - qRound(graph.axis().fractionOf(50) * (graph.plot().height() - 1));
            QVERIFY(contrastOf(image.pixelColor(stack.time().xOf(spike), y), stack.style().plot) > 2.5);
            QCOMPARE(stack.pick({stack.time().xOf(spike) + 1, y})->stop, 150'000);
        }
    }

    void stallIsClippedAndLabelledThenForgotten()
    {
        test::SampleRun sample;
        sample.add(600);
        GraphStack stack = stackOf(sample.graphData());
        TimeView view;
        Graph& graph = stack.graphs().front();
        const auto show = [&] {
            view.follow(stack.source(), true);
            stack.arrange(area, view.range());
        };
        show();
        const ValueAxis usual = graph.axis();
        sample.add(1, 5s);
        show();
        QVERIFY(framesIn(sample.run.trace(0), view.range()).count() > 120);
        QVERIFY(graph.axis().high >= 100 && graph.axis().high < 200); // the clamped delta is in sight
        QCOMPARE(spikesOf(graph, stack.context()).front().value, 5000.0);

        graph.setMode(AxisMode::Logarithmic);
        show();
        QVERIFY(spikesOf(graph, stack.context()).empty());
        QVERIFY(graph.axis().fractionOf(16.7) > 0.25);

        graph.setMode(AxisMode::Automatic);
        sample.add(130);
        show();
        QCOMPARE(view.range().span(), TimeView::defaultLiveSpan);
        QCOMPARE(graph.axis(), usual);
    }

    void eachStretchHasTheGuideThatItHad()
    {
        test::SampleRun sample({"fixed:rate=50"});
        sample.add(60, 5ms);
        sample.run.post(event::LoopChanged{0, "fixed:rate=25"});
        const Frames slow{.kind = Frames::Listed, .givenDisplayHz = 30, .recordedHz = 30};
        sample.run.post(event::FramesChanged{0, std::make_shared<const Frames>(slow)});
        sample.add(60, 5ms);
        sample.run.post(event::LoopChanged{0, "variable"});
        sample.add(60, 5ms);
        GraphStack stack = stackOf(sample.graphData());
        const QImage image = pictureOf(stack, {0ms, 900ms});
        const Graph& dt = stack.graphs()[0];
        const Graph& accumulator = stack.graphs()[1];
        const auto hasDashes = [&](const Graph& graph, double value, Nanoseconds from) {
            int pixels = 0;
            for (int x = stack.time().xOf(from + 30ms); x < stack.time().xOf(from + 270ms); ++x)
                pixels += image.pixel(x, qRound(graph.yOf(value))) == stack.style().guide.rgb() ? 1 : 0;
            return pixels > 0;
        };
        QVERIFY(hasDashes(dt, 1000.0 / 60, 0ms) && !hasDashes(dt, 1000.0 / 60, 300ms));
        QVERIFY(!hasDashes(dt, 1000.0 / 30, 0ms) && hasDashes(dt, 1000.0 / 30, 300ms));
        QVERIFY(hasDashes(accumulator, 20, 0ms) && !hasDashes(accumulator, 20, 300ms));
        QVERIFY(!hasDashes(accumulator, 40, 0ms) && hasDashes(accumulator, 40, 300ms));
        QVERIFY(!hasDashes(accumulator, 40, 600ms));

        stack.read({.cursor = 59});
        QCOMPARE(accumulator.readings().back().text(), "step 20.00");
        stack.read({.cursor = 60});
        QCOMPARE(accumulator.readings().back().text(), "step 40.00");
    }

    void aSettingOutlivesTheEventThatMadeIt()
    {
        test::SampleRun sample({"fixed:rate=50"});
        sample.run.setByteLimit(1);
        sample.add(10);
        sample.run.post(event::LoopChanged{0, "fixed:rate=25"});
        sample.add(5000);
        QVERIFY(sample.run.log().events.empty());
        QCOMPARE(sample.graphData().lanes[0].settingsAt(sample.run.now().time()).stepMs, 40.0);
    }

    void closeMarksKeepTheirLabels()
    {
        test::SampleRun sample;
        sample.add(120);
        GraphData graphData = sample.graphData();
        graphData.marks = {{1700ms, "load 9.5 ms a step"},
                           {1800ms, "load 10 ms a step"},
                           {1800ms, "144 Hz"},
                           {1900ms, "rate=30"}};
        GraphStack stack = stackOf(graphData);
        stack.arrange(area, {0s, 2s});
        const QRect plot = stack.graphs().front().plot();
        QStringList texts;
        QRegion taken;
        for (const MarkLabel& label : markLabelsIn(plot, stack.context())) {
            QVERIFY(plot.contains(label.box) && !taken.intersects(label.box));
            taken += label.box;
            texts << label.text;
        }
        QCOMPARE(texts, (QStringList{"rate=30", "144 Hz", "load 10 ms a step"}));
    }

    void extremeRunsDraw_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<qint64>("delta");
        QTest::newRow("no frames") << 0 << qint64{0};
        QTest::newRow("no time") << 50 << qint64{0};
        QTest::newRow("a nanosecond each") << 5000 << qint64{1};
        QTest::newRow("a century") << 36'500 << qint64{limits::delta.count()};
    }

    void extremeRunsDraw()
    {
        QFETCH(int, count);
        QFETCH(qint64, delta);
        test::SampleRun sample({"fixed", "raw"});
        sample.add(count, Nanoseconds(delta));
        GraphData graphData = sample.graphData();
        graphData.marks = {{0s, "<b>start</b>"}, {0s, QString(2000, 'x')}};
        for (const QSize size : {QSize(1, 1), QSize(60, 40), QSize(700, 500)}) {
            const QImage image = renderGraphs(graphData, size, QPalette(Qt::white),
                                              {"dt", "accumulator", "steps", "error", "lag", "cost"});
            QCOMPARE(image.size(), size);
            QVERIFY(size.width() == 1 || !image.allGray());
        }
    }

    void timesAreWrittenForTheirZoom()
    {
        QCOMPARE(formatMoment(12'500ms, 500ms), "12.5 s");
        QCOMPARE(formatMoment(59'999'600us, 1ms), "1:00.000");
        QCOMPARE(formatMoment(30s, 30s), "0:30");
        QCOMPARE(formatMoment(3723s + 20us, 20us), "1:02:03.00002");
        QCOMPARE(formatSpan(999'900us), "1 s");
    }

    void laneColoursStandOut()
    {
        for (int lane = 0; lane < limits::lanes; ++lane) {
            QVERIFY(contrastOf(laneColour(lane, QPalette(QColor(0xefefef))), Qt::white) >= 3);
            QVERIFY(contrastOf(laneColour(lane, QPalette(QColor(0x353535))), QColor(0x353535)) >= 3);
        }
    }

    void aLaneHasOneHueInBothThemes()
    {
        for (int lane = 0; lane < limits::lanes; ++lane) {
            const QColor light = laneColour(lane, QPalette(Qt::white));
            const QColor dark = laneColour(lane, QPalette(Qt::black));
            QVERIFY(std::abs(light.hsvHue() - dark.hsvHue()) <= 8);
            // A colour that is much darker than itself gets another name: brown for yellow.
            QVERIFY(dark.value() - light.value() < 64);
        }
    }

    void laneColoursDifferToColourBlindEyes()
    {
        // Machado, Oliveira and Fernandes's simulation of protanopia and of deuteranopia.
        using Eye = std::array<Rgb, 3>;
        for (const Eye& eye :
             {Eye{{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
              Eye{{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}}}) {
            for (const QPalette& palette : {QPalette(Qt::white), QPalette(Qt::black)}) {
                const auto seen = [&](int lane, int channel) {
                    return std::cbrt(
                        std::max(weighted(linearOf(laneColour(lane, palette)), eye[channel]), 0.0));
                };
                for (int a = 0; a < limits::lanes; ++a) {
                    for (int b = 0; b < a; ++b)
                        QVERIFY2(std::hypot(seen(a, 0) - seen(b, 0), seen(a, 1) - seen(b, 1),
                                            seen(a, 2) - seen(b, 2)) > 0.12,
                                 qPrintable(QString("lanes %1 and %2").arg(a).arg(b)));
                }
            }
        }
    }

    void statisticsShowTheNewestRequest()
    {
        StatisticsPanel panel;
        panel.resize(600, 200);
        const QImage empty = panel.grab().toImage();
        showFrames(panel, std::vector<Nanoseconds>(200'000, 20ms), "slow to sum");
        QCOMPARE(panel.summary().statistics.frames, 0);
        showFrames(panel, {1ms, 4ms}, "two");
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        VERIFY_CONTAINS(panel.text(), "two\nAverage\t400.0 fps");
        VERIFY_CONTAINS(panel.text(), "1% low\t250.0 fps\tThe rate of the slowest 1%");
        QVERIFY(panel.grab().toImage() != empty);

        for (const int ms : {10, 25, 40})
            showFrames(panel, std::vector<Nanoseconds>(50'000, std::chrono::milliseconds(ms)), "many");
        QTRY_COMPARE(panel.summary().statistics.fps, 25.0);
        showFrames(panel, {0ms}, "no time");
        QVERIFY(panel.grab().toImage() != empty);
        showFrames(panel, std::vector<Nanoseconds>(200'000, 20ms), "outlives the panel");
    }
};

LOOPSCOPE_TEST(GraphDrawingTest)
#include "tst_graph_drawing.moc"
