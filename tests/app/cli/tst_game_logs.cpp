#include "tests/support/compiler.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

#include <loopscope/loop.h>
#include <sstream>

using namespace loopscope;
using namespace loopscope::test;

/// The measured loop, and the header that a game writes its log with.
class GameLogsTest : public QObject {
    Q_OBJECT

    static ProgramResult withLog(const QString& words, const QByteArray& log)
    {
        return runProgram(words.split(' ') << "--trace" << "-", log);
    }

    static QStringList idsIn(const QJsonValue& findings)
    {
        QStringList ids;
        for (const QJsonValue finding : findings.toArray())
            ids << finding["id"].toString();
        return ids;
    }

    QByteArray compile(const QString& name, const QStringList& arguments) const
    {
        return compileTo(m_folder.filePath(name),
                         QStringList{"-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"} +
                             arguments);
    }

    static QByteArray snippetUnder(const QString& heading)
    {
        const QString guide = readBytes(LOOPSCOPE_SOURCE_DIR "/resources/pages/capture-my-game.md");
        return guide.section("\n## " + heading + '\n', 1).section("```", 1, 1).section('\n', 1).toUtf8();
    }

    /// The game was meant to run 90 frames or more of about 10 ms, with steps of a sixtieth of a second.
    static void verifyKeepsTime(const QByteArray& log)
    {
        const ProgramResult result = withLog("compare --loop measured --json", log);
        QVERIFY2(result.json()[0]["steps"].toInt() > 30, log.left(1000) + result.err.toUtf8());
        VERIFY_NEAR(result.json()[0]["speed"].toDouble(), 1, 0.5);
    }

