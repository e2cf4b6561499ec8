#include "app/store/recording.h"
#include "app/store/script_lanes.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class ScriptsTest : public QObject {
    Q_OBJECT

    QString specOf(const QByteArray& source) const
    {
        writeBytes(m_folder.filePath("loop.js"), source);
        return "script:file=" + m_folder.filePath("loop.js");
    }

    static QString templateSpec(const QString& file)
    {
        return "script:file=" + sourcePath("resources/scripts/" + file + ".js");
    }

    static ProgramResult with(const QString& words, const QString& spec)
    {
        return runProgram(words.split(' ') << "--loop" << spec);
    }

    static Run runOf(const QString& source)
    {
        return Run({.lanes = {scriptLane("loop.js", source)},
                    .frames = {.kind = Frames::Simulated},
                    .boxSpeed = 1000});
    }

    static QStringList marksOf(const Run& run)
    {
        QStringList marks;
        for (const auto& [frame, text] : run.trace(0).watched()->marks)
            marks << QString("%1:%2").arg(frame + 1).arg(text.c_str());
        return marks;
    }

    QTemporaryDir m_folder;

private slots:
    void aSoundTemplateEqualsItsTwin_data()
    {
        QTest::addColumn<QString>("twin");
        QTest::addColumn<QList<int>>("columns");
        QTest::newRow("1-accumulator") << "fixed:interpolate=on" << QList{3, 4, 5, 6, 7, 8};
        QTest::newRow("2-variable-step") << "variable" << QList{3, 4, 5, 6, 7, 8};
        QTest::newRow("3-scaled-timer") << "scaled:scale=0.5" << QList{3, 4, 5, 7, 8};
        QTest::newRow("4-draw-first") << "laya" << QList{3, 4, 5, 6, 7, 8};
        QTest::newRow("5-interval") << "fixed:rate=50,max=100" << QList{3, 4, 7, 8};
    }

    void aSoundTemplateEqualsItsTwin()
    {
        QFETCH(QString, twin);
        QFETCH(QList<int>, columns);
        const QString frames = " --hz 144 --frames 1500 --noise 1 --hitch 700 --hitch-every 3000";
        const QString script = templateSpec(QTest::currentDataTag());
        const QList<QByteArrayList> ours = tableRows(with("run" + frames, script).out);
        const QList<QByteArrayList> theirs = tableRows(with("run" + frames, twin).out);
        QCOMPARE(ours.size(), 1500);
        for (qsizetype row = 0; row < ours.size(); ++row) {
            for (const int column : columns)
                VERIFY_NEAR(ours[row][column].toDouble(), theirs[row][column].toDouble(), 2e-6);
        }
        const QJsonDocument both = with("compare --json --loop " + twin + frames, script).json();
        for (const char* key : {"animation_error_ms", "latency_ms"})
            VERIFY_NEAR(both[1][key].toDouble(), both[0][key].toDouble(), 1e-4);
    }

    void eachMistakeIsFoundOnSomeDisplay_data()
    {
        QTest::addColumn<QString>("display");
        QTest::addColumn<double>("speed");
        QTest::newRow("6-mistake-1") << "hz=144" << 2.4;
        QTest::newRow("7-mistake-2") << "hz=75" << 0.625;
        QTest::newRow("8-mistake-3") << "hz=30" << 1.0;
        QTest::newRow("9-mistake-4") << "hz=60" << 1.042;
    }

    void eachMistakeIsFoundOnSomeDisplay()
    {
        QFETCH(QString, display);
        QFETCH(double, speed);
        const QJsonValue cell =
            with("sweep --json --on " + display, templateSpec(QTest::currentDataTag())).json()[0];
        VERIFY_NEAR(cell["speed"].toDouble(), speed, 0.002);
        QVERIFY(cell["finding_count"].toInt() > 0);
    }

    /// Set LOOPSCOPE_MAINLOOP_JS to src/mainloop.js of the npm package, which is not ours to copy.
    void mainLoopJsGivesItsReference()
    {
        if (qEnvironmentVariableIsEmpty("LOOPSCOPE_MAINLOOP_JS"))
            QSKIP("LOOPSCOPE_MAINLOOP_JS is not set.");
        const QString spec = specOf(readBytes(qEnvironmentVariable("LOOPSCOPE_MAINLOOP_JS")) +
                                    "\nMainLoop.setUpdate(ms => update(ms / 1000)).setDraw(draw).start();");
        const QFileInfoList references =
            QDir(dataPath("reference/golden/mainloop")).entryInfoList(QDir::Files);
        QVERIFY(!references.isEmpty());
        for (const QFileInfo& file : references) {
            const QList<QByteArrayList> ours =
                tableRows(runProgram({"run", "--loop", spec, "--trace",
                                      dataPath("reference/traces/" + file.completeBaseName() + ".txt")})
                              .out);
            const QList<QByteArrayList> theirs = tableRows(readBytes(file.filePath()));
            QCOMPARE(ours.size(), theirs.size());
            for (qsizetype row = 0; row < ours.size(); ++row)
                QCOMPARE(ours[row][4] + ' ' + ours[row][6], theirs[row][1] + ' ' + theirs[row][3]);
        }
    }

    void timersFireAtTheirOwnTimesBeforeAFrame()
    {
        Run run = runOf(R"(const say = word => console.log(word, performance.now(), Date.now());
            setTimeout(() => say("soon"), 0);
            const every = setInterval(say, 10.9, "tick");
            setTimeout(() => clearInterval(every), 25);
            cancelAnimationFrame(requestAnimationFrame(() => say("never")));
            requestAnimationFrame(function frame() { say("frame"); requestAnimationFrame(frame); });)");
        run.advance(10ms);
        run.advance(30'500us);
        QCOMPARE(marksOf(run), (QStringList{"1:frame 0 0", "1:soon 4 4", "1:tick 10 10", "1:frame 10 10",
                                            "2:tick 20 20", "2:frame 40.5 40"}));
    }

    void thePictureIsThatOfTheLastDraw()
    {
        Run run = runOf(R"(let count = 0;
            requestAnimationFrame(function frame() {
                update(0.001); update(0.002);
                if (count++ % 2) draw(0.5);
                update(0.004); update(0.008);
                requestAnimationFrame(frame);
            });)");
        for (int frame = 0; frame < 3; ++frame)
            run.advance(10ms);
        const auto drawnIn = [](const Run& each) {
            QList<int> places;
            std::ranges::transform(each.now().lanes()[0].scene()->box()->drawn(), std::back_inserter(places),
                                   [](double x) { return qRound(x); });
            return places;
        };
        QCOMPARE(drawnIn(run), (QList{2, 2, 32}));
        const RunLog kept = parseRecording(viewOf(recordingBytes(run.log())), "f");
        QVERIFY(kept.scenario.lanes[0].script() == nullptr);
        QCOMPARE(drawnIn(Run::replayed(kept)), drawnIn(run));
    }

    void itGoesOnRightlyAfterACut()
    {
        Run run = runOf("let sum = 0; requestAnimationFrame(function frame(now) { sum += now + 0 * "
                        "Math.random(); watch('sum', sum); requestAnimationFrame(frame); });");
        for (int frame = 0; frame < 5; ++frame)
            run.advance(10ms);
        run.rewind(run.momentOf(0, 2));
        run.advance(7ms);
        QCOMPARE(run.trace(0)["channel:sum"].size(), 3);
        QCOMPARE(run.trace(0)["channel:sum"][2], 10.0F + 20 + 27);
    }

    void aFailureNamesItsLine_data()
    {
        QTest::addColumn<QByteArray>("source");
        const auto row = [](const char* message, const char* source) {
            QTest::newRow(message) << QByteArray(source);
        };
        row("loop.js:2: SyntaxError", "\xEF\xBB\xBF\r\nlet a = (;\r\n");
        row("loop.js:3: TypeError", "setTimeout(() => {\n\nnull.x; }, 50)");
        row("loop.js:2: oops", "setTimeout(() => {\nthrow 'oops'; })");
        row("loop.js:1: update() was given -1",
            "setInterval(() => { try { update(-1); } catch (error) {} })");
        row("loop.js:1: update() was given NaN", "update(0 / 0)");
        row("over 10000 times in one frame", "setTimeout(() => { for (;;) update(0); })");
        row("loop.js:2: the function that was given here ran for over two seconds",
            "\nsetTimeout(() => {\nwhile (true) {} })");
        row("and was ended", "let text = 'x'.repeat(1 << 27); const all = []; for (;;) all.push((text + "
                             "all.length).toUpperCase());");
        row("loop.js:2: ReferenceError: oops",
            "setInterval(() => Promise.resolve().then(() => 1)\n.then(() => oops()))");
        row("the script has stopped", "requestAnimationFrame(() => update(0.01))");
        row("own draw() hides", "function draw() {} setInterval(draw)");
        row("class field", "class Loop {\n  last = 0;\n}");
        row("no async", "async function frame() {}");
        row("no object spread", "const options = {...window};");
        row("ReferenceError: Qt is not defined", "Qt.quit()");
    }

    void aFailureNamesItsLine()
    {
        QFETCH(QByteArray, source);
        const ProgramResult result = with("run --hz 60 --frames 10", specOf(source));
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, QTest::currentDataTag());
    }

    void ordinaryWebCodeRuns_data()
    {
        QTest::addColumn<QByteArray>("source");
        const QByteArray frame = "function frame() { requestAnimationFrame(frame); STEP; draw(); }\n";
        const auto row = [&](const char* tag, const char* step, const char* start) {
            QTest::newRow(tag) << QByteArray(frame).replace("STEP", step) + start;
        };
        row("onload", "update(0.01)", "window.onload = () => requestAnimationFrame(frame);");
        row("listener", "update(0.01)", "addEventListener('load', () => requestAnimationFrame(frame));");
        row("own Map", "update(0.01)", "function Map() {} requestAnimationFrame(frame);");
        row("promises", "Promise.resolve().then(() => oops()).catch(() => 1).then(() => update(0.01))",
            "requestAnimationFrame(frame);");
    }

    void ordinaryWebCodeRuns()
    {
        QFETCH(QByteArray, source);
        QCOMPARE(with("compare --json --hz 60 --frames 10", specOf(source)).json()[0]["steps"].toInt(), 10);
    }

    void aScriptThatNeverDrawsIsToldSo()
    {
        const ProgramResult result =
            with("compare --hz 60 --frames 600", specOf("setInterval(() => update(0.01), 10)"));
        VERIFY_CONTAINS(result.err, "no step was ever drawn");
        QVERIFY(!result.out.contains("behaves as"));
    }

    void theWindowOpensACaptureUnderAScript()
    {
        const QStringList words{dataPath("reference/traces/steady-60.txt"), "--loop",
                                templateSpec("1-accumulator"), "--quit-after", "0.3"};
        QCOMPARE(runProgram(words).status, 0);
    }

    void aScriptThatHidesUpdateIsToldSo()
    {
        VERIFY_CONTAINS(
            with("compare --hz 60 --frames 60", specOf("function update() {} setInterval(update, 9);")).err,
            "has run no step");
    }
};

LOOPSCOPE_TEST(ScriptsTest)
#include "tst_scripts.moc"
