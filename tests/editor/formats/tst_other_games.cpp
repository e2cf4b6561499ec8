#include "editor/document/number_cells.h"
#include "editor/document/plan_edits.h"
#include "editor/document/plan_survey.h"
#include "editor/document/rule_guessing.h"
#include "editor/formats/file_document.h"
#include "editor/formats/level_export.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

/// Levels in other languages and of other games: finding them, and changing nothing but their cells.
class OtherGamesTest : public QObject {
    Q_OBJECT

    static LevelFile sample(const QString& name)
    {
        return LevelFile::fromBytes(readBytes(dataPath("cases/levels/" + name + ".sample")), name);
    }

    static QString sizesOf(const LevelFile& file)
    {
        QStringList sizes;
        for (int index = 0; index < file.count(); ++index)
            sizes << QString("%1x%2")
                         .arg(file.legend(index).widthOf(file.plan(index)))
                         .arg(file.plan(index).height());
        return sizes.join(';');
    }

    static void addSamples()
    {
        QTest::addColumn<QString>("sizes");
        for (const QByteArrayList& entry : tableRows(readBytes(dataPath("cases/levels/INDEX.tsv")), '\t'))
            QTest::newRow(entry[0]) << QString(entry[1]);
    }

private slots:
    void aPaintedCellIsTheWholeDiff_data() { addSamples(); }
    void aPaintedCellIsTheWholeDiff()
    {
        QFETCH(QString, sizes);
        LevelFile file = sample(QTest::currentDataTag());
        QCOMPARE(sizesOf(file), sizes);
        QCOMPARE(file.rules.isPlayable, file.path == "runs.json");
        const QByteArray before = file.bytes();
        Plan& plan = file.levels.back().plan;
        plan.rows[1][2] = plan.rows.back()[0];
        const QByteArray after = file.bytes();
        const auto [front, back] = commonEnds(before, after);
        QVERIFY(before != after && before.size() - front - back <= 2 && after.size() - front - back <= 2);

        plan = withColumnsInserted(withRowsInserted(plan, 1, 1, plan.at({2, 1})), 1, 1, plan.at({2, 1}));
        QCOMPARE(LevelFile::fromBytes(file.bytes(), file.path).levels.back().plan.toText(), plan.toText());
    }

    void everyGameConvertsInItsOwnCharacters_data() { addSamples(); }
    void everyGameConvertsInItsOwnCharacters()
    {
        const LevelFile file = sample(QTest::currentDataTag());
        for (const char* name : {"a.txt", "a.js", "a.json"}) {
            const QTemporaryDir folder;
            QCOMPARE(errorFrom([&] { exportLevels(file, {}, folder.filePath(name)); }), "");
            const LevelFile copy = LevelFile::open(folder.filePath(name));
            QCOMPARE(verbatimText(copy.plan(0)), verbatimText(file.plan(0)));
            QVERIFY(copy.rules == file.rules);
        }
    }