    QTemporaryDir m_folder;

private slots:
    void aRunsRowsComeBack_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::addColumn<QString>("measured");
        QTest::newRow("fixed") << "fixed:rate=50" << "measured";
        QTest::newRow("interpolated") << "fixed:rate=37.5,max=2,interpolate=on" << "measured:interpolate=on";
        for (const char* loop : {"variable", "godot", "steady:interpolate=off", "unity"})
            QTest::newRow(loop) << loop << "measured";
    }

    void aRunsRowsComeBack()
    {
        QFETCH(QString, loop);
        QFETCH(QString, measured);
        const QString box = loop.startsWith("fixed") ? " --box 100" : "";
        const QByteArray rows =
            runProgram(QString("run --hz 59 --frames 3000 --noise 4 --loop " + loop + box).split(' ')).out;
        QCOMPARE(rows.count('\n'), 3001);
        QCOMPARE(withLog("run --loop " + measured + box, rows).out.split('\n'), rows.split('\n'));
    }

    void theSampleRunsFast()
    {
        const QJsonDocument loops = withLog("compare --loop measured --loop fixed --json",
                                            readBytes(dataPath("cases/frames/own-loop.log")))
                                        .json();
        VERIFY_NEAR(loops[0]["speed"].toDouble(), 1.0417, 0.001);
        QVERIFY(idsIn(loops[0]["findings"]).contains("wrong-speed"));
        VERIFY_CONTAINS(loops[0]["findings"][0]["evidence"].toString(), "behaves as fixed:rate=62.5");
        QVERIFY(!idsIn(loops[1]["findings"]).contains("wrong-speed"));
    }

    void aLogThatSaysTooLittleIsRefused()
    {
        const QByteArray onlySteps = QByteArray("loopscope raw_dt_ms=20 steps=1\n").repeated(5);
        VERIFY_CONTAINS(withLog("run --loop measured", "16\n17\n").err, "has steps");
        VERIFY_CONTAINS(withLog("run --loop measured", onlySteps).err, "measured:rate=N");
        VERIFY_CONTAINS(withLog("run --loop measured:max=3", onlySteps).err, "max");
        VERIFY_CONTAINS(withLog("run --loop measured:rate=50 --last", onlySteps).out,
                        "5,100.000000,20.000000,,1,,,,100.000000");
    }

    void anAccumulatorThatIsEmptiedIsNamed()
    {
        const QByteArray log =
            QByteArray("loopscope raw_dt_ms=16.667 steps=1 step_ms=10 accumulator_ms=0\n").repeated(400);
        const QJsonValue loop = withLog("compare --loop measured --json", log).json()[0];
        QVERIFY(loop["dropped_ms"].isNull());
        QCOMPARE(loop["findings"].toArray().size(), 1);
        VERIFY_CONTAINS(loop["findings"][0]["remedy"].toString(), "keep the rest for the next frame");
    }

    void aDiffSaysWhichFindingsCameAndWent()
    {
        writeBytes(m_folder.filePath("mended.txt"), QByteArray("16.667\n").repeated(900));
        VERIFY_CONTAINS(
            runProgram({"diff", dataPath("cases/frames/own-loop.log"), m_folder.filePath("mended.txt")}).out,
            "Found only before: wrong-speed, beat, hitch.");
    }

    void aPauseOrAClampIsNoWrongSpeed()
    {
        const QByteArray playing = QByteArray("loopscope raw_dt_ms=10 steps=1 step_ms=10\n").repeated(300);
        const QByteArray paused = QByteArray("loopscope raw_dt_ms=10 steps=0 step_ms=10\n").repeated(200);
        const QByteArray log =
            playing + paused + playing + "loopscope raw_dt_ms=900 steps=5 step_ms=10\n" + playing;
        QVERIFY(!idsIn(withLog("compare --loop measured --json", log).json()[0]["findings"])
                     .contains("wrong-speed"));
    }

    void logsAsGamesWriteThem_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("ids");
        const auto lines = [](const QByteArray& keys, int count) {
            return ("loopscope raw_dt_ms=" + keys + '\n').repeated(count);
        };
        QTest::newRow("steps begin after a menu")
            << lines("10", 500) + lines("10 steps=1 step_ms=10", 1) + lines("10 steps=1", 500) << "";
        QTest::newRow("at the cap") << lines("100 steps=5 step_ms=16.667", 100) << "dropped-time";
        QTest::newRow("hit-stops")
            << (lines("10 steps=1 step_ms=10", 90) + lines("10 steps=0", 10)).repeated(9) << "";
        QByteArray rounded;
        for (int frame = 1; frame <= 600; ++frame) {
            const int steps = frame * 60 / 144;
            rounded += lines("6.944 steps=" + QByteArray::number(steps - (frame - 1) * 60 / 144) +
                                 " sim_time_ms=" + QByteArray::number(steps / 0.06, 'f', 1),
                             1);
        }
        QTest::newRow("rounded game time") << rounded << "rate-mismatch";
        QTest::newRow("steps only where there are some")
            << (lines("5", 1) + lines("5 steps=1 step_ms=10 alpha=0", 1)).repeated(300) << "";
        QByteArray spiral = lines("10 steps=1 step_ms=10", 200);
        for (int steps = 2; steps < 40; ++steps)
            spiral += lines(QByteArray::number(steps * 10) + " steps=" + QByteArray::number(steps), 1);
        QTest::newRow("a spiral, and then a frame that the game did not log")
            << spiral + lines("400", 1) << "spiral";
    }

    void logsAsGamesWriteThem()
    {
        QFETCH(QByteArray, log);
        QFETCH(QString, ids);
        const ProgramResult result = withLog("compare --loop measured --json", log);
        QVERIFY2(result.status == 0, qPrintable(result.err));
        QCOMPARE(idsIn(result.json()[0]["findings"]).join(' '), ids);
    }

    void plantedBugsAreNamedAndTheirTwinsAreClear_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QStringList>("words");
        QTest::newRow("pong") << "wrong-speed" << QStringList{"% fast", "behaves as fixed:rate=62.5."};
        QTest::newRow("farm") << "hitch"
                              << QStringList{"autosave took 70 of these 83 ms", "“end of the day”",
                                             "“writing farm.sav”"};
        QTest::newRow("swarm") << "spiral" << QStringList{"8"};
    }

    void plantedBugsAreNamedAndTheirTwinsAreClear()
    {
        QFETCH(QString, id);
        QFETCH(QStringList, words);
        if (!hasTool("c++"))
            QSKIP("There is no compiler.");
        QCOMPARE(compile("planted", {"-x", "c", "-std=c99",
                                     dataPath(QString("games/%1.c").arg(QTest::currentDataTag()))}),
                 "");
        const auto statsOf = [&](const QString& state) {
            return runProgram({"stats", "-", "--json"}, outputOfTool(m_folder.filePath("planted"), {state}))
                .json();
        };
        const QJsonDocument broken = statsOf("broken");
        const QJsonValue first = broken["findings"][0];
        QCOMPARE(first["id"].toString(), id);
        for (const QString& part : words)
            VERIFY_CONTAINS(first["message"].toString() + first["evidence"].toString(), part);
        QCOMPARE(statsOf("mended")["verdict"].toString(), "Nothing wrong was found in these frames.");
    }

    void aLoopsOwnLogIsPlayedBack()
    {
        std::ostringstream log;
        FakeTime time;
        Loop loop([](double) {}, {.spec = "fixed:rate=50,max=3,interpolate=on", .time = &time, .log = &log});
        int steps = 0;
        for (int frame = 0; frame < 300; ++frame) {
            time.advance(std::chrono::microseconds(frame == 100 ? 250'000 : 16'000 + frame % 7 * 130));
            steps += loop.advance();
        }
        const QJsonValue played =
            withLog("compare --loop measured --json", QByteArray::fromStdString(log.str())).json()[0];
        QCOMPARE(played["steps"].toInt(), steps);
        QCOMPARE(played["behaves_as"].toString(), "fixed:rate=50,max=3,interpolate=on");
        VERIFY_NEAR(played["drift_ms"].toDouble(), 0, 0.001);
    }

    void theStartUpIsNotOneOfARecurringHitch()
    {
        QByteArray log;
        for (int frame = 0; frame < 400; ++frame)
            log += frame == 1        ? "loopscope raw_dt_ms=390\n"
                   : frame % 90 == 1 ? "saving\nloopscope raw_dt_ms=72\n"
                                     : "loopscope raw_dt_ms=16\n";
        const QJsonDocument stats = runProgram({"stats", "-", "--json"}, log).json();
        QCOMPARE(stats["findings"][1]["frame"].toInt(), 92);
        VERIFY_CONTAINS(stats["findings"][1]["evidence"].toString(), "saving");
    }

    void aStepThatWasLoggedOnceHoldsInAnyPart()
    {
        const QByteArray log = "loopscope raw_dt_ms=10 steps=1 step_ms=10\n" +
                               QByteArray("loopscope raw_dt_ms=10 steps=1\n").repeated(299);
        QCOMPARE(withLog("compare --loop measured --skip 2 --json", log).json()[0]["speed"].toDouble(), 1.0);
    }

    void whatTheLogLacksIsNotZero()
    {
        const QByteArray log = QByteArray("loopscope raw_dt_ms=10\n").repeated(50) +
                               QByteArray("loopscope raw_dt_ms=10 steps=1 step_ms=10\n").repeated(50);
        const QJsonValue played = withLog("compare --loop measured --json", log).json()[0];
        QVERIFY(played["dropped_ms"].isNull());
        QCOMPARE(played["speed"].toDouble(), 1.0);
        VERIFY_CONTAINS(withLog("run --loop measured", log).out, "\n50,500.000000,10.000000,,,,,,\n");
    }

    void theGuidesSdlSnippetRuns()
    {
        if (!hasTool("c++") || !hasTool("sdl2-config"))
            QSKIP("SDL 2 is not installed.");
        writeBytes(m_folder.filePath("sdl.c"),
                   "#include <SDL.h>\nstatic void update(double step) { (void)step; }\n" +
                       snippetUnder("C, C++ and SDL") +
                       "int main(void) { for (int n = 0; n < 100; ++n) { run_frame(); SDL_Delay(10); } }\n");
        const QString flags = outputOfTool("sdl2-config", {"--cflags", "--libs"});
        QCOMPARE(compile("sdl", QStringList{"-w", "-x", "c", m_folder.filePath("sdl.c")} +
                                    flags.simplified().split(' ')),
                 "");
        verifyKeepsTime(outputOfTool(m_folder.filePath("sdl"), {}));
    }

    void theGuidesLoveSnippetRuns()
    {
        if (!hasTool("love"))
            QSKIP("LÖVE is not installed.");
        writeBytes(m_folder.filePath("conf.lua"),
                   "function love.conf(t) t.modules = {timer = true, event = true} end");
        writeBytes(m_folder.filePath("main.lua"), snippetUnder("LÖVE") + R"(
            local left, frames = 0, 0
            function love.update(dt)
                local steps = math.floor((left + dt) * 60)
                left, frames = left + dt - steps / 60, frames + 1
                log_frame(steps, 1 / 60, left)
                love.timer.sleep(0.01)
                if frames == 100 then love.event.quit() end
            end)");
        verifyKeepsTime(outputOfTool("love", {m_folder.path()}));
    }

    void theGuidesPygameSnippetRuns()
    {
        if (outputOfTool("/usr/bin/python3", {"-c", "import pygame"}).startsWith("failed"))
            QSKIP("pygame is not installed.");
        verifyKeepsTime(outputOfTool(
            "/usr/bin/python3", {"-c", snippetUnder("pygame") +
                                           "import pygame\n"
                                           "clock, left = pygame.time.Clock(), 0\n"
                                           "for frame in range(100):\n"
                                           "    steps, left = divmod(left + clock.tick(100) / 1000, 1 / 60)\n"
                                           "    log_frame(int(steps), 1 / 60)\n"}));
    }

    void theGuidesGodotSnippetRunsThroughAPause()
    {
        if (!hasTool("godot3-server"))
            QSKIP("Godot 3 is not installed.");
        writeBytes(m_folder.filePath("log.gd"), snippetUnder("Godot 3"));
        writeBytes(
            m_folder.filePath("game.gd"),
            "extends SceneTree\nvar frames = 0\n"
            "func _initialize():\n    root.add_child(load('res://log.gd').new())\n    paused = true\n"
            "func _idle(_delta):\n    OS.delay_msec(10)\n    frames += 1\n    if frames == 100: quit()\n");
        writeBytes(m_folder.filePath("project.godot"), "config_version=4\n");
        verifyKeepsTime(outputOfTool("godot3-server", {"--path", m_folder.path(), "-s", "game.gd"}));
    }

    void theHeaderServesCAndCppTogetherAndCompilesAway()
    {
        if (!hasTool("c++"))
            QSKIP("There is no compiler.");
        writeBytes(m_folder.filePath("part.c"),
                   "#include <loopscope/log.h>\n"
                   "void part(void) { LOOPSCOPE_STEP(0.01); LOOPSCOPE_VALUE(\"live bodies\", 7); }\n");
        writeBytes(m_folder.filePath("main.cpp"), R"(#include <loopscope/log.h>
            extern "C" void part();
            int main() {
                for (int frame = 1; frame <= 3; ++frame) {
                    LOOPSCOPE_FRAME(frame / 100.0);
                    LOOPSCOPE_SCOPE("ai");
                    part();
                    if (frame == 1)
                        LOOPSCOPE_MARK("100% done\nraw_dt_ms=9");
                }
            })");
        const QStringList sources{"-x", "c",   m_folder.filePath("part.c"),
                                  "-x", "c++", m_folder.filePath("main.cpp")};
        QCOMPARE(compile("mixed", sources), "");
        const QByteArrayList lines = outputOfTool(m_folder.filePath("mixed"), {}).split('\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0], "loopscope raw_dt_ms=10 steps=1 sim_time_ms=10 ai_ms=0 live_bodies=7");
        QCOMPARE(lines[1], "loopscope mark=100% done");
        QVERIFY(lines[2].startsWith("loopscope raw_dt_ms=20 steps=1 sim_time_ms=20 ai_ms=") &&
                !lines[2].contains("ai_ms=0 "));
        QCOMPARE(compile("silent", sources + QStringList("-DLOOPSCOPE_NO_LOG")), "");
        QCOMPARE(outputOfTool(m_folder.filePath("silent"), {}), "");
    }
};

LOOPSCOPE_TEST(GameLogsTest)
#include "tst_game_logs.moc"
