#include "core/time/units.h"
#include "tests/support/frames.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class StatsCommandTest : public QObject {
    Q_OBJECT

    static QByteArray listOf(const Deltas& deltas, double unitsInMs = 1)
    {
        QByteArray list;
        for (const Nanoseconds delta : deltas)
            list += QByteArray::number(toMs(delta) * unitsInMs, 'f', 9) + '\n';
        return list;
    }

    static ProgramResult call(const QString& words, const QByteArray& input = {})
    {
        return runProgram(words.split(' '), input);
    }

    static QString captured(const QString& text, const char* pattern)
    {
        return QRegularExpression(pattern).match(text).captured(1);
    }

private slots:
    void theSuggestedCommandGivesThePromisedFigures()
    {
        for (const QString display :
             {"hz=144,noise=0.7", "hz=144,noise=0.7,display-seed=2", "hz=60,clock=1"}) {
            const QByteArray list = listOf(simulatedFrames(display, 4000), 1e-3);
            const QString text = call("stats - --unit s", list).out;
            const QJsonDocument loops = call(captured(text, "Try: loopscope (.*)") + " --json", list).json();
            QCOMPARE(loops.array().size(), 2);
            VERIFY_NEAR(loops[0]["animation_error_ms"].toDouble(),
                        captured(text, R"(error of (\S+) ms)").toDouble(), 0.0051);
            VERIFY_NEAR(loops[1]["animation_error_ms"].toDouble(),
                        captured(text, R"(steady has (\S+) ms)").toDouble(), 0.0051);
            QCOMPARE(call(captured(text, R"(\n  loopscope (.*)\n$)"), list).status, 0);
        }
        VERIFY_CONTAINS(QString(runProgram({"stats", "-", "--column", "it's dt"}, "a,it's dt\n1,16\n").out),
                        R"(--column 'it'\''s dt')");
    }

    void compareExplainsItsTable()
    {
        const QString noisy = "compare --loop steady --hz 144 --frames 900 --noise 0.7";
        QCOMPARE(call(noisy).out, call(noisy + " --display 144").out);
        const QByteArray list = listOf(simulatedFrames("hz=144,noise=0.7", 900));
        VERIFY_CONTAINS(QString(call("compare --loop steady --trace -", list).out), "add --display 144\n");
        QVERIFY(!call("compare --loop steady --trace - --display 144", list).out.contains("--display"));
        QVERIFY(!call("compare --loop steady --hz 60 --vrr 120 --frames 900").out.contains("--display"));
        QVERIFY(!call(noisy).out.contains("45 ms"));
        VERIFY_CONTAINS(QString(call("compare --loop steady --hz 10 --frames 9").out), "over 45 ms");
    }

    void aGateRefusesADoubtfulUnit()
    {
        const QByteArray seconds = listOf(simulatedFrames("hz=60", 50), 1e-3);
        for (const QString gate :
             {"stats - --fail-if p99_ms>5", "compare --loop fixed --trace - --fail-if steps>5"}) {
            const ProgramResult refused = call(gate, seconds);
            QCOMPARE(refused.status, 2);
            QCOMPARE(refused.out, "");
            VERIFY_CONTAINS(refused.err, "give --unit s");
            QCOMPARE(call(gate + " --unit s", seconds).status, 1);
            QCOMPARE(call(gate + " --unit ms", seconds).status, 0);
        }
        QCOMPARE(call("stats -", seconds).status, 0);
    }

    void stutterCanFailABuild()
    {
        Deltas deltas = simulatedFrames("hz=60", 1300);
        QCOMPARE(call("stats - --fail-if hitches>0 --fail-if finding_count>0", listOf(deltas)).status, 0);
        for (std::size_t index = 100; index < deltas.size(); index += 100)
            deltas[index] *= 4;
        const ProgramResult result = call("stats - --json --fail-if hitches>0", listOf(deltas));
        QCOMPARE(result.status, 1);
        QCOMPARE(result.json()["hitches"].toInt(), 12);
        QCOMPARE(result.json()["finding_count"].toInt(), 1);

        const QString compare = "compare --hz 144 --frames 600 --loop steady --fail-if ";
        QCOMPARE(call(compare + "irregular_frames>0").status, 0);
        const ProgramResult judders = call(compare + "finding_count>0 --loop fixed --loop variable");
        QCOMPARE(judders.status, 1);
        VERIFY_CONTAINS(judders.err, "for fixed: finding_count>0");
        QCOMPARE(call(compare + "p99_ms>1").status, 2);
        VERIFY_CONTAINS(call("compare --hz 10 --frames 9 --loop fixed --fail-if animation_error_ms>1").err,
                        "could not be measured");
    }

    void aGateFailsOnAFigureThatProvesNothing_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* command, const QByteArray& input, const char* reason) {
            QTest::addRow("%s, %d bytes", command, static_cast<int>(input.size()))
                << command << input << reason;
        };
        const QByteArray sampled = readBytes(dataPath("cases/frames/sampled.csv"));
        const auto frames = [](int count) { return QByteArray("16.667\n").repeated(count); };
        row("stats - --fail-if hitches>0", "500\n", "needs 10 frames or more, not 1");
        row("stats - --fail-if hitches>0", frames(10), "");
        row("stats - --fail-if finding_count>0", frames(119), "needs 120 frames");
        row("stats - --fail-if finding_count>0", frames(120), "");
        row("stats - --fail-if hitches>0", sampled, "holds samples");
        row("stats - --fail-if max_ms>50", sampled, "holds samples");
        row("stats - --fail-if p50_ms>50", sampled, "");
        row("compare --loop steady --trace - --fail-if dropped_ms>5", sampled, "holds samples");
        row("compare --loop steady --trace - --fail-if finding_count>0", frames(2), "needs 120 frames");
        row("compare --loop steady --trace - --fail-if irregular_frames>0", "90\n",
            "no frame could be measured");
        row("compare --loop steady --trace - --fail-if irregular_frames>0", frames(3), "");
    }

    void aGateFailsOnAFigureThatProvesNothing()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, input);
        QFETCH(QString, reason);
        const ProgramResult result = call(command, input);
        QCOMPARE(result.status, reason.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(result.err, reason);
    }

    void fewOrSampledFramesGetNoAllClear()
    {
        VERIFY_CONTAINS(QString(call("stats -", "16\n").out), "too few frames");
        VERIFY_CONTAINS(QString(call("stats -", QByteArray("16\n").repeated(50)).out),
                        "to look for: slow-stretch, timestamp-noise");
        VERIFY_CONTAINS(QString(call("stats -", readBytes(dataPath("cases/frames/sampled.csv"))).out),
                        "samples, which can miss");
    }

    void unevenFramesGetNoAllClear()
    {
        std::mt19937_64 random(3);
        Deltas deltas(300);
        std::ranges::generate(deltas, [&] { return fromMs(6 + static_cast<double>(random() % 9000) / 100); });
        const QString uneven = call("stats -", listOf(deltas)).out;
        VERIFY_CONTAINS(uneven, "uneven throughout");
        VERIFY_CONTAINS(uneven, "do not count as hitches");
        QVERIFY(!call("stats -", listOf(simulatedFrames("hz=60", 300))).out.contains("The frame times"));
    }

    void printsEveryKey()
    {
        const ProgramResult result = runProgram({"stats", "-", "--json"}, "10\n20\n30\n40\n");
        const QJsonObject expected{{"format", "list"}, {"frames", 4},     {"duration_s", 0.1},
                                   {"fps", 40},        {"mean_ms", 25},   {"min_ms", 10},
                                   {"max_ms", 40},     {"p50_ms", 25},    {"p95_ms", 38.5},
                                   {"p99_ms", 39.7},   {"low_1_fps", 25}, {"low_0_1_fps", 25}};
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["format"], "list");
        for (const QString& key : expected.keys()) {
            QVERIFY2(result.json().object().contains(key), qPrintable(key));
            VERIFY_NEAR(result.json()[key].toDouble(), expected[key].toDouble(), 1e-9);
        }
    }

    void exitStatus_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* options, int status, const char* message) {
            QTest::newRow(options) << options << status << message;
        };
        row("--fail-if max_ms>20", 0, "");
        row("--fail-if fps<1 --fail-if max_ms>=20", 1, "max_ms is 20");
        row("--fail-if speed>1", 2, "p99_ms");
        row("--fail-if p99_ms", 2, "not a condition");
        row("--unit days", 2, "s, ms, us or ns");
        row("--stream 12", 2, "PID:CHAIN");
        row("--unit s", 0, "--unit ms");
    }

    void exitStatus()
    {
        QFETCH(QString, options);
        QFETCH(QString, message);
        const ProgramResult result = runProgram(QStringList{"stats", "-"} + options.split(' '), "10\n20\n");
        QTEST(result.status, "status");
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.err.count('\n'), message.isEmpty() ? 0 : 1);
    }

    void namesTheOtherStreamsUnlessOneWasChosen()
    {
        const QByteArray capture = "Application,ProcessID,SwapChainAddress,FrameTime\na,1,0x1,5\nb,2,0x2,6\n";
        VERIFY_CONTAINS(runProgram({"stats", "-"}, capture).err, "b (2:0x2)");
        const ProgramResult chosen = runProgram({"stats", "-", "--process", "b", "--json"}, capture);
        QCOMPARE(chosen.err, "");
        QCOMPARE(chosen.json()["max_ms"].toDouble(), 6.0);
    }
};

LOOPSCOPE_TEST(StatsCommandTest)
#include "tst_stats.moc"
