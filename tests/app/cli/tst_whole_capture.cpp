#include "tests/support/presents.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

/// stats, compare and diff on captures that have display times and channels.
class WholeCaptureTest : public QObject {
    Q_OBJECT

    QString saved(const QString& name, const QByteArray& bytes) const
    {
        writeBytes(m_folder.filePath(name), bytes);
        return m_folder.filePath(name);
    }

    static ProgramResult piped(const QString& words, const QByteArray& input = {})
    {
        return runProgram(words.split(' '), input);
    }

    static QString findingIds(const QJsonDocument& stats)
    {
        QStringList ids;
        for (const QJsonValue finding : stats["findings"].toArray())
            ids << finding["id"].toString();
        ids.removeDuplicates();
        ids.sort();
        return ids.join(' ');
    }

    static QByteArray withAHitch()
    {
        return presentMonCapture(600, [](int index, Present& row) { row.length = index == 100 ? 90 : 10; });
    }

    QTemporaryDir m_folder;

private slots:
    void realCapturesHaveTheFiguresOfTheirIndex()
    {
        if (!QFile::exists(publicPath("displayed/INDEX.tsv")))
            QSKIP("The public captures are not here.");
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("displayed/INDEX.tsv")), '\t')) {
            const QString path = publicPath("displayed/" + entry[0]);
            const QJsonValue shown = runProgram({"stats", path, "--json"}).json()["displayed"];
            int column = 6;
            for (const char* key : {"frames", "dropped", "fps", "max_ms", "latency_ms", "animation_error_ms"})
                VERIFY_NEAR(shown[key].toDouble(-1), entry[column++].toDouble(), 1e-4);
            // A loop that takes each delta as it comes is the game that PresentMon assumes.
            VERIFY_NEAR(runProgram({"compare", "--loop", "raw", "--trace", path, "--json"})
                            .json()[0]["animation_error_ms"]
                            .toDouble(),
                        entry[11].toDouble(), 1e-4);
        }
    }

    /// Chromium traced a page that stalls for 70 ms on every 90th frame. Only a few kinds of event were kept.
    void aRealChromiumTraceShowsItsStall()
    {
        const QJsonDocument stats =
            runProgram({"stats", dataPath("cases/chromium-trace.json.gz"), "--json"}).json();
        QCOMPARE(stats["process"], "Renderer");
        VERIFY_NEAR(stats["p50_ms"].toDouble(), 16.67, 0.01);
        VERIFY_NEAR(stats["findings"][1]["period_s"].toDouble(), 1.55, 0.03);
    }

    void aRecordingOfACaptureGetsTheSameVerdict()
    {
        const QString path =
            saved("game.csv",
                  presentMonCapture(300, [](int index, Present& row) { row.untilShown = index % 2 * 20; }));
        const QString recording = m_folder.filePath("game.loopscope");
        QCOMPARE(runProgram({"run", "--trace", path, "--export", recording}).status, 0);
        for (const char* key : {"verdict", "displayed"})
            QCOMPARE(runProgram({"stats", recording, "--json"}).json()[key],
                     runProgram({"stats", path, "--json"}).json()[key]);
    }

    void aGuessCannotPassAGate()
    {
        const QByteArray costs = "frame,physics_ms\n1,3\n2,2\n3,4\n";
        QCOMPARE(piped("stats -", costs).status, 0);
        VERIFY_CONTAINS(piped("stats - --fail-if max_ms>50", costs).err, "is a guess");
        const QByteArray usual = QByteArray("INFO frame time 16 ms\n").repeated(9);
        QCOMPARE(piped("stats - --fail-if max_ms>50", usual + "WARN frame time 250 ms\n").status, 1);
        VERIFY_CONTAINS(piped("stats -", usual + "very slow frame time 250 ms\n").err, "skipped 1 row");
    }

    void theScreensFaultsAreFound_data()
    {
        QTest::addColumn<QByteArray>("capture");
        QTest::addColumn<QString>("ids");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const std::function<void(int, Present&)>& change,
                            const QString& ids, const QString& words) {
            QTest::newRow(name) << presentMonCapture(600, change) << ids << words;
        };
        row("smooth", {}, "", "Nothing wrong");
        row(
            "one lost frame", [](int index, Present& frame) { frame.untilShown = index == 9 ? 0 : 20; }, "",
            "Nothing wrong");
        row(
            "every other", [](int index, Present& frame) { frame.untilShown = index % 2 * 20; },
            "never-shown", "300 of 600");
        row(
            "a freeze",
            [](int index, Present& frame) { frame.untilShown = index >= 200 && index < 209 ? 0 : 20; },
            "display-freeze", "froze for 100 ms");
        row(
            "a hitch", [](int index, Present& frame) { frame.length = index == 200 ? 90 : 10; }, "hitch",
            "one picture stayed for 90 ms");
        row(
            "a hitch that the queue hides",
            [](int index, Present& frame) {
                frame.length = index == 200 ? 25 : index > 200 && index < 204 ? 5 : 10;
                frame.untilShown = index >= 200 && index < 204 ? 5 + 5 * (index - 200) : 20;
            },
            "hitch", "did not stall");
        row(
            "nothing shown at the end",
            [](int index, Present& frame) { frame.untilShown = index > 560 ? 0 : 20; },
            "display-freeze never-shown", "froze for 390 ms");
        row(
            "uneven pictures", [](int index, Present& frame) { frame.untilShown = 20 + index % 2 * 8; }, "",
            "Motion on the screen is uneven");
        row("the GPU", [](int, Present& frame) { frame.gpu = 9.8; }, "gpu-bound", "MsGPUBusy");
    }

    void theScreensFaultsAreFound()
    {
        QFETCH(QByteArray, capture);
        QFETCH(QString, words);
        const QJsonDocument stats = piped("stats - --json", capture).json();
        QTEST(findingIds(stats), "ids");
        const QString text = piped("stats -", capture).out;
        VERIFY_CONTAINS(text, words);
        VERIFY_CONTAINS(text, stats["verdict"].toString());
    }

    void channelsAndDisplayFiguresCanBeGated()
    {
        const QByteArray capture = presentMonCapture(600);
        QCOMPARE(piped("stats - --json", capture).json()["channels"]["GPUTemperature"].toObject(),
                 (QJsonObject{{"mean", 60.5}, {"max", 61}}));
        QCOMPARE(piped("stats - --fail-if displayed.dropped>0 --fail-if channels.GPUTemperature.max>61 "
                       "--fail-if uneven=1",
                       capture)
                     .status,
                 0);
        QCOMPARE(piped("stats - --fail-if channels.GPUTemperature.max>60", capture).status, 1);
        QCOMPARE(piped("stats - --fail-if displayed.drops>0", capture).status, 2);
        VERIFY_CONTAINS(piped("stats - --fail-if displayed.dropped>0", QByteArray("16\n").repeated(200)).err,
                        "no sound display times");
        VERIFY_CONTAINS(piped("stats - --fail-if hitches>0", QByteArray("16\n33\n16\n").repeated(200)).err,
                        "uneven throughout");
    }

    void everyTableSaysWhereItsDisplayCameFrom()
    {
        const QByteArray capture =
            presentMonCapture(300, [](int index, Present& row) { row.inPresent = 1 + index % 2; });
        const auto scored = [&](const QString& flags) {
            return piped("compare --loop raw --json " + flags, capture).json()[0];
        };
        QCOMPARE(scored("--trace -")["display_basis"], "measured");
        QCOMPARE(scored("--trace -")["animation_error_ms"], 1.0);
        QCOMPARE(scored("--trace - --deltas presents")["animation_error_ms"], 0.0);
        QCOMPARE(scored("--trace - --display 100")["display_basis"], "given");
        QCOMPARE(scored("--trace - --draw-cost 12")["display_basis"], "assumed");
        VERIFY_CONTAINS(piped("compare --loop raw --trace -", "16\n17\n").out, "Display: assumed");
        VERIFY_CONTAINS(piped("run --trace - --last", capture).out, ",10.000000,10.000000,");
        VERIFY_CONTAINS(piped("run --trace - --last --deltas starts", capture).out, ",9.000000,9.000000,");
        // The clock's noise is an error on a variable display too.
        QVERIFY(scored("--hz 144 --vrr 48 --noise 0.5 --frames 600")["animation_error_ms"].toDouble() > 0.3);
        QVERIFY(piped("compare --loop fixed:rate=25 --json --trace -", QByteArray("90\n").repeated(50))
                    .json()[0]["animation_error_ms"]
                    .isDouble());
    }

    void aRangeLeavesOutTheRest()
    {
        const QJsonDocument stats = piped("stats - --json --skip 1.09 --until 4.005", withAHitch()).json();
        QCOMPARE(stats["frames"], 291);
        QCOMPARE(stats["displayed"]["max_ms"], 10);
        QCOMPARE(stats["channels"]["MsCPUBusy"]["max"], 9);
        VERIFY_CONTAINS(piped("stats - --skip 7", withAHitch()).err, "lasts 6.08 s");
        QCOMPARE(piped("stats - --skip 2 --until 1", withAHitch()).status, 2);
    }

    void samplesAreCutByTheirOwnClock()
    {
        QByteArray log = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nx,x,x,1,x,x,\nfps,frametime,elapsed\n";
        for (qint64 tenth = 0; tenth < 100; ++tenth)
            log += "100,10," + QByteArray::number(tenth * 100'000'000) + '\n';
        QCOMPARE(piped("stats - --json --skip 4.95", log).json()["frames"], 50);
    }

    void aCostInMicrosecondsCanBeTheCause()
    {
        QByteArray table = "frametime_us,physics_us\n" + QByteArray("16000,2000\n").repeated(100);
        table += "50000,35000\n" + QByteArray("16000,2000\n").repeated(100);
        VERIFY_CONTAINS(piped("stats -", table).out,
                        "physics_us took 35 of these 50 ms, and usually takes 2 ms");
    }

    void diffDoesNotPraiseStutterThatIsEverywhere()
    {
        const QString often = saved("often.txt", QByteArray("16\n33\n33\n16\n33\n16\n16\n").repeated(99));
        const QString once = saved("once.txt", QByteArray("16\n").repeated(300) + "80\n16\n");
        const QString table = runProgram({"diff", once, often}).out;
        QVERIFY2(table.contains(QRegularExpression(R"(\nhitches +1 +- +- *\n)")), qPrintable(table));
    }

    void diffGivesTheChangesByOneBudget()
    {
        const QString before = saved("before.csv", presentMonCapture(600));
        const QString after =
            saved("after.csv", presentMonCapture(600, [](int, Present& row) { row.length = 16; }));
        const QJsonDocument diff = runProgram({"diff", before, after, "--json"}).json();
        QCOMPARE(diff["before"].toObject(), runProgram({"stats", before, "--json"}).json().object());
        QCOMPARE(diff["after"]["late_ms_per_s"].toDouble(), 375.0);
        QCOMPARE(diff["change_percent"]["p99_ms"].toDouble(), 60.0);
        QCOMPARE(diff["change_percent"]["displayed"]["dropped"], 0);
        QVERIFY(diff["change_percent"]["late_ms_per_s"].isNull());
        const auto status = [&](const QString& condition) {
            return runProgram({"diff", before, after, "--fail-if", condition}).status;
        };
        QCOMPARE(status("p99_ms>61"), 0);
        QCOMPARE(status("displayed.fps<-30"), 1);
        QCOMPARE(status("late_ms_per_s>1000000"), 1);
        QCOMPARE(status("late_ms_per_s<0"), 0);
    }

    void reportsComeFromEachCommandAndSayTheSame()
    {
        const QString path = saved("<i>game.csv", withAHitch() + "game.exe,7,0xA,NA,1,1,1,1,1\n");
        const QString verdict = runProgram({"stats", path, "--json"}).json()["verdict"].toString();
        const QString report = m_folder.filePath("report.html");
        for (const QStringList& command :
             {QStringList{"stats", path},
              {"diff", path, path},
              {"compare", "--loop", "fixed", "--loop", "steady", "--trace", path}}) {
            QFile::remove(report);
            QCOMPARE(runProgram(command + QStringList{"--export", report}).status, 0);
            const QString page = readBytes(report);
            VERIFY_CONTAINS(page, verdict);
            VERIFY_CONTAINS(page, "skipped 1 row");
            QCOMPARE(page.contains("<td>measured"), command.first() == "compare");
            QCOMPARE(page.contains("dropped-time"), command.first() == "compare");
            QVERIFY(!page.contains("<i>"));
        }
        QCOMPARE(runProgram({"stats", report, "--export", report}).status, 2);
    }
};

LOOPSCOPE_TEST(WholeCaptureTest)
#include "tst_whole_capture.moc"
