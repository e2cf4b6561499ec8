#include "tests/support/compiler.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

using namespace loopscope::test;

/// The real command and the real library, on a game whose GL is a stand-in.
class RecordTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder.filePath(name); }

    ProgramResult record(const QStringList& command, const QStringList& flags = {}) const
    {
        return runProgram(QStringList{"record", "--output", path("game.log")} + flags + QStringList("--") +
                          command);
    }

    QJsonDocument stats() const { return runProgram({"stats", path("game.log"), "--json"}).json(); }

    /// In the log's frame of that number, from 1.
    double logged(int frame, const QString& key) const
    {
        const QStringList lines = QString(readBytes(path("game.log"))).split('\n').filter("raw_dt_ms=");
        return lines.value(frame - 1).section(' ' + key + '=', 1).section(' ', 0, 0).toDouble();
    }

    /// Returns once the game has said that it is done with its frames.
    static bool hasPresented(QProcess& process)
    {
        process.setReadChannel(QProcess::StandardError);
        QByteArray said;
        while (!said.contains("a complaint") && process.waitForReadyRead(60'000))
            said += process.readAll();
        return said.contains("a complaint");
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        if (!hasTool("c++"))
            QSKIP("There is no compiler.");
        QCOMPARE(compileTo(path("libgl.so"), {"-shared", "-fPIC", "-x", "c", dataPath("games/fake_gl.c")}),
                 "");
        const QStringList game{"-x", "c", dataPath("games/presenter.c"), "-x", "none", "-ldl"};
        QCOMPARE(compileTo(path("linked"), game + QStringList{"-Wl,--no-as-needed", path("libgl.so")}), "");
        QCOMPARE(compileTo(path("unlinked"), game), "");
    }

    void eachPresentCountsOnce_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<int>("frames");
        QTest::newRow("linked") << QStringList{path("linked"), "glx"} << 20;
        QTest::newRow("SDL calls GLX") << QStringList{path("linked"), "sdl"} << 20;
        QTest::newRow("results and errno pass through") << QStringList{path("linked"), "egl"} << 21;
        QTest::newRow("loaded at run time") << QStringList{path("unlinked"), "dlsym", path("libgl.so")} << 20;
        QTest::newRow("an extension") << QStringList{path("unlinked"), "getproc", path("libgl.so")} << 20;
        QTest::newRow("a launcher that leaves first")
            << QStringList{"sh", "-c", "cd /; (sleep 0.1; \"$0\" glx) &", path("linked")} << 20;
    }

    void eachPresentCountsOnce()
    {
        QFETCH(QStringList, command);
        QFETCH(int, frames);
        const ProgramResult result = record(command);
        QCOMPARE(result.err, "a complaint\n");
        QCOMPARE(result.out, "done\r\n\tno line break");
        QCOMPARE(result.status, 0);
        QCOMPARE(stats()["frames"].toInt(), frames);
    }

    void aFrameIsSplitByWhatItsThreadDid()
    {
        QCOMPARE(record({path("linked"), "stalls"}).status, 0);
        // Each stall is 200 ms at least, however busy the machine is.
        for (const auto& [frame, key] :
             {std::pair(5, "thread_running_ms"), {10, "thread_blocked_ms"}, {15, "thread_present_ms"}}) {
            QVERIFY2(logged(frame, key) > 150, readBytes(path("game.log")));
            VERIFY_NEAR(logged(frame, "thread_running_ms") + logged(frame, "thread_blocked_ms") +
                            logged(frame, "thread_preempted_ms") + logged(frame, "thread_present_ms"),
                        logged(frame, "raw_dt_ms"), 0.001);
        }
        VERIFY_CONTAINS(readBytes(path("game.log")), "\nwaiting for the server\n");
    }

    void aGameIsNotToldOfLibrariesThatItLacks()
    {
        const ProgramResult result = record({path("unlinked"), "asks"});
        QCOMPARE(result.out, "0 1\n");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "presented nothing through GLX, EGL, SDL or Vulkan");
        VERIFY_CONTAINS(runProgram({"stats", path("game.log")}).err, "presented nothing");
    }

    void aCrashKeepsTheFramesSoFar()
    {
        QCOMPARE(record({path("linked"), "crashes"}).status, 0);
        QCOMPARE(stats()["frames"].toInt(), 20);
        VERIFY_CONTAINS(stats()["warnings"][0].toString(), "signal 9");
    }

    void aGameThatIgnoresTheRequestIsEnded()
    {
        QProcess process;
        process.start(programPath(),
                      {"record", "--output", path("game.log"), "--", path("linked"), "stubborn"});
        QVERIFY(hasPresented(process));
        process.terminate();
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.exitCode(), 0);
        VERIFY_CONTAINS(stats()["warnings"][0].toString(), "was killed");
    }

    void secondsEndsIt() { QCOMPARE(record({"sleep", "600"}, {"--seconds", "0.1"}).status, 2); }

    void aReaderThatIsStoppedOrGoneDoesNotHoldTheGameUp()
    {
        // The game stops the recorder, presents six times what their shared memory holds, and lets it go on.
        const ProgramResult stopped =
            record({"sh", "-c", "kill -STOP $PPID; \"$0\" flood; kill -CONT $PPID", path("linked")});
        QCOMPARE(stopped.status, 0);
        VERIFY_CONTAINS(stopped.err, "frames were lost");
        const QByteArray said = outputOfTool(
            "sh",
            {"-c",
             R"("$0" record --output - -- sh -c '"$0" flood; echo status $? >&2' "$1" 2>"$2" | true; cat "$2")",
             programPath(), path("linked"), path("errors")});
        VERIFY_CONTAINS(said, "status 0");
    }

    void aGameThatPrintsOutlivesItsRecorder()
    {
        QProcess process;
        process.start(
            "sh",
            {"-c",
             R"("$0" record --output "$1" -- sh -c 'kill -KILL $PPID; seq 400000 && echo lived' | tail -1)",
             programPath(), path("game.log")});
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.readAll(), "lived\n");
    }

    void processesThatTheGameDidNotStartAreLeftAlone()
    {
        const QString script =
            R"((until [ -e "$2" ]; do sleep 0.05; done; echo lived >"$2") >/dev/null 2>&1 & exec "$0" record --output "$1" --seconds 0.1 -- sleep 600)";
        outputOfTool("sh", {"-c", script, programPath(), path("game.log"), path("sign")});
        QVERIFY(QFile(path("sign")).open(QIODevice::WriteOnly));
        QTRY_COMPARE_WITH_TIMEOUT(readBytes(path("sign")), "lived\n", 30'000);
    }

    void mistakesAreRefusedBeforeAnythingIsWritten()
    {
        writeBytes(path("game.log"), "kept");
        VERIFY_CONTAINS(record({path("absent")}).err, "no such program");
        VERIFY_CONTAINS(record({path("game.log")}).err, "not executable");
        VERIFY_CONTAINS(record({}).err, "COMMAND is missing");
        QCOMPARE(record({"sh", path("game.log")}).status, 2);
        QCOMPARE(readBytes(path("game.log")), "kept");
    }

    void theWindowFailsWithoutFrames()
    {
        const ProgramResult result = runProgram({"record", "--quit-after", "60", "--", "true"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "no frames were recorded");
    }

    void realProgramsAreCaught_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<int>("frames");
        QTest::newRow("vkcube") << QStringList{"vkcube", "--c", "11"} << 10;
        // set_mode presents once itself.
        const QString pygame =
            "import pygame as p; p.display.set_mode((64, 64), %1); [p.display.flip() for n in range(11)]";
        QTest::newRow("pygame with GL")
            << QStringList{"/usr/bin/python3", "-c", pygame.arg("p.OPENGL")} << 11;
        QTest::newRow("pygame's surface") << QStringList{"/usr/bin/python3", "-c", pygame.arg(0)} << 11;
    }

    void realProgramsAreCaught()
    {
        QFETCH(QStringList, command);
        QFETCH(int, frames);
        if (outputOfTool("xvfb-run", QStringList("-a") + command).startsWith("failed"))
            QSKIP("It or Xvfb is not installed.");
        const QByteArray said = outputOfTool(
            "xvfb-run",
            QStringList{"-a", programPath(), "record", "--output", path("game.log"), "--"} + command);
        QVERIFY2(!said.startsWith("failed"), said);
        QCOMPARE(stats()["frames"].toInt(), frames);
    }
};

LOOPSCOPE_TEST(RecordTest)
#include "tst_record.moc"
