#include "app/captures/capture_follower.h"
#include "app/captures/plain_numbers.h"
#include "core/qt/file_io.h"
#include "tests/support/frames.h"
#include "tests/support/presents.h"
#include "tests/support/test.h"

#include <QDataStream>

#include <random>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

/// Where frames come from besides the usual tables, and all that a capture holds besides its frame times.
class CaptureSourcesTest : public QObject {
    Q_OBJECT

    static Capture read(const QByteArray& bytes, const CaptureOptions& options = {})
    {
        return parseCapture(viewOf(bytes), "f", options);
    }

    static const Channel& channelOf(const Measurements& capture, const std::string& name)
    {
        return capture.channels.at(std::ranges::find(capture.channels, name, &Channel::name) -
                                   capture.channels.begin());
    }

    /// Stored without compression, which gzip allows.
    static QByteArray gzipped(const QByteArray& bytes)
    {
        quint32 crc = ~0U;
        for (const char byte : bytes) {
            crc ^= static_cast<quint8>(byte);
            for (int bit = 0; bit < 8; ++bit)
                crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0);
        }
        QByteArray packed = QByteArray::fromHex("1f8b080000000000000301");
        QDataStream stream(&packed, QIODevice::Append);
        stream.setByteOrder(QDataStream::LittleEndian);
        stream << static_cast<quint16>(bytes.size()) << static_cast<quint16>(~bytes.size());
        stream.writeRawData(bytes.data(), static_cast<int>(bytes.size()));
        stream << ~crc << static_cast<quint32>(bytes.size());
        return packed;
    }

    static QByteArray traceEvents()
    {
        QByteArrayList events{
            QByteArray("{'ph':'M','name':'process_name','pid':1,'args':{'name':'Browser'}}")};
        const auto add = [&](const char* name, const char* phase, int pid, std::initializer_list<int> times) {
            for (const int time : times)
                events << QString(
                              "{'args':{'name':'x','ts':1},'name':'%1','ph':'%2','pid':%3,'tid':9,'ts':%4}")
                              .arg(name, phase)
                              .arg(pid)
                              .arg(time)
                              .toUtf8();
        };
        add("DrawFrame", "I", 1, {0, 1000, 2000, 3000, 4000});
        add("DrawFrame", "I", 2, {17'000, 1000, 50'500});
        add("DrawFrame", "I", 3, {0, 5000});
        add("frame", "B", 2, {0, 20'000});
        add("frame", "E", 2, {3000, 24'000});
        return events.join(",\n").replace('\'', '"');
    }

private slots:
    void theSamplesReadAsTheirIndexSays()
    {
        for (const QByteArrayList& entry : tableRows(readBytes(dataPath("cases/frames/INDEX.tsv")), '\t')) {
            const QByteArrayList flag = entry[1].split(' ');
            const Capture capture =
                readCapture(dataPath("cases/frames/" + entry[0]),
                            {.column = flag[0] == "--column" ? flag[1] : "",
                             .unit = flag[0] == "--unit" ? timeUnitNamed(viewOf(flag[1])) : std::nullopt,
                             .timestamps = flag[0] == "--timestamps"});
            const Deltas& deltas = capture.deltas();
            QVERIFY2(std::ssize(deltas) == entry[2].toInt(), entry[0]);
            VERIFY_NEAR(toMs(std::reduce(deltas.begin(), deltas.end())) / entry[2].toInt(),
                        entry[3].toDouble(), 1e-4);
            VERIFY_NEAR(toMs(std::ranges::max(deltas)), entry[4].toDouble(), 1e-4);
            QCOMPARE(capture.stream().isSampled, entry[5].contains("sampled"));
        }
        VERIFY_CONTAINS(readCapture(dataPath("cases/frames/timestamps.txt")).warnings().join(' '),
                        "--timestamps");
    }

    void readsFramesAsPeopleHaveThem_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QList<double>>("expected");
        const auto row = [](const char* name, const QByteArray& text,
                            const QList<double>& ms = {16, 17.5, 18}) { QTest::newRow(name) << text << ms; };
        row("a heading says which", "timestamp_ms,frame_time_ms,fps\n0,16,62\n16,17.5,57\n33,18,55\n");
        row("only one can be", "frame,ms\n1,17.5\n2,16\n3,18\n", {17.5, 16, 18});
        row("a logger's prefix",
            "12:00:01.123 [I] dt: 16\n12:00:01.140 [W] dt: 17.5\nloaded 3 maps\n12:00:01.157 [I] dt: 18\n");
        row("several labels", "frame=1 dt=16ms fps=62\nframe=2 dt=17.5ms fps=57\nframe=3 dt=18ms fps=55\n");
        row("two kinds of line", QByteArray("physics time: 2\nframe time: 16\n").repeated(3), {16, 16, 16});
        row("a unit after the number", "Frame took 16 ms\nFrame took 17.5 ms\nFrame took 18 ms\n");
        row("a unit in the label", "delta (s): 0.016\ndelta (s): 0.0175\ndelta (s): 0.018\n");
        row("a unit for a label", QByteArray("FPS: 60 (16.5 ms)\n").repeated(3), {16.5, 16.5, 16.5});
        for (const QByteArray prefix : {"game.js:42", "VM123:5", "Player 1:", "D/Game    ( 1234):"})
            row(prefix, prefix + " 16\n" + prefix + " 17.5\n" + prefix + " 18\n");
        row("after a counter", "frame 1 16\nframe 2 17.5\nframe 3 18\n");
        row("an engine's last words", "16\n17.5\n18\n--- Debugging process stopped ---\n");
        row("stack traces",
            QByteArray("16.5\nUnityEngine.Debug:Log (object)\nA:Update () (at Assets/A.cs:12)\n\n")
                .repeated(3),
            {16.5, 16.5, 16.5});
        row("an object a line", "{\"n\": 1, \"dt\": 16}\n{\"n\": 2, \"dt\": 17.5}\n{\"n\": 3, \"dt\": 18}\n");
        row("one line", "16, 17.5, 18, 19,\n", {16, 17.5, 18, 19});
        row("one line with decimal commas", "16,5 17,5 18 19", {16.5, 17.5, 18, 19});
        row("Android's dumps that overlap, and then do not",
            "16666667\n0 100000000 0\n0 116000000 0\n\n16666667\n0 116000000 0\n0 133500000 0\n16666667\n0 "
            "900000000 0\n0 918000000 0\n");
        row("Afterburner with no game at first",
            "02, 01-02-2026 10:00:00, Framerate ,Frametime\n03, 01-02-2026 10:00:00, Framerate ,FPS "
            ",0.0,200.0,10\n"
            "80, 01-02-2026 10:00:00, N/A ,0.000\n80, 01-02-2026 10:00:01, 60 ,16\n",
            {16});
        row("a Chrome trace", "{\"traceEvents\":[" + traceEvents() + "]}", {16, 33.5});
        row("its bare array, left open", '[' + traceEvents() + ',', {16, 33.5});
        row("gzip", gzipped('[' + traceEvents() + ']'), {16, 33.5});
        row("gzip in two parts", gzipped("16\n17.") + gzipped("5\n18\n"));
    }

    void readsFramesAsPeopleHaveThem()
    {
        QFETCH(QByteArray, text);
        QFETCH(QList<double>, expected);
        QCOMPARE(read(text).deltas(), deltasFromMs({expected.begin(), expected.end()}));
    }

    void anUnclearChoiceIsAskedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& text, const QString& cause) {
            QTest::newRow(name) << text << cause;
        };
        row("two costs", "cpu_ms,gpu_ms\n3,4\n2,3\n4,5\n", "No one heading");
        row("only a clock", "frame,time_s\n1,0.1\n2,0.2\n3,0.3\n", "'time_s' only rises");
        row("no time at all", QByteArray("score: 21\n").repeated(4), "score");
        row("a cost that the rate rules out", "fps,ping_ms\n60,31\n60,29\n60,35\n", "No one heading");
        row("two labels", QByteArray("update: 2 render: 5\n").repeated(4), "update, render");
        row("rates", QByteArray("FPS: 60\n").repeated(4), "frame rates");
        row("a frame in other words", "16\n17\nerror: frame took 250 ms\n16\n16\n", "f:3:1");
        row("a bad labelled value", "dt: 16\ndt: 16\ndt: nan\ndt: 17\n", "f:3:5");
        row("no DrawFrame", '[' + traceEvents().replace("DrawFrame", "Paint") + ']', "has: frame, Paint");
        row("damaged gzip", gzipped("16\n17\n").replace("17", "19"), "damaged");
    }

    void anUnclearChoiceIsAskedWithItsCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorFrom([&] { read(text); }), cause);
    }

    void anyEventOfATraceCanBeTheFrame()
    {
        QCOMPARE(read('[' + traceEvents() + ']', {.column = "frame"}).deltas(), Deltas{20ms});
    }

    void unrealsLateColumnsBecomeChannels()
    {
        const Capture capture =
            readCapture(dataPath("cases/frames/late-column.csv"), {.keepsAllChannels = false});
        const Channel& gpu = channelOf(capture.stream(), "GPUTime");
        QCOMPARE(gpu.role, Channel::Role::GpuBusy);
        QVERIFY(std::isnan(gpu.values[0]) && gpu.values[4] == 33.5F);
        QCOMPARE(gpu.mean(), 19.375);
    }

    void bothLayoutsGiveTheSameDisplayTimes()
    {
        // The frames start at 11, 22, 31 and 42 ms, and the second of them is never shown.
        const Capture presents =
            read("ProcessID,SwapChainAddress,Dropped,MsBetweenPresents,MsInPresentAPI,MsUntilDisplayed\n"
                 "1,0,1,10,1,0\n1,0,0,10,2,10\n1,0,1,10,1,0\n1,0,0,10,2,20\n1,0,0,10,1,27\n");
        const Capture starts =
            read("ProcessID,SwapChainAddress,FrameTime,CPUBusy,CPUWait,DisplayLatency\n"
                 "1,0,5,4,1,NA\n1,0,11,9,2,19\n1,0,9,8,1,NA\n1,0,11,9,2,29\n1,0,9,8,1,35\n");
        for (const Capture* capture : {&presents, &starts}) {
            const DisplayStatistics shown = capture->stream().times.statistics();
            QCOMPARE(std::pair(shown.frames, shown.dropped), (std::pair<std::int64_t, std::int64_t>(3, 2)));
            QCOMPARE(shown.maxMs, 30.0);
            QCOMPARE(shown.fps, 2 / 0.047);
            QCOMPARE(shown.latencyMs, (19 + 29 + 35) / 3.0);
            QCOMPARE(shown.animationErrorMs, (10 + 6) / 2.0);
        }
        QCOMPARE(presents.stream().startDeltas(), (Deltas{10ms, 10ms, 11ms, 9ms, 11ms}));
    }

    void displayTimesThatGoBackwardsAreNotUsed()
    {
        const Capture capture = read(presentMonCapture(
            200, [](int index, Present& row) { row.untilShown = index % 20 == 0 ? 45 : 20; }));
        QVERIFY(!capture.stream().times.isSound());
        VERIFY_CONTAINS(capture.warnings().join(' '), "unsound");
    }

    void aLongTableReadsAlikeOnSeveralThreadsAndOnOne()
    {
        std::mt19937 random(4);
        QByteArray text = presentMonCapture(40'000, [&](int, Present& row) {
            row.length = 5 + static_cast<double>(random() % 100'000) / 1e4;
            row.untilShown = random() % 9 == 0 ? 0 : 20;
        });
        const qsizetype late = text.indexOf('\n', text.size() * 3 / 4) + 1;
        text.insert(late, "\"game.exe\",7,0xA,\"12,5\", 1 ,2e1,-3,,NA\n# a note\n\n");
        FollowedCapture followed("f", {});
        followed.feed(viewOf(text));
        const Measurements alone = followed.takeFrames();
        const Capture parallel = read(text);
        QCOMPARE(parallel.deltas().size(), 40'001U);
        QVERIFY(parallel.deltas() == alone.deltas);
        QCOMPARE(parallel.stream().times.statistics().animationErrorMs,
                 alone.times.statistics().animationErrorMs);
        for (const Channel& channel : parallel.stream().channels)
            QCOMPARE(channel.sum, channelOf(alone, channel.name).sum);

        text.insert(late, "game.exe,7,0xA,99999999,1,1,1,1,1\n");
        VERIFY_CONTAINS(errorFrom([&] { read(text); }),
                        QString("f:%1:").arg(text.left(late).count('\n') + 1));
    }

    void plainNumbersAreReadExactly()
    {
        std::mt19937_64 random(6);
        for (int trial = 0; trial < 20'000; ++trial) {
            std::string number = std::to_string(random()).substr(0, 1 + random() % 15);
            if (const std::size_t mark = random() % 16; mark < number.size())
                number.insert(mark, ".");
            number.insert(0, random() % 8 == 0 ? "-" : "");
            const std::string line = number + std::string(",5.25,\xFF,7").substr(0, random() % 10);
            const char* at = line.data();
            double value = 0;
            QVERIFY(scanPlainNumber(at, line.data() + line.size(), '.', value));
            QVERIFY2(value == QByteArray::fromStdString(number).toDouble() &&
                         at == line.data() + number.size(),
                     line.c_str());
        }
    }

    void aFollowedGameCanPrintLabelsOrATable()
    {
        for (const char* text :
             {"starting 2 pads\ndt: 17\ndt: 16\nhello\ndt: 18\n", "frame,dt_ms\n1,17\n2,16\n3,18\n",
              "Frame 1 took 17ms (59 fps)\nFrame 2 took 16ms (62 fps)\nFrame 3 took 18ms (56 fps)\n"}) {
            FollowedCapture followed("f", {});
            Deltas seen;
            for (const char c : std::string_view(text)) {
                followed.feed({&c, 1});
                std::ranges::copy(followed.takeFrames().deltas, std::back_inserter(seen));
            }
            QCOMPARE(seen, (Deltas{17ms, 16ms, 18ms}));
        }
    }
};

LOOPSCOPE_TEST(CaptureSourcesTest)
#include "tst_capture_sources.moc"