    void publicFilesAreTheBooksOrNot()
    {
        if (!QFile::exists(publicPath("grids/INDEX.tsv")))
            QSKIP("The public level files are absent.");
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("levels/INDEX.tsv")), '\t'))
            QVERIFY2(LevelFile::open(publicPath("levels/" + entry[0])).rules == FileRules(), entry[0]);
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("grids/INDEX.tsv")), '\t')) {
            const LevelFile file = LevelFile::open(publicPath("grids/" + entry[0]));
            QVERIFY2(file.rules.hasOwnLegend, entry[0]);
            QCOMPARE(sizesOf(file), entry[4]);
        }
    }

    void formsAreRead_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* name, const char* source, const char* rows) {
            QTest::newRow(name) << QByteArray(source) << QString(rows);
        };
        row("flat.c", "int map[] = {\n 1,1,1, // top\n 1,0,1,\n 1,1,1\n};", "1,1,1/1,0,1/1,1,1");
        row("chars.java", "char[][] room = { {'#','#','#'}, {'#','\\'','#'}, new char[] {'#','#','#'} };",
            "###/#'#/###");
        row("dedent.py",
            "def f():\n    room = dedent('''\\\n        WWWW\n         W W\n        WWWW\n    ''')\n",
            "WWWW/ W W/WWWW");
        row("calls.py", "grid = [list('WWW'), list('W W'), list('WWW')]", "WWW/W W/WWW");
        row("title.lua", "--[==[ ]] ]==]\nroom = [[\nThe Cellar\nWWWW\nW  W\nWWWW]]", "WWWW/W  W/WWWW");
        row("joined.lua", "room = 'WWW\\n' ..\n 'W\\32W\\n' ..\n 'WWW'", "WWW/W W/WWW");
        row("rows.c", "char map[] = \"WWW\"\n \"W\\040W\"\n \"WWW\";", "WWW/W W/WWW");
        row("breaks.cpp", R"(auto map = {"WWW\n", "W W\n", "WWW\n"};)", "WWW/W W/WWW");
        row("quotes.cs", "var map = @\"WWW\nW\"\"W\nWWW\";", "WWW/W\"W/WWW");
        row("notes.gd", "const MAP: Array[String] = [\n\t\"WWW\", # it's the top\n\t\"W W\",\n\t\"WWW\"]",
            "WWW/W W/WWW");
        row("sprig.js", "const a = bitmap`\n.0.\n000\n.0.`, b = map`\np..\n...\n.w.`;", "p../.../.w.");
        row("begun empty.java", "String map = \"\";\nmap += \"WWW\";\nmap += \"W W\";\nmap += \"WWW\";",
            "WWW/W W/WWW");
        row("margin.py", "room = dedent('''\n  WWW\n  W W\n  WWW\n''')", "WWW/W W/WWW");
        row("tabs.csv", "1\t2\t3\n4\t5\t6\n", "1,2,3/4,5,6");
        row("old line ends.txt", "OBJECTS\r\rLEGEND\r\r====\rLEVELS\r====\r(a\rnote)\r###\r#p#\r", "###/#p#");
        row("blank rows.csv", "\uFEFF1; 2;3;\r\r\n;;\r\n4;5;6\r\n", "1,2,3/4,5,6");
    }

    void formsAreRead()
    {
        QFETCH(QByteArray, source);
        QFETCH(QString, rows);
        LevelFile file;
        QCOMPARE(errorFrom([&] { file = LevelFile::fromBytes(source, QTest::currentDataTag()); }), "");
        QCOMPARE(file.count(), 1);
        Plan& plan = file.levels[0].plan;
        QCOMPARE(verbatimText(plan).replace('\n', '/'), rows);
        plan.rows.push_back(plan.rows.front());
        QCOMPARE(errorFrom([&] { file.bytes(); }), "");
    }

    void awkwardEditsKeepTheProgramWhole_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("part");
        const auto row = [](const char* name, const char* source, const char* rows, const char* part) {
            QTest::newRow(name) << QByteArray(source) << rows << part;
        };
        row("macro.c", "#define MAP { \\\n \"WWW\", \\\n \"W W\", \\\n \"WWW\" }", "WWW/W W/W W/WWW",
            "\"W W\", \\\n \"W W\", \\\n");
        row("hex.c", R"(char* map[] = {"WWWW", "W\xdb W", "WWWW"};)", "WWWW/WÛaW/WWWW", R"("W\333aW")");
        row("tuple.py", "level = ('#####', '#@.o#', '#####')", "#@.o#", "('#@.o#',)");
        row("continued.rs", "const MAP: &str = \"WWW\\n\\\n    W W\\n\\\n    WWW\";", "WWW/  W/WWW",
            "\\x20 W");
        row("open.xsb", "#####\n#@$.#\n#   #\n#####\n", "#####/#@$.#/    #/#####", "\n    #\n");
    }

    void awkwardEditsKeepTheProgramWhole()
    {
        QFETCH(QByteArray, source);
        QFETCH(QString, rows);
        QFETCH(QString, part);
        LevelFile file = LevelFile::fromBytes(source, QTest::currentDataTag());
        file.levels[0].plan = Plan::fromText(rows.replace('/', '\n'));
        QCOMPARE(errorFrom([&] { source = file.bytes(); }), "");
        VERIFY_CONTAINS(source, part);
    }

    void rowsAmongCodeAreListed()
    {
        QCOMPARE(LevelFile::findsIn("room = ['W' * 3, 'W W', 'WWW']", "a.py", {}).at(0).reason,
                 "It has code in it");
    }

    void numbersKeepTheirColumns()
    {
        LevelFile file =
            LevelFile::fromBytes("map = [\n [ 1,  1,  1],\n [ 1, 12,  1],\n [ 1,  1,  1],\n]", "a.py");
        file.levels[0].plan.rows[1] = {numberCell(10), numberCell(0), numberCell(-1)};
        VERIFY_CONTAINS(file.bytes(), "\n [10,  0, -1],\n");
    }

    void aStatedSizeIsPointedOut()
    {
        FileDocument document;
        document.load(LevelFile::fromBytes(
            "#define MAP_WIDTH 4\nchar map[3][5] = {\"WWWW\", \"W  W\", \"WWWW\"};", "a.c"));
        QVERIFY(document.notesOnSizes().isEmpty());
        document.editPlan(0, withColumnsInserted(document.plan(0), 1, 1, 'W'), {});
        VERIFY_CONTAINS(document.notesOnSizes().join(' '),
                        "5 x 3 cells, so change the size in the code too: MAP_WIDTH 4, char map[3][5]");
    }

    void resizingRowsWithoutBreaksIsPointedOut()
    {
        for (const auto& [source, warns] : {std::pair("char map[] = \"WWW\"\n\"W W\"\n\"WWW\";", true),
                                            {"char map[] = \"WWW\\n\"\n\"W W\\n\"\n\"WWW\\n\";", false}}) {
            FileDocument document;
            document.load(LevelFile::fromBytes(source, "a.c"));
            document.editPlan(0, withColumnsInserted(document.plan(0), 1, 1, 'W'), {});
            QCOMPARE(document.notesOnSizes().join(' ').contains("joined into one string"), warns);
        }
    }

    void dotsAndHashesAloneAreNotTheBooks()
    {
        for (const auto& [name, source] :
             {std::pair("a.c", "char* map[] = {\"#####\", \"#...#\", \"#.#.#\", \"#####\"};"),
              {"a.js", "const map = ['######', '#p.o+#', '#....#', '######'];"},
              {"a.py", "M = ['######', '#    ####', '#  k    #', '#########']"}})
            QVERIFY2(!LevelFile::fromBytes(source, name).rules.isPlayable, name);
        QVERIFY(LevelFile::fromBytes("map = ['#....#', '#@..o#', '######']", "a.py").rules == FileRules());
    }

    void thePlayerIsGivenGroundToStandOn()
    {
        const LevelFile file = LevelFile::fromBytes("map = ['      ', ' P    ', ' T  GG', 'GGGGGG']", "a.py");
        QCOMPARE(madePlayable(file.rules, file.levels).meanings['T'], Kind::Wall);
    }

    void codeIsNeverAListOfLevels()
    {
        for (const auto& [name, source] : {std::pair("a.go", "var g = func() { room := `\nWWW\nW W\nWWW` }"),
                                           {"a.py", R"(room = dedent('WWW\nW W\nWWW'))"},
                                           {"a.lua", R"(game = { room = 'WWW\nW W\nWWW' })"}})
            QVERIFY2(!LevelFile::fromBytes(source, name).source->whyListIsFixed.isEmpty(), name);
    }

    void whatIsPassedOverIsListedAndCanBeOverruled()
    {
        const QByteArray source = "'''WWW\nW W\nWWW'''\nSQL = '''select name\nfrom players\nwhere alive'''\n"
                                  "LOGO = r'''\n _   _ \n| |_| |\n|  _  |\n|_| |_|'''\nroom = ['WWW', 'W W', "
                                  "'WWW']\nodd = ['ab', 'cd']\n";
        QStringList said;
        for (const Find& find : LevelFile::findsIn(source, "a.py", {}))
            said << QString("%1 %2 %3")
                        .arg(find.line)
                        .arg(find.key, find.isTaken ? "taken" : find.reason.section(' ', -1));
        QCOMPARE(said.join('/'),
                 "1 #1 docstring/4 SQL#1 code/8 LOGO#1 diagram/12 room#1 taken/13 odd#1 tiles");

        const QTemporaryDir folder;
        const QString path = folder.filePath("a.py");
        writeBytes(path, source);
        FileDocument document;
        document.open(path);
        document.editPlan(0, Plan::fromText("WWW\nWgW\nWWW"), {});
        document.save(path);
        document.overrule({{"room#1", false}, {"odd#1", true}});
        QVERIFY(document.readOutside().merge.conflicts.empty());
        document.save(path);
        QCOMPARE(LevelFile::open(path).name(0), "odd");
        QCOMPARE(readBytes(path), QByteArray(source).replace("'W W'", "'WgW'"));
    }

    void aLevelThatStopsLookingLikeOneIsStillSaved()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.py");
        writeBytes(path, sample("settings.py").bytes());
        FileDocument document;
        document.open(path);
        document.editPlan(1, Plan::fromText("WWWWW\nWP  W\nWWWWW"), {});
        document.save(path);
        QVERIFY(!QFile::exists(rulesPathFor(path)));
        document.editPlan(0, Plan::fromText("hello\nworld"), {});
        QCOMPARE(parseRecovery(formatRecovery({document.file()})).file.path, path);
        document.save(path);
        QCOMPARE(sizesOf(LevelFile::open(path)), "5x2;5x3");
    }

    void aGameNamesItsCharacters()
    {
        QCOMPARE(sample("kaplay.js").legend(0).titleOf('='), "turf");
        QCOMPARE(sample("kaplay.js").legend(0).kindOf('='), Kind::Wall);
        QCOMPARE(sample("warehouse.xsb").legend(0).titleOf('.'), "Goal");
        const Legend puzzle = sample("puzzlescript.txt").legend(0);
        QCOMPARE(puzzle.empty(), U'.');
        QCOMPARE(puzzle.lookOf('#').picture.pixelColor(2, 0), QColor(Qt::black));
    }

    void aGridHasNoProblemsUntilItIsPlayed()
    {
        LevelFile file = sample("kaplay.js");
        QVERIFY(surveyPlan(file.plan(0), file.legend(0)).problems.empty());
        VERIFY_CONTAINS(errorFrom([&] { file.level(0); }), "Make Playable");
        file.rules = madePlayable(file.rules, file.levels);
        QCOMPARE(file.level(0)->coins().size(), 1U);
        QCOMPARE(file.level(0)->at(8, 1), Kind::Lava);
    }
};

LOOPSCOPE_TEST(OtherGamesTest)
#include "tst_other_games.moc"
