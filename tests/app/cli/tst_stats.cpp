#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace loopscope::test;

class StatsCommandTest : public QObject {
    Q_OBJECT

private slots:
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
