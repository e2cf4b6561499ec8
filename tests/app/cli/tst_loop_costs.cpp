#include "core/loop/registry.h"
#include "tests/support/presents.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

/// Latency and presses in compare, the sweep, and how the loops do on real displays.
class LoopCostsTest : public QObject {
    Q_OBJECT

    static ProgramResult call(const QString& words, const QByteArray& input = {})
    {
        return runProgram(words.split(' '), input);
    }

private slots:
    void latencyIsAsDefined_data()
    {
        QTest::addColumn<double>("ms");
        QTest::newRow("variable") << 8.33;
        QTest::newRow("laya") << 25.0;
        QTest::newRow("fixed:rate=10") << 50.0;
        QTest::newRow("fixed:rate=10,interpolate=on") << 150.0;
    }

    void latencyIsAsDefined()
    {
        QFETCH(double, ms);
        VERIFY_NEAR(call(QString("compare --hz 60 --frames 6000 --json --loop ") + QTest::currentDataTag())
                        .json()[0]["latency_ms"]
                        .toDouble(),
                    ms, 0.05);
    }

    void realDisplayTimesAddTheMachinesDelay()
    {
        // Every other frame is never shown, so half of the presses wait one frame more.
        const QByteArray capture = presentMonCapture(2000, [](int index, Present& row) {
            row.length = 10;
            row.untilShown = index % 2 == 0 ? 0 : 20;
        });
        const double own = call("stats - --json", capture).json()["displayed"]["latency_ms"].toDouble();
        VERIFY_NEAR(call("compare --loop raw --trace - --json", capture).json()[0]["latency_ms"].toDouble(),
                    own + 5 + 5, 0.05);
    }

    void pressesAreSharesOfTheClock()
    {
        const QJsonValue loop =
            call("compare --loop fixed:rate=100 --trace - --json", QByteArray("4\n25\n11\n").repeated(50))
                .json()[0];
        VERIFY_NEAR(loop["lost_presses"].toDouble(), 0.1, 0.01);
        QVERIFY(loop["doubled_presses"].toDouble() >= 0.625);
    }

    void aRemedyStatesItsPrice()
    {
        const QJsonDocument loops =
            call("compare --loop fixed --loop fixed:interpolate=on --hz 144 --frames 1440 --json").json();
        const int added = qRound(loops[1]["latency_ms"].toDouble() - loops[0]["latency_ms"].toDouble());
        VERIFY_CONTAINS(loops[0]["findings"][0]["remedy"].toString(),
                        QString("It adds %1 ms of latency.").arg(added));
    }

    void aSweepCatchesAGameThatIsTooFast()
    {
        const ProgramResult result = call("sweep --loop fixed --loop per-frame --json --fail-if speed>2");
        QCOMPARE(result.status, 1);
        QCOMPARE(result.json().array().size(), 28);
        VERIFY_CONTAINS(result.err, "per-frame on hz=144: speed>2 (speed is 2.4)");
        QVERIFY(!result.err.contains("fixed on") && !result.err.contains("hz=120"));
    }

    void aCellIsWhatCompareGives()
    {
        const QString trace = dataPath("reference/traces/jitter-60.txt");
        const QJsonDocument cells = runProgram({"sweep", "--loop", "godot", "--on", "hz=144,noise=2",
                                                "--seconds", "2", "--trace", trace, "--json"})
                                        .json();
        const QList<QJsonDocument> compared{
            call("compare --loop godot --hz 144 --noise 2 --frames 288 --json").json(),
            runProgram({"compare", "--loop", "godot", "--trace", trace, "--json"}).json()};
        for (int index = 0; index < 2; ++index) {
            QJsonObject cell = cells[index].toObject();
            QCOMPARE(cell.take("display").toString(), index == 0 ? "hz=144,noise=2" : trace);
            QCOMPARE(cell, compared[index][0].toObject());
        }
        VERIFY_CONTAINS(call("sweep --loop fixed --on hertz=3").err, "hertz");
    }

    void aSweepWritesAReport()
    {
        const QTemporaryDir folder;
        QCOMPARE(runProgram({"sweep", "--loop", "per-frame", "--on", "hz=144", "--export",
                             folder.filePath("sweep.html")})
                     .status,
                 0);
        VERIFY_CONTAINS(readBytes(folder.filePath("sweep.html")), "<th>hz=144</th><td>2.400</td>");
    }

    void smoothIsTheBestLoopOnRealDisplays()
    {
        const QFileInfoList captures = QDir(publicPath("displayed")).entryInfoList({"*.csv", "*.json"});
        if (captures.isEmpty())
            QSKIP("The public captures are absent.");
        QStringList words{"sweep", "--json"};
        for (const StepperInfo& info : allSteppers())
            words << "--loop"
                  << QString::fromStdString(info.id +
                                            (std::ranges::count(info.options, "interpolate", &Option::key) > 0
                                                 ? ":interpolate=on"
                                                 : ""));
        for (const QFileInfo& capture : captures)
            words << "--trace" << capture.filePath();
        QMap<QString, QList<double>> errors;
        for (const QJsonValue cell : runProgram(words).json().array())
            errors[cell["loop"].toString().section(':', 0, 0)] << cell["animation_error_ms"].toDouble();
        const auto share = [&](const QString& loop) {
            double sum = 0;
            for (qsizetype index = 0; index < captures.size(); ++index)
                sum += std::log(errors[loop].at(index) / errors["raw"].at(index));
            return std::exp(sum / static_cast<double>(captures.size()));
        };
        QVERIFY(share("smooth") <= 0.70);
        for (const QString& loop : errors.keys())
            QVERIFY2(loop == "smooth" || share(loop) > share("smooth"), qPrintable(loop));
        for (qsizetype index = 0; index < captures.size(); ++index)
            QVERIFY(errors["smooth"][index] <= 1.1 * errors["raw"][index]);
    }
};

LOOPSCOPE_TEST(LoopCostsTest)
#include "tst_loop_costs.moc"
