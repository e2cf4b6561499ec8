#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

#include <filesystem>

using namespace loopscope::test;

class LevelCommandsTest : public QObject {
    Q_OBJECT

    static constexpr const char* source =
        "var levels = [\n [' @ o ', // sky\n  'xx!*'],\n [' o@o ',\n  'xxxxx']];\n";
    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("levels.js");

private slots:
    void init() { writeBytes(m_path, source); }

    void levelsAreListedAndPrinted()
    {
        const QJsonDocument list = runProgram({"levels", "-", "--json"}, source).json();
        QCOMPARE(list[1]["index"], 2);
        QCOMPARE(list[1]["width"], 5);
        QCOMPARE(list[1]["height"], 2);
        QCOMPARE(list[1]["coins"], 2);
        QCOMPARE(runProgram({"levels", m_path, "--print"}).out, ".@.o.\n##+*\n");
    }

    void replacingRewritesOnlyWhatDiffers()
    {
        QCOMPARE(runProgram({"levels", m_path, "--index", "1", "--replace", "-"}, "#@.o'\r\n##+*\r\n").status,
                 0);
        QCOMPARE(readBytes(m_path), QByteArray(source).replace("' @ o '", "'x@ o\\''"));
    }

    void conversionsReadBack()
    {
        for (const char* name : {"out.txt", "out.js", "out.json", "out.tmx", "out.tmj"}) {
            QCOMPARE(runProgram({"convert", m_path, m_folder.filePath(name), "--index", "2"}).status, 0);
            QCOMPARE(runProgram({"levels", m_folder.filePath(name), "--print"}).out, ".o@o.\n#####\n");
        }
        VERIFY_CONTAINS(readBytes(m_folder.filePath("out.txt.rules.json")), "lava");
        VERIFY_CONTAINS(runProgram({"convert", m_path, m_folder.filePath("out.png")}).err,
                        "only the first of 2");
        QCOMPARE(QImage(m_folder.filePath("out.png")).size(), QSize(100, 40));
    }

