#include "app/captures/capture.h"
#include "app/captures/capture_parser.h"
#include "core/qt/file_io.h"
#include "core/time/units.h"
#include "core/trace/statistics.h"
#include "tests/support/test.h"

#include <QRegularExpression>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class CaptureTest : public QObject {
    Q_OBJECT

    static QString inMs(const Capture& capture)
    {
        QStringList values;
        for (const Nanoseconds delta : capture.deltas())
            values << QString::number(toMs(delta), 'g', 12);
        return values.join(' ');
    }

    static Capture parse(const QByteArray& bytes, const CaptureOptions& options = {})
    {
        return parseCapture(viewOf(bytes), "f", options);
    }

    static QByteArray streams()
    {
        return "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n"
               "dwm.exe,1,0xA,1\ndwm.exe,1,0xA,2\ngame.exe,2,0xB,3\ndwm.exe,1,0xA,4\n"
               "game.exe,2,0xC,5\ngame.exe,2,0xB,6\ngame.exe,2,0xC,7\ntool.exe,3,0x0,8\n";
    }

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("deltas");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const QString& text, const char* format, const QString& deltas,
                            const char* warning = "", const char* column = "") {
            QTest::newRow(name) << text << column << format << deltas << warning;
        };
        const QString present = "Application,ProcessID,SwapChainAddress,";
        row("list", "16.5\n0\n1.7e1\n+18", "list", "16.5 0 17 18");
        row("list with extras", "Run 3, take 2\n\n# note\n\t16.5 # slow\n\n\"17\"\n18 ms\n", "list",
            "16.5 17 18");
        row("decimal commas", "16,5\n17,25\n18\n", "list", "16.5 17.25 18");
        row("grouped digits", "16.5\n1,200.5\n", "list", "16.5 1200.5");
        row("padded list", "dt;;\n16,5;;\n;;\n17;;\n", "list", "16.5 17");
        row("unit in the heading", "dt (s)\n0.016\n", "list", "16");
        row("no unit in a sentence", "Captured for 10 seconds\n16\n", "list", "16");
        row("seconds by mistake", "0.016\n0.017\n", "list", "0.016 0.017", "--unit s");
        row("microseconds by mistake", "16667\n", "list", "16667", "--unit us");
        row("array", "[16.5, 17]", "list", "16.5 17");
        const QString ten = QString("16.667 ").repeated(10).trimmed();
        row("cut list", QString("16.667\n").repeated(10) + "16.6", "list", ten, "unfinished");
        row("typed last line", QString("16.667\n").repeated(10) + "50", "list", ten + " 50");
        row("PresentMon 1", present + "msBetweenPresents,x\na,1,0,16.5,0\na,1,0,17,0", "presentmon",
            "16.5 17");
        row("spaced names", "Process ID,Ms Between Presents\n1,16\n", "presentmon", "16");
        row("PresentMon 2.0", present + "CPUBusy,CPUWait\na,1,0,16,0.5\n", "presentmon", "16.5");
        row("PresentMon 2.1", present + "FrameTime,CPUBusy,CPUWait\na,1,0,16,1,1\n", "presentmon", "16");
        row("another column", present + "FrameTime,GPUTime\na,1,0,16,9\n", "presentmon", "9", "", "gputime");
        row("missing values", present + "FrameTime\na,1,0,NA\na,1,0,\na,1,0,-1\na,1,0,5\n", "presentmon", "5",
            "3 rows");
        row("cut row", present + "FrameTime,x\na,1,0,16,0\na,1,0,1", "presentmon", "16", "unfinished");
        row("generated", present + "FrameType,FrameTime\na,1,0,AMD AFMF,0\na,1,0,Application,8\n",
            "presentmon", "8", "generated");
        row("OCAT", present + "MsBetweenPresents,Motherboard\na,1,0,16,\"b, c\"\na,1,0,17\na,1,0,18", "ocat",
            "16 17 18");
        row("FrameView", "Application,GPU,CPU,Resolution,ProcessID,MsBetweenPresents\na,g,c  ,r,1, 16\n",
            "frameview", "16");
        row("CapFrameX CSV", "//GameName=a\n" + present + "MsBetweenPresents\na,1,0,16\n", "capframex", "16");
        row("CapFrameX JSON",
            "{\"Info\":{\"ProcessName\":\"a\\\"]\"},\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[1]}},"
            "{\"CaptureData\":{\"TimeInSeconds\":[9],\"MsBetweenPresents\":[16.5,\"NaN\",null,17]}}]}",
            "capframex", "16.5 17", "2 rows");
        const QString runs = "\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[16/* 9, */,17 // 9,\n]}}]}";
        row("JSON after comments", "// by hand\n\n# \"take 2\n/* [1]\n**/ {" + runs, "capframex", "16 17");
        row("JSON after a long comment", QString("// 1, 2\n").repeated(900) + "{ // a\n" + runs, "capframex",
            "16 17");
        row("array with missing values", "// a\n[16, N/A, #N/A, 17]", "list", "16 17", "2 rows");
        const QString mango = "os,cpu,gpu,ram,kernel,driver\na,b,c,1,d,e\nfps,frametime,elapsed\n";
        row("MangoHud ms", "v1\n0.8\n---\n" + mango + "50,20,0\n50,20,20000000\n50,20,40000000\n", "mangohud",
            "20 20 20");
        row("MangoHud us", mango + "50,20000,0\n", "mangohud", "20");
        row("MangoHud sampled", mango + "50,20,0\n50,20,100000000\n50,20,200000000\n", "mangohud", "20 20 20",
            "sampled");
        row("FRAPS", "Frame, Time (ms)\n 1, 0.000\n 2, 16.500\n 3, 33.500\n", "fraps", "16.5 17");
        row("FRAPS gap", "Frame; Time (ms)\n1;0\n2;16,5\n3;\n4;50\n5;60\n", "fraps", "16.5 10", "1 row");
        row("FRAPS header on durations", "Frame, Time (ms)\n1,16\n2,17\n3,16\n", "fraps", "16 17 16");
        row("Unreal",
            "EVENTS,FrameTime\n,16\na;b,17,3\nEVENTS,FrameTime,New\n[HasHeaderRowAtEnd],1,[platform],x",
            "unreal", "16 17");
        row("table", "Title\n\nn;dt_us\n1;16500\n2;17000\nTotal;33500\n", "csv", "16.5 17", "1 row", "dt_us");
        row("quoted commas", "n,dt\n1,\"16,5\"\n", "csv", "16.5", "", "dt");
        row("no header", "1\t16.5\n2\t17\n", "csv", "16.5 17", "", "2");
        row("aligned", "# n    dt\n  1  16.5\n  2    17\n", "csv", "16.5 17", "", "dt");
        row("line break in a cell", "note,dt\n\"a\nb,3\",16\nc,17\n", "csv", "16 17", "", "dt");
        row("line break in a heading", QString(readBytes(dataPath("cases/wrapped-heading.csv"))), "csv",
            "16.6 16.7 33.3", "", "Frame time (ms)");
        row("the same, by number", "\"frame\nno.\";\"time\n\n(us)\"\n1;16000\n2;17000\n", "csv", "16 17", "",
            "2");
        row("the same, above a list", "\"Frame time\n(s)\"\n0.016\n", "list", "16");
        row("the same, in a known header", "Frame,\"Time\n(ms)\"\n1,0\n2,16\n3,33\n", "fraps", "16 17");
        row("stray quote in a title", "\"Run 3\nn,dt\n1,16\n2,17\n", "csv", "16 17", "", "dt");
        row("a rate in a title", "Captured at 60 fps\n16\n", "list", "16");
        row("a rate in a time's heading", "n,frame time for 60 Hz\n1,16\n", "csv", "16", "", "2");
        row("decimal commas in JSON",
            "{\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[\"16,667\",\"17,5\"]}}]}", "capframex",
            "16.667 17.5");
        row("stray quote", "note,dt\n\"a,16\nc,17\n", "csv", "16 17", "", "dt");
    }

    void reads()
    {
        QFETCH(QString, text);
        QFETCH(QString, column);
        QFETCH(QString, warning);
        const auto encoded = [&](QStringConverter::Encoding encoding, QStringConverter::Flags flags) {
            return QByteArray(QStringEncoder(encoding, flags).encode(text));
        };
        for (const QByteArray& bytes : {text.toUtf8(), text.toUtf8().replace("\n", "\r\n"),
                                        text.toUtf8().replace('\n', '\r'), "\xEF\xBB\xBF" + text.toUtf8(),
                                        encoded(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom),
                                        encoded(QStringConverter::Utf16BE, {})}) {
            const Capture capture = parse(bytes, {.column = column});
            QTEST(capture.format, "format");
            QTEST(inMs(capture), "deltas");
            QCOMPARE(capture.warnings().size(), warning.isEmpty() ? 0 : 1);
            VERIFY_CONTAINS(capture.warnings().join(' '), warning);
        }
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& bytes, const char* message) {
            QTest::newRow(message) << bytes << message;
        };
        row("", "empty");
        row("# only a comment\n", "no frame times");
        row("16\r\n\r\n  oops\r\n17\r\n", "f:3:3: 'oops' is not a finite number");
        row("NaN\n16\n", "f:1:1: 'NaN'");
        row("16\ninf\n", "f:2:1: 'inf'");
        row("1e999\n", "f:1:1: '1e999'");
        row("16\n-1\n", "f:2:1: '-1' is negative");
        row("16\n86400001\n", "f:2:1: '86400001' is over the limit of 24 hours");
        row("16.5\n17.5\n1,200\n", "f:3:1: '1,200' is ambiguous");
        row("fps,frametime\n59,9,16,7\n", "columns are ambiguous");
        row("fps,frametime\n", "no frames");
        row("fps,frametime\n1,NA\n", "f:2: no row has a frame time");
        row("0.1% Min FPS,1% Min FPS\n1,2\n", "MangoHud's summary");
        row("{\"layers\":[]}", "not a capture");
        row("{\"Runs\":[}", "f:1:10: the JSON is damaged");
        row("{\"a\":" + QByteArray(1000, '['), "damaged");
        row(QByteArray(1000, '\0'), "neither text");
        row(QByteArray(3 << 20, '1'), "f:1: the line is over the limit");
    }

    void refuses()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorFrom([&] { parse(bytes); }), message);
    }

    void ratesAreNeverReadAsTimes_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("column");
        const auto row = [](const QByteArray& bytes, const char* column) {
            QTest::newRow(bytes + column) << bytes << column;
        };
        row("fps,frametime\n60,16.6\n", "fps");
        row("fps,frametime\n60,16.6\n", "1");
        row("n;avgFPS\n1;60\n2;59\n", "avgfps");
        row("n,Frame Rate (Hz)\n1,60\n2,59\n", "2");
        row("n,frames_per_second\n1,60\n2,59\n", "frames_per_second");
        row("fps\n60\n", "fps");
        row("# fps\n60\n59\n", "");
        row("n,GPU0 FPS\n1,60\n", "2");
        row("n,fps (realtime)\n1,60\n", "2");
        row("Framerate\n60\n59\n", "");
        row("fps (avg);;\n60;;\n59;;\n", "");
    }

    void ratesAreNeverReadAsTimes()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, column);
        VERIFY_CONTAINS(errorFrom([&] { parse(bytes, {.column = column}); }), "frame rates, not frame times");
    }

    void anUnknownTableAsksForItsColumn()
    {
        const auto columnsOf = [](const QByteArray& bytes, const QString& column = {}) {
            try {
                parse(bytes, {.column = column});
            } catch (const ColumnNeeded& question) {
                return question.columns().join('|');
            }
            return QString();
        };
        QCOMPARE(columnsOf("Exported;2024;\nn;cost;note\n1;16,5;a\n2;17,5;b\n3;16;c\n"), "n|cost|note");
        QCOMPARE(columnsOf("frame,cost\n7,16\n9,17\n"), "frame|cost");
        QCOMPARE(columnsOf("1,16\n2,17\n3,16\n"), "1|2");
        QCOMPARE(columnsOf("a,b\n1,2.5\n", "c"), "a|b");
        QCOMPARE(columnsOf("a,a\n1,2.5\n", "a"), "a|a");
        QCOMPARE(columnsOf(readBytes(dataPath("cases/wrapped-heading.csv")), "x"), "frame|Frame time (ms)");
    }

    void choosesTheGameOverTheCompositor()
    {
        QCOMPARE(inMs(parse(streams())), "3 6");
        VERIFY_CONTAINS(parse(streams()).otherStreamsWarning(), "dwm.exe (1:0xA) with 3 frames");
        QCOMPARE(inMs(parse(streams(), {.process = "DWM"})), "1 2 4");
        QCOMPARE(inMs(parse(streams(), {.stream = "2:0xC"})), "5 7");
        VERIFY_CONTAINS(errorFrom([] { parse(streams(), {.process = "other"}); }), "tool.exe (3:0x0)");
    }

    void piecesOfAnySizeReadAlike()
    {
        const QString text = QString::fromUtf8(streams()).replace("\n", "\r\n").repeated(50) + "x,1,1,NA\r\n";
        const QByteArray bytes = QStringEncoder(QStringConverter::Utf16LE).encode(text);
        const Capture whole = parse(bytes);
        for (const std::size_t size : {1, 3, 77}) {
            CaptureBuilder builder("f", {});
            CaptureParser parser(builder);
            for (std::size_t at = 0; at < viewOf(bytes).size(); at += size)
                parser.feed(viewOf(bytes).substr(at, size));
            parser.finish();
            const Capture pieced = builder.finish();
            QCOMPARE(pieced.deltas(), whole.deltas());
            VERIFY_CONTAINS(pieced.warnings().join(' '), "line 451");
        }
    }

    void commentsMayEndInAnyPiece()
    {
        const QByteArray bytes = QByteArray("/* a */ // b\n").repeated(40) + "[16, /* 1, */ 17]";
        CaptureBuilder builder("f", {});
        CaptureParser parser(builder);
        for (const char& byte : bytes)
            parser.feed({&byte, 1});
        parser.finish();
        QCOMPARE(inMs(builder.finish()), "16 17");
    }

    void damageIsReadOrRefused()
    {
        std::mt19937 random(4);
        const QByteArray alphabet = ",;\"\n\t #.-0e[{:}]";
        const QByteArrayList seeds{streams(), "Title\n16,5\n17\n", "a;b\n1;2,5\n\"x\";3\n",
                                   "Frame,Time (ms)\n1,0\n2,9\n",
                                   "{\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[1,2]}}]}"};
        for (int round = 0; round < 5000; ++round) {
            QByteArray bytes = seeds[round % seeds.size()];
            for (int edit = 0; edit < 3; ++edit)
                bytes.replace(random() % bytes.size(), random() % 3,
                              alphabet.mid(random() % alphabet.size(), 1));
            bool hasFrames = false;
            const QString error = errorFrom(
                [&] { hasFrames = !parse(bytes, {.column = round % 2 ? "2" : ""}).deltas().empty(); });
            QVERIFY2(hasFrames || error.startsWith("f:"), bytes);
        }
    }

    void recognisesCapturesButNotLevels()
    {
        QCOMPARE(recogniseCapture(viewOf(streams().left(70))), "presentmon");
        QCOMPARE(recogniseCapture("{\"Hash\":\"1\",\"Info\":{\"ProcessName\":\"a\",\"Game"), "capframex");
        QCOMPARE(recogniseCapture("{\"Runs\":[{\"CaptureData\":{\"TimeInSeconds\":[0,"), "capframex");
        QCOMPARE(recogniseCapture("{\"Info\":{\"by\":\"me\"},\"Runs\":[\"#@o#\",\"####\"]}"), "");
        QCOMPARE(recogniseCapture("a,b\n1,2.5\n"), "csv");
        QCOMPARE(recogniseCapture("......\n#.@.o#\n######\n"), "");
        QCOMPARE(recogniseCapture("<map>\n1,2,\n3,4\n</map>\n"), "");
        QCOMPARE(recogniseCapture("{\"data\":[1,2]}"), "");
    }

    void readingCanBeCancelled()
    {
        const QTemporaryDir folder;
        writeBytes(folder.filePath("a"), "16\n");
        QVERIFY_THROWS_EXCEPTION(ReadCancelled,
                                 readCapture(folder.filePath("a"), {}, [](qint64, qint64) { return false; }));
    }

    void realCapturesGiveTheirIndexedFigures()
    {
        if (!QFile::exists(publicPath("captures/INDEX.tsv")))
            QSKIP("the public captures are absent");
        for (const QByteArrayList& row : tableRows(readBytes(publicPath("captures/INDEX.tsv")), '\t')) {
            const auto named = QRegularExpression(R"(pid (\d+) chain (\w+))").match(QString(row[8]));
            const Capture capture = readCapture(
                publicPath("captures/" + row[0]),
                {.stream = named.hasMatch() ? named.captured(1) + ':' + named.captured(2) : QString()});
            const FrameStatistics figures = frameStatistics(capture.deltas());
            QCOMPARE(capture.format, QString(row[0]).section('-', 0, 0));
            QCOMPARE(figures.frames, row[5].toInt());
            VERIFY_NEAR(figures.meanMs, row[6].toDouble(), 1e-4);
            VERIFY_NEAR(figures.maxMs, row[7].toDouble(), 1e-4);
            QCOMPARE(capture.warnings().size(),
                     row[8].contains("SAMPLED") || row[0].contains("generation") || row[0].contains("apex")
                         ? 1
                         : 0);
        }
    }
};

LOOPSCOPE_TEST(CaptureTest)
#include "tst_capture.moc"
