#include "app/session/pacer.h"
#include "core/loop/registry.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class LoopCommandsTest : public QObject {
    Q_OBJECT

    static ProgramResult call(const QString& words, const QStringList& more = {},
                              const QByteArray& input = {})
    {
        return runProgram(words.split(' ') + more, input);
    }

    QTemporaryDir m_folder;

private slots:
    void runPrintsARowAFrame()
    {
        const ProgramResult result = call("run --loop fixed:rate=50 --trace - --box 100", {}, "30\n500\n");
        QCOMPARE(result.out,
                 "frame,time_ms,raw_dt_ms,dt_ms,steps,accumulator_ms,alpha,dropped_ms,sim_time_ms,x\n"
                 "1,30.000000,30.000000,30.000000,1,10.000000,0.500000,0.000000,20.000000,2.000000\n"
                 "2,530.000000,500.000000,100.000000,5,0.000000,0.000000,410.000000,120.000000,12.000000\n");
    }

    void runPlaysAKeyScriptOnAnyDisplay()
    {
        for (const char* hz : {"30", "60", "144"}) {
            const ProgramResult result =
                call("run --last --frames 2000 --hz", {hz, "--level", dataPath("reference/game/yard.txt"),
                                                       "--keys", dataPath("reference/game/yard-win.keys")});
            QCOMPARE(tableRows(result.out).size(), 1);
            QVERIFY2(result.out.endsWith(",0,won\n"), result.out + result.err.toUtf8());
        }
    }

    void compareMeasuresEachLoop()
    {
        const QJsonDocument loops = call("compare --json --loop fixed --loop fixed:interpolate=on --loop "
                                         "godot:physics_interpolation=on --display 60 --trace",
                                         {dataPath("reference/traces/jitter-60.txt")})
                                        .json();
        QCOMPARE(loops[1]["loop"], "fixed:interpolate=on");
        VERIFY_NEAR(loops[0]["animation_error_ms"].toDouble(), 8.6, 0.06);
        VERIFY_NEAR(loops[1]["animation_error_ms"].toDouble(), 0.80, 0.006);
        VERIFY_NEAR(loops[2]["animation_error_ms"].toDouble(), 0.23, 0.006);
        QCOMPARE(loops[0]["findings"][0]["id"], "boundary-judder");
        QVERIFY(
            call("compare --json --loop raw --hz 10 --frames 9").json()[0]["animation_error_ms"].isNull());
        QCOMPARE(call("compare --json --loop fixed:max=20 --hz 60 --frames 300 --step-cost 20")
                     .json()[0]["findings"][0]["id"],
                 "spiral");
    }

    void compareExplainsFramesThatMissTheDisplay()
    {
        const QString frames = "compare --hz 62.5 --frames 1200 --display 60 --loop ";
        const QJsonValue finding = call(frames + "per-frame --json").json()[0]["findings"][0];
        VERIFY_CONTAINS(finding["remedy"].toString(), "fixed:interpolate=on has an animation error of 1.28");
        VERIFY_CONTAINS(finding["remedy"].toString(), "Turn on vsync");
        QVERIFY(finding["suggested_loop"].isUndefined());
        VERIFY_CONTAINS(call(frames + "steady").out,
                        "Every 400 ms, a frame is never shown.\n  Turn on vsync");
    }

    void aLoadDoesNotChangeTheDisplay()
    {
        for (const QString load : {"--step-cost 33", "--draw-cost 20"}) {
            const QString simulated = "compare --loop godot --hz 60 --frames 600 --json " + load;
            QCOMPARE(call(simulated).out, call(simulated + " --display 60").out);
            VERIFY_CONTAINS(
                call("compare --loop godot " + load, {"--trace", dataPath("reference/traces/steady-144.txt")})
                    .out,
                "add --display 144\n");
        }
    }

    void paceReportsItsFigures()
    {
        const QJsonObject figures = call("pace --hz 200 --seconds 0.2 --json").json().object();
        QCOMPARE(figures.keys(),
                 (QStringList{"cpu_percent", "error_p50_us", "error_p99_us", "frames", "hz", "skipped"}));
        QVERIFY(figures["frames"].toInt() + figures["skipped"].toInt() >= 39);
    }

    void everyLoopAndOptionIsListedAndDocumented()
    {
        const QString listed = call("loops").out;
        const QString manual = readBytes(sourcePath("docs/loops.md"));
        QCOMPARE(call("loops --json").json()["steppers"].toArray().size(), std::ssize(allSteppers()));
        for (const StepperInfo& info : allSteppers()) {
            const QString section =
                manual.section(QString("### `%1`").arg(info.id.c_str()), 1).section("\n#", 0, 0);
            VERIFY_CONTAINS(section, info.origin.text().c_str());
            for (const Option& option : info.options) {
                const QString setting =
                    QString::fromStdString(option.key + "=" + option.text(option.initial));
                VERIFY_CONTAINS(listed, setting);
                VERIFY_CONTAINS(section, setting);
                VERIFY_CONTAINS(section, option.engineName.c_str());
                for (const EngineWord& each : option.engineWords)
                    VERIFY_CONTAINS(manual, QRegularExpression(QString("[`.:]%1`").arg(each.word.c_str())));
            }
        }
        for (const PacerInfo& info : allPacers())
            VERIFY_CONTAINS(manual, QString::fromStdString("| `" + info.id + "` |"));
    }

    void badInputIsOneLineAndStatusTwo_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* words, const char* input, const char* message) {
            QTest::newRow(words) << QByteArray(input) << message;
        };
        row("run", "", "say which frames to use: --hz N --frames COUNT, or --trace FILE");
        row("run --hz 60", "", "--hz needs --frames");
        row("run --hz sixty --frames 1", "", "--hz: 'sixty' is not a number");
        row("run --hz 60 --frames 1 --loop fixed:max=0", "",
            "column 11: '0' is outside the limits; max takes 1 to 10000");
        row("run --trace -", "16\n17\nabc\n16\n", "standard input:3:1: 'abc' is not a");
        row("run --hz 60 --frames 1 --level -", "..o\n.@.\n#?#\n",
            "standard input:3:2: level 1: '?' is not in the legend");
        row("run --hz 60 --frames 1 --export run.gif", "", "run.gif: the name must end in .csv");
        row("pace --pacer best --hz 60 --seconds 1", "",
            "no pacer called 'best'; the pacers are deadline, qtimer");
        row("rnu", "", "rnu: there is no such file or command");
        row("--index 9 --quit-after 0", "", "there is no level 9; the file has 8 levels");
    }

    void badInputIsOneLineAndStatusTwo()
    {
        QFETCH(QByteArray, input);
        QFETCH(QString, message);
        const ProgramResult result = call(QTest::currentDataTag(), {}, input);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        QCOMPARE(result.err.count('\n'), 1);
        VERIFY_CONTAINS(result.err, message);
    }

    void withoutADisplayTheWindowNamesTheCommands()
    {
        QProcess process;
        process.setEnvironment({"LANG=C.UTF-8"});
        process.start(programPath(), QStringList());
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        VERIFY_CONTAINS(process.readAllStandardError(), "need none: run, compare");
    }

    void theWindowExportsWhatRunPrints()
    {
        const QString trace = dataPath("reference/traces/hitches.txt");
        const QString level = dataPath("reference/game/yard.txt");
        const QString csv = m_folder.filePath("window.csv");
        const QString picture = m_folder.filePath("window.png");
        QCOMPARE(
            call("--loop godot --quit-after 0.1", {level, trace, "--export", csv, "--screenshot", picture})
                .status,
            0);
        QCOMPARE(readBytes(csv), call("run --loop godot", {"--level", level, "--trace", trace}).out);
        QVERIFY(QImage(picture).width() >= 1280);
    }

    void runExportsEveryFormat()
    {
        for (const char* name : {"run.csv", "run.json", "run.png", "run.loopscope"})
            QCOMPARE(call("run --hz 60 --frames 50 --noise 1 --export", {m_folder.filePath(name)}).status, 0);
        QCOMPARE(call("run --trace", {m_folder.filePath("run.loopscope")}).out,
                 readBytes(m_folder.filePath("run.csv")));
        QVERIFY(QJsonDocument::fromJson(readBytes(m_folder.filePath("run.json")))["traceEvents"]
                    .toArray()
                    .size() > 50);
        QVERIFY(!QImage(m_folder.filePath("run.png")).isNull());
    }

    void theWindowFollowsAGamesOutput()
    {
        const QString csv = m_folder.filePath("followed.csv");
        QCOMPARE(call("--follow --quit-after 3 --export", {csv}, "Loading level 1\n16.5\n17\nscore: 3\n40\n")
                     .status,
                 0);
        const auto rows = tableRows(readBytes(csv));
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows.last()[1], "73.500000");
    }
};

LOOPSCOPE_TEST(LoopCommandsTest)
#include "tst_loop_commands.moc"
