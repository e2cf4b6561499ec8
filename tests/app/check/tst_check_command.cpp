#include "editor/document/presets.h"
#include "editor/formats/level_file.h"
#include "editor/formats/rules_file.h"
#include "tests/core/solve/replay.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class CheckCommandTest : public QObject {
    Q_OBJECT

    static QStringList column(const ProgramResult& result, const QString& key)
    {
        QStringList values;
        for (const auto& row : result.json().array())
            values << row.toObject()[key].toVariant().toString();
        return values;
    }

private slots:
    void theStarterLevelsPassWithTheSameAnswerEachTime()
    {
        const QStringList words{"check", sourcePath("resources/levels/starter.txt"), "--json",
                                "--verdicts-only"};
        const ProgramResult result = runProgram(words);
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        QCOMPARE(column(result, "verdict"), QStringList(24, "winnable"));
        QCOMPARE(column(result, "index").mid(2, 2), QStringList({"1", "2"}));
        QCOMPARE(column(result, "rate").first(4), QStringList({"30", "60", "144", "30"}));
        QCOMPARE(runProgram(words).out, result.out);
    }

    void theMechanicsMatchTheirReference_data()
    {
        QTest::addColumn<QString>("rate");
        for (const char* rate : {"30", "60", "144"})
            QTest::newRow(rate) << rate;
    }

    void theMechanicsMatchTheirReference()
    {
        QFETCH(QString, rate);
        const QString stem = dataPath("reference/mechanics/garden");
        const LevelPtr level = LevelFile::open(stem + ".txt").level(0);
        const auto script = KeyScript::parse(readBytes(stem + '-' + rate + ".keys").toStdString());
        const auto rows = tableRows(readBytes(stem + '-' + rate + ".csv"));
        QVERIFY(rows.size() > 50);
        const double dt = 1 / rate.toDouble();
        State state(*level);
        for (const QByteArrayList& row : rows) {
            step(*level, state, dt, script.at(fromSeconds((row[0].toInt() - 1) * dt)));
            VERIFY_NEAR(state.player.position.x, row[1].toDouble(), 1e-5);
            VERIFY_NEAR(state.player.position.y, row[2].toDouble(), 1e-5);
            VERIFY_NEAR(state.player.velocity.y, row[3].toDouble(), 1e-5);
            QCOMPARE(state.coinsLeft, row[4].toInt());
            QCOMPARE(statusName(state.status), row[5].toStdString());
        }
    }

    void theTightestJumpIsGivenAndCanFailTheCheck()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.txt");
        writeBytes(
            path,
            (QByteArray(32, '.') + '\n').repeated(9) +
                ".@............................o.\n############++++++++############\n\n....\n@..o\n####\n");
        const ProgramResult result =
            runProgram({"check", path, "--rates", "60", "--json", "--min-window", "116"});
        QCOMPARE(result.status, 0);
        QCOMPARE(qRound(result.json()[0]["tightest"]["ms"].toDouble()), 117);
        QCOMPARE(result.json()[0]["tightest"]["row"], 10);
        QVERIFY(result.json()[1]["tightest"].isNull());
        const ProgramResult failed = runProgram({"check", path, "--rates", "60", "--min-window", "120"});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.out, "117 ms");
        VERIFY_CONTAINS(failed.err, "Level 1 at 60 Hz fails --min-window");
    }

    void oneSetOfRulesServesAFolder()
    {
        const QTemporaryDir folder;
        const QByteArray sky = QByteArray("------------\n").repeated(6);
        writeBytes(folder.filePath("10.txt"), sky + "------E---<>\nXXXXXXXXXXXX\n");
        writeBytes(folder.filePath("2.txt"), sky + "--------o---\nXXXXX--XXXXX\n");
        writeBytes(folder.filePath("README.md"), "These are my levels, and they are for a game.\n");
        VERIFY_CONTAINS(runProgram({"check", folder.filePath("2.txt")}).out, "try --rules mario");
        const QTemporaryDir other;
        const ProgramResult result = runProgram({"check", folder.path(), "--rules", "mario", "--rates", "60",
                                                 "--json", "--routes", other.path()});
        QCOMPARE(result.status, 0);
        QCOMPARE(column(result, "file"), QStringList({folder.filePath("2.txt"), folder.filePath("10.txt")}));
        VERIFY_CONTAINS(result.out, "not the original's physics");
        VERIFY_CONTAINS(result.err, "README.md: passed over");
        QVERIFY(QFile::exists(other.filePath("10.txt/1-60.keys")));

        FileRules weak = LevelFile::openUnder("mario", folder.filePath("2.txt")).rules;
        weak.jumpSpeed = 1;
        writeBytes(other.filePath("weak.json"), formatRules(weak));
        VERIFY_CONTAINS(
            runProgram({"check", folder.filePath("10.txt"), "--rules", other.filePath("weak.json")}).out,
            "unwinnable");
        VERIFY_CONTAINS(runProgram({"check", folder.path(), "--rules", "luigi"}).err,
                        "the presets are book, book-2, monogame, mario");
    }

    void thePublicGamesAreWonUnderTheirPresets()
    {
        if (!QFile::exists(publicPath("grids/INDEX.tsv")))
            QSKIP("The public level files are absent.");
        for (const QFileInfo& file : QDir(publicPath("grids")).entryInfoList({"*mario*", "monogame*"})) {
            const Preset* preset = presetThatFits(LevelFile::open(file.filePath()).levels);
            QVERIFY2(preset != nullptr && file.fileName().contains(preset->name),
                     qPrintable(file.fileName()));
            QCOMPARE(
                runProgram({"check", file.filePath(), "--rules", preset->name, "--verdicts-only"}).status, 0);
        }
    }

    void aWrittenRouteWinsUnderRun()
    {
        const QTemporaryDir folder;
        const QString levels = sourcePath("resources/levels/starter.txt");
        const ProgramResult result = runProgram({"check", levels, "--index", "4", "--rates", "59.94,144",
                                                 "--json", "--routes", folder.filePath("a/b")});
        writeBytes(folder.filePath("4.txt"), QString(readBytes(levels)).split("\n\n")[3].toUtf8());
        QCOMPARE(result.status, 0);
        QCOMPARE(QDir(folder.filePath("a/b")).entryList(QDir::Files),
                 QStringList({"4-144.keys", "4-59.94.keys"}));
        for (const auto& row : result.json().array()) {
            const QString rate = QString::number(row.toObject()["rate"].toDouble());
            const int frames = qRound(row.toObject()["seconds"].toDouble() * 75) + 3;
            const ProgramResult run =
                runProgram({"run", "--loop", "fixed:rate=" + rate, "--hz", "75", "--frames",
                            QString::number(frames), "--level", folder.filePath("4.txt"), "--keys",
                            folder.filePath("a/b/4-" + rate + ".keys"), "--last"});
            QVERIFY2(run.out.trimmed().endsWith(",won"), run.out + run.err.toUtf8());
        }
    }

    void routesThatNoLongerHoldAreRemoved()
    {
        const QTemporaryDir folder;
        const QByteArray open = ".......\n.......\n.@...o.\n#######\n\n";
        const auto routesAfter = [&](const QByteArray& levels, const QStringList& flags = {}) {
            writeBytes(folder.filePath("levels.txt"), levels);
            runProgram(QStringList{"check", folder.filePath("levels.txt"), "--rates", "60", "--routes",
                                   folder.path()} +
                       flags);
            return QDir(folder.path()).entryList({"*.keys"}).join(' ');
        };
        writeBytes(folder.filePath("mine.keys"), "0 R\n");
        QCOMPARE(routesAfter(open.repeated(3)), "1-60.keys 2-60.keys 3-60.keys mine.keys");
        const QByteArray walled = open + "...#...\n...#...\n.@.#.o.\n#######\n";
        QCOMPARE(routesAfter(walled), "1-60.keys 3-60.keys mine.keys");
        const QByteArray hard = readBytes(sourcePath("resources/levels/starter.txt"));
        VERIFY_CONTAINS(routesAfter(hard, {"--index", "6"}), "6-60.keys");
        VERIFY_CONTAINS(routesAfter(hard, {"--index", "6", "--seconds", "0.001"}), "6-60.keys");

        const QString route = folder.filePath("6-60.keys");
        writeBytes(route, "\xEF\xBB\xBF" + readBytes(route).replace("\n", "\r\n")); // as Notepad saves it
        VERIFY_CONTAINS(routesAfter(hard, {"--index", "6", "--seconds", "0.001"}), "6-60.keys");
    }

    void flagsALevelThatDiffersBetweenRates()
    {
        const QString path = dataPath("reference/game/seventh-cell.txt");
        const ProgramResult table = runProgram({"check", path});
        QCOMPARE(table.status, 1);
        VERIFY_CONTAINS(table.out,
                        "Level 1 differs between rates: winnable at 144 Hz; unwinnable at 30, 60 Hz.");

        const QJsonArray rows = runProgram({"check", path, "--json"}).json().array();
        QVERIFY(!rows[0].toObject().contains("seconds"));
        QCOMPARE(rows[0]["coins"][0].toObject(), QJsonObject({{"row", 4}, {"column", 5}}));
        QVERIFY(rows[2]["seconds"].toDouble() > 0);
    }

    void anUnknownRateIsNoDifference()
    {
        // Exhaustion settles this at 30 Hz, but has too many states at 1000.
        const QTemporaryDir folder;
        writeBytes(
            folder.filePath("a.txt"),
            "################\n#......v.......#\n#..............#\n#.@.....M....o.#\n################\n");
        const ProgramResult result =
            runProgram({"check", folder.filePath("a.txt"), "--rates", "30,1000", "--seconds", "2"});
        VERIFY_CONTAINS(result.out, "unknown");
        QVERIFY2(!result.out.contains("differs"), result.out);
    }

    void oneBadLevelDoesNotStopTheOthers()
    {
        const QByteArray levels = "....\n...o\n####\n\n"
                                  "....\n@.$o\n#*##\n\n"
                                  "....\n@@.o\n####\n\n"
                                  "....\n@..o\n####\n";
        const ProgramResult result = runProgram({"check", "-", "--rates", "60", "--json"}, levels);
        QCOMPARE(result.status, 1);
        QCOMPARE(column(result, "verdict"), QStringList({"unwinnable", "unknown", "unknown", "winnable"}));
        const QStringList reasons = column(result, "reason");
        VERIFY_CONTAINS(reasons[0], "no player");
        VERIFY_CONTAINS(reasons[1], "'$' (row 2, column 3), '*'");
        QVERIFY(reasons[2].startsWith("the level has a second player"));
    }

    void usesTheRulesBesideTheFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("high.txt");
        writeBytes(path, "..o..\n" + QByteArray(".....\n").repeated(8) + "@....\n#####\n");
        QCOMPARE(runProgram({"check", path}).status, 1);
        writeBytes(rulesPathFor(path), formatRules({.jumpSpeed = 25}));
        QCOMPARE(runProgram({"check", path}).status, 0);
    }

    void givesUpWhenTheTimeIsUp()
    {
        const QByteArray level =
            "=..............#####\n................v...\n.o.@............v..o\n####################\n";
        const ProgramResult result =
            runProgram({"check", "-", "--rates", "60", "--seconds", "0.2", "--json"}, level);
        QCOMPARE(result.status, 1);
        QCOMPARE(column(result, "verdict"), QStringList("unknown"));
        VERIFY_CONTAINS(column(result, "reason")[0], "row 3, column 20");
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("message");
        QTest::newRow("rate") << QStringList{"--rates", "60,fast"} << "--rates: 'fast' is not a rate";
        QTest::newRow("rate of 0") << QStringList{"--rates", "0"} << "from 1 to 10,000";
        QTest::newRow("no rates") << QStringList{"--rates", ","} << "no rate";
        QTest::newRow("seconds") << QStringList{"--seconds", "-1"} << "--seconds";
        QTest::newRow("index") << QStringList{"--index", "2"} << "there is no level 2";
        QTest::newRow("routes") << QStringList{"--routes", dataPath("reference/game/den.txt")}
                                << "cannot make the folder";
    }

    void refusesBadInput()
    {
        QFETCH(QStringList, options);
        QFETCH(QString, message);
        const ProgramResult result =
            runProgram(QStringList{"check", dataPath("reference/game/den.txt")} + options);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        VERIFY_CONTAINS(result.err, message);
    }
};

LOOPSCOPE_TEST(CheckCommandTest)
#include "tst_check_command.moc"