    void distinctCharactersStayDistinct_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QByteArray>("printed");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* tag, const QByteArray& rows, const QByteArray& legend,
                            const QByteArray& printed, const char* warning) {
            QTest::newRow(tag) << rows << R"({"version": 1, "legend": {)" + legend + "}}" << printed
                               << warning;
        };
        const QByteArray puzzle = " #####\n## . #\n#@$* #\n######\n";
        row("Sokoban", puzzle, "", puzzle, "stay spaces");
        row("a plus beside lava", "x @ o+x\nx     x\nxx!!!xx\n", "", "#.@.o%#\n#.....#\n##+++##\n",
            "'+' became '%'");
        row("a plus that is no lava", "x @ o+x\nx     x\nxxxxxxx\n", "", "#.@.o+#\n#.....#\n#######\n", "");
        row("two kinds of coin", "..@.ov.\n.......\n#######\n", R"("v": "coin")",
            "..@.ov.\n.......\n#######\n", "");
    }

    void distinctCharactersStayDistinct()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, printed);
        QFETCH(QString, warning);
        const QTemporaryDir folder;
        const QString in = folder.filePath("in.txt");
        writeBytes(in, rows);
        writeBytes(in + ".rules.json", rules);
        const ProgramResult print = runProgram({"levels", in, "--print"});
        QCOMPARE(print.out, printed);
        QCOMPARE(print.err.isEmpty(), warning.isEmpty());
        VERIFY_CONTAINS(print.err, warning);

        const auto played = [](const QString& path) {
            return runProgram({"run", "--level", path, "--keys", "-", "--hz", "60", "--frames", "90"},
                              "0 R\n")
                .out;
        };
        for (const char* name : {"out.txt", "out.js", "out.json", "out.tmx", "out.tmj"}) {
            const QString out = folder.filePath(name);
            QCOMPARE(runProgram({"convert", in, out}).status, 0);
            QCOMPARE(runProgram({"levels", out, "--print"}).out, printed);
            QCOMPARE(played(out), played(in));
        }

        const auto mirrored = [](const QByteArray& text) {
            QByteArrayList lines = text.split('\n');
            for (QByteArray& line : lines)
                std::ranges::reverse(line);
            return lines.join('\n');
        };
        QCOMPARE(runProgram({"levels", in, "--replace", "-"}, mirrored(printed)).status, 0);
        QCOMPARE(readBytes(in), mirrored(rows));
    }

    void aCollectionKeepsItsTitlesAndItsFloor()
    {
        const QString out = m_folder.filePath("warehouse.txt");
        VERIFY_CONTAINS(runProgram({"convert", dataPath("levels/warehouse.xsb"), out}).err,
                        "comments were left out");
        QCOMPARE(
            readBytes(out),
            "// Porch\n  ####\n###  #\n#.$@ ##\n#  *  #\n#######\n\n// Nook\n#####\n#+$ #\n#   #\n#####\n");
        const QString map = m_folder.filePath("warehouse.tmx");
        VERIFY_CONTAINS(runProgram({"convert", out, map}).err, "filled to the widest");
        QCOMPARE(runProgram({"levels", map, "--print"}).out, "  #### \n###  # \n#.$@ ##\n#  *  #\n#######\n");
    }

    void namesSurviveEveryFormat()
    {
        QString from = m_folder.filePath("named.txt");
        writeBytes(from, "Cave <1> & \"§\"\n.@.o.\n#####\n");
        for (const char* name : {"named.js", "named.tmx", "named.json", "named.tmj", "again.txt"}) {
            const QString to = m_folder.filePath(name);
            QCOMPARE(runProgram({"convert", from, to}).err, "");
            QCOMPARE(runProgram({"levels", to, "--json"}).json()[0]["name"], "Cave <1> & \"§\"");
            from = to;
        }
    }

    void aNumberedTitleIsANameLikeAnyOther()
    {
        const QString in = m_folder.filePath("numbered.txt");
        writeBytes(in, "Level 1\n.@.o.\n#####\n\nLevel 2\n.o.@.\n#####\n");
        const QString all = m_folder.filePath("all.txt");
        QCOMPARE(runProgram({"convert", in, all}).err, "");
        QCOMPARE(readBytes(all), "// Level 1\n.@.o.\n#####\n\n// Level 2\n.o.@.\n#####\n");
        for (const char* name : {"second.json", "second.js", "second.tmx"}) {
            const QString out = m_folder.filePath(name);
            QCOMPARE(runProgram({"convert", in, out, "--index", "2"}).err, "");
            QCOMPARE(runProgram({"levels", out, "--json"}).json()[0]["name"], "Level 2");
        }
    }

    void anotherGamesLevelIsPrintedAndReplacedAsItIs()
    {
        const QString path = m_folder.filePath("numbers.py");
        const QByteArray code = readBytes(dataPath("cases/levels/numbers.py.sample"));
        writeBytes(path, code);
        QByteArray printed = runProgram({"levels", path, "--print"}).out;
        VERIFY_CONTAINS(printed, "\n1,0,12,0,1\n");
        QCOMPARE(runProgram({"levels", path, "--replace", "-"}, printed.replace("12", "7")).status, 0);
        QCOMPARE(readBytes(path), QByteArray(code).replace("12", "7"));
        VERIFY_CONTAINS(runProgram({"levels", path, "--replace", "-"}, "1,1\n1,x\n").err,
                        ":2: this level's cells are whole numbers");
        QCOMPARE(runProgram({"levels", path, "--found", "--json"}).json()[0]["key"], "world#1");
        QCOMPARE(runProgram({"check", path, "--json"}).json()[0]["verdict"], "unknown");
        QCOMPARE(runProgram({"levels", "-", "--print", "--verbatim"}, "x @ o x\nxxxxxxx\n").out,
                 "x @ o x\nxxxxxxx\n");
        QCOMPARE(runProgram({"levels", "-", "--json"}, ".@o\n#####\n").json()[0]["widest"], 5);
    }

    void aBookLevelStaysTheBooksWhateverIsPutInIt()
    {
        const QString path = m_folder.filePath("stars.txt");
        writeBytes(path, "......\n.@..o.\n######\n");
        QCOMPARE(runProgram({"levels", path, "--replace", "-"}, "......\n.@..o.\n#*****\n").status, 0);
        QCOMPARE(runProgram({"levels", path, "--json"}).json()[0]["coins"], 1);
    }

    void lossesAreNamed()
    {
        const QString in = m_folder.filePath("lossy.json");
        writeBytes(in, R"([{"name": "Cave [2]", "layout": [" @ o*", "xxxxxx"]}])");
        VERIFY_CONTAINS(runProgram({"convert", in, m_folder.filePath("lossy.js")}).err,
                        "cannot hold the name of level 1");
        const QString picture = runProgram({"convert", in, m_folder.filePath("lossy.png")}).err;

        VERIFY_CONTAINS(picture, "past the first row");
        const QString replaced = runProgram({"levels", in, "--replace", "-"}, ".@.oM\n###x##\n").err;
        VERIFY_CONTAINS(replaced, "'#', 'x' are the same");
        VERIFY_CONTAINS(replaced, "does not give 'M' the meaning");
    }

    void convertingSparesWhatItReads()
    {
        const QTemporaryDir folder;
        const QString map = folder.filePath("cave.tmx");
        const std::map<QString, QByteArray> inputs{
            {map,
             R"(<map width="2" height="1"><tileset firstgid="1" source="set.json"/><layer width="2" height="1">)"
             R"(<data encoding="csv">1,0</data></layer></map>)"},
            {map + ".rules.json", R"({"version": 1, "gravity": 9})"},
            {folder.filePath("set.json"),
             R"({"image": "cave-tiles.png", "tiles": [{"id": 0, "type": "player"}]})"},
            {folder.filePath("cave-tiles.png"), "their art"}};
        for (const auto& [path, bytes] : inputs)
            writeBytes(path, bytes);
        std::filesystem::create_hard_link(map.toStdString(), folder.filePath("hard.json").toStdString());
        QVERIFY(QFile::link(map, folder.filePath("soft.json")) &&
                QFile::link(map, folder.filePath("side.json.rules.json")));
        for (const char* name :
             {"hard.json", "soft.json", "side.json", "set.json", "cave.tmx.rules.json", "cave-tiles.png"}) {
            const ProgramResult result = runProgram({"convert", map, folder.filePath(name)});
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, "would destroy it");
        }
        QVERIFY(!QFile::exists(folder.filePath("side.json")));
        QCOMPARE(runProgram({"convert", map, folder.filePath("cave.tmj")}).status, 0);
        VERIFY_CONTAINS(readBytes(folder.filePath("cave.tmj")), "cave-tiles-2.png");
        for (const auto& [path, bytes] : inputs)
            QCOMPARE(readBytes(path), bytes);
    }

    void replacingKeepsHardLinks()
    {
        const QString other = m_folder.filePath("other-name.js");
        std::filesystem::create_hard_link(m_path.toStdString(), other.toStdString());
        VERIFY_CONTAINS(runProgram({"levels", other, "--replace", "-"}, "#@.o.\n##+*\n").err, "kept as");
        QVERIFY(QFile::remove(other));
        QCOMPARE(readBytes(m_path), QByteArray(source).replace("' @ o '", "'x@ o '"));
    }

    void tilesGetMeaningsFromTheCommandLine()
    {
        const QByteArray map =
            R"({"width":3,"height":1,"tilesets":[{"firstgid":1}],"layers":[{"width":3,"height":1,"data":[1,2,3]}]})";
        const QString out = m_folder.filePath("map.txt");
        VERIFY_CONTAINS(runProgram({"convert", "-", out, "--tile", "1=player", "--tile", "2=o"}, map).err,
                        "became walls (3)");
        QCOMPARE(readBytes(out), "@o#\n");
        QCOMPARE(runProgram({"convert", "-", out, "--tile", "1=player", "--tile", "3=spring"}, map).status,
                 0);
        QCOMPARE(readBytes(out), "@#s\n");
        VERIFY_CONTAINS(readBytes(out + ".rules.json"), "spring");
        runProgram({"convert", "-", out, "--tile", "1=player", "--tile", "2=s", "--tile", "3=spring"}, map);
        QCOMPARE(readBytes(out), "@sA\n");
    }

    void aTileKeepsAKindThatTheBookLacks()
    {
        const QByteArray map =
            R"({"width":2,"height":1,"tilesets":[{"firstgid":1,"tiles":[{"id":0,"type":"player"},{"id":1,"type":"exit"}]}],"layers":[{"width":2,"height":1,"data":[1,2]}]})";
        const QString out = m_folder.filePath("typed.txt");
        QCOMPARE(runProgram({"convert", "-", out}, map).status, 0);
        VERIFY_CONTAINS(readBytes(out + ".rules.json").simplified(), "\"E\": \"exit\"");
    }

    void badRequestsExitWithTwo()
    {
        const QList<std::pair<QStringList, QString>> cases{
            {{"levels", m_path, "--index", "3"}, "from 1 to 2"},
            {{"levels", m_path, "--replace", m_path}, "holds 2 plans"},
            {{"convert", m_path, "out.gif"}, ".tmx"},
            {{"convert", m_path, m_path}, "another name"}};
        for (const auto& [arguments, message] : cases) {
            const ProgramResult result = runProgram(arguments);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, message);
        }
        QCOMPARE(readBytes(m_path), source);
    }
};

LOOPSCOPE_TEST(LevelCommandsTest)
#include "tst_level_commands.moc"
