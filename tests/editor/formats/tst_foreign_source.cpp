#include "editor/formats/file_document.h"
#include "tests/support/test.h"

#include <QDir>

using namespace loopscope;
using namespace loopscope::test;

class ForeignSourceTest : public QObject {
    Q_OBJECT

private slots:
    void programsAreRefusedUnderAnyName_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        for (const QFileInfo& sample :
             QDir(dataPath("cases/levels"))
                 .entryInfoList({"*.c.*", "*.cpp.*", "Rooms.*", "*.lua.*", "*.rs.*", "settings.*"}))
            QTest::newRow(qPrintable(sample.completeBaseName())) << readBytes(sample.filePath());
        const auto row = [](const char* tag, QByteArray text) {
            QTest::newRow(tag) << text.replace("ROWS", "#######\n#.@.o.#\n#.....#\n#######");
        };
        row("Lua, as wide as its rows", "m = [[ \nROWS\n]]\n");
        row("Lua, with no spaces", "m=[[ROWS]]\n");
        row("Lua, returned", "return [[\nROWS\n]]\n");
        row("Lua, set apart", "return {\n[[\n\nROWS\n\n]],\n}\n");
        row("Rust, a fragment", "r#\"ROWS\"#\n");
        row("C++, a fragment", "R\"(\nROWS\n)\"\n");
        row("C, a fragment", "\"#####\\n\"\n\"#@.o#\\n\"\n\"#####\\n\"\n");
        row("C, after a comment", "/* rooms */\nchar hall[] = \"#####\\n#@.o#\\n#####\";\n");
        row("Python, a call", "load(\"\"\"\nROWS\n\"\"\")\n");
        row("Python, a list", "hall = [\n  '#####',  # top\n  '#@.o#',\n  '#####',\n]\n");
        row("Python, in a comment", "import game\n\n# #####\n# #@.o#\n# #####\n");
        row("GDScript", "extends Node\nvar hall = [\n\t\"#####\",\n\t\"#@.o#\",\n\t\"#####\",\n]\n");
        row("Go", "package rooms\n\nvar hall = `\nROWS\n`\n");
        row("Ruby", "HALL = <<~MAP\nROWS\nMAP\n");
        row("shell", "cat <<EOF\nROWS\nEOF\n");
        row("PHP", "$hall = '\nROWS\n';\n");
        row("Clojure", "(def hall \"\nROWS\")\n");
        row("Haskell", "hall :: [String]\nhall =\n  [ \"#####\"\n  , \"#@.o#\"\n  , \"#####\"\n  ]\n");
        row("assembly", "hall:\n db \"#######\"\n db \"#.@.o.#\"\n db \"#######\"\n");
        row("BASIC", "10 DATA \"########\"\n20 DATA \"#.@.o..#\"\n30 DATA \"########\"\n");
        row("YAML, with a key below", "hall: |\n  #####\n  #@.o#\n  #####\npar: 3\n");
        row("YAML, a list", "hall:\n  - .....\n  - .@.o.\n  - #####\n");
        row("Luau", "return {name=\"a\", map=[[\nROWS]]}\n");
        row("Fennel", "(local l \"\nROWS\")\n");
        row("SQL", "INSERT INTO levels VALUES (1, 'ROWS', 'Hall');\n");
        row("Nix", "{ l = ''\nROWS'';\n}\n");
        row("Tcl", "set hall {\nROWS\n}\n");
        row("R, closed within the rows' width", "L <- \"\n#######\n#.@.o.#\n######\"\n");
        row("several plans in one string", "rooms := \"\nROWS\n\nROWS\n\nROWS\"\n");
        row("macros", "ROW(.......)\nROW(..@.o..)\nROW(#######)\n");
        row("CSV", "\".......\",1\n\"..@.o..\",2\n\"#######\",3\n");
        row("Python in Markdown", "# Rooms\n\n```py\nhall = [\n  '#@.o#',  # top\n  '#####',\n]\n```\n");
        row("TOML", "[hall]\nrows='''\nROWS\n'''\n");
    }

    void programsAreRefusedUnderAnyName()
    {
        QFETCH(QByteArray, bytes);
        for (const char* name : {"-", "rooms", "rooms.txt"}) {
            for (const char* lineEnd : {"\n", "\r\n"}) {
                const QByteArray text = QByteArray(bytes).replace("\n", lineEnd);
                VERIFY_CONTAINS(errorFrom([&] { LevelFile::fromBytes(text, name); }), "source code");
            }
        }
    }

    void anUnknownSuffixNeedsPlainPlans()
    {
        const QByteArray rows = ".......\n..@.o..\n#######";
        for (const QByteArray& text : QByteArrayList{
                 "begin map\n" + rows + "\nend map\n", "(local m \"\n" + rows, "hall \\\n" + rows + ";\n",
                 "1,.......\n2,..@.o..\n3,#######\n", "%w|\n" + rows + "|.freeze()\n"}) {
            QCOMPARE(errorFrom([&] { LevelFile::fromBytes(text, "a.txt"); }), "");
            VERIFY_CONTAINS(errorFrom([&] { LevelFile::fromBytes(text, "a.xyz"); }), "end its name in .txt");
        }
        const LevelFile file = LevelFile::fromBytes(
            "; Bob's set\n\nCave (easy)\n" + rows + "\n\n.......\n.@.[]o.\n#######\n", "a.xyz");
        QCOMPARE(file.count(), 2);
        QCOMPARE(file.source->whyListIsFixed, "");
    }

    void onlyCellsChangeAmongOtherText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("YAML") << "a.yaml" << QByteArray("level: |\n  .....\n  .@.o.\n  #####\n");
        QTest::newRow("YAML, piped") << "-" << QByteArray("level: |-\n  .....\n  .@.o.\n  #####\n\npar: 3\n");
        QTest::newRow("settings") << "a.cfg" << QByteArray("[cave]\nwidth=5\n.....\n.@.o.\n#####\n");
    }

    void onlyCellsChangeAmongOtherText()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        FileDocument document;
        document.load(LevelFile::fromBytes(bytes, name));
        document.editPlan(0, Plan::fromText(".....\n.@oo.\n#####"), "Paint");
        document.renameLevel(0, "Hall");
        document.insertLevel(1, document.plan(0), 0);
        QCOMPARE(document.file().bytes(), bytes.replace(".@.o.", ".@oo."));
    }

    void otherFencesAreNotTheLevelsCode()
    {
        const QByteArray text =
            "# Levels\n\n```sh\n# install\nnpm i\n```\n\n```js\nconst a = [\n'.@.o.',\n'#####'];\n```\n";
        QCOMPARE(LevelFile::fromBytes(text, "a.md").plan(0).toText(), ".@.o.\n#####");
    }

    void theRefusalNamesTheFileAndTheLine()
    {
        VERIFY_CONTAINS(errorFrom([] { LevelFile::fromBytes("\n\nhall=[[\n.@o\n###]]", "a"); }), "a:3: this");
        // As JavaScript, nothing would be wrong with this.
        VERIFY_CONTAINS(errorFrom([] { LevelFile::fromBytes("a = ['.@o', '###']", "a.RB"); }), "a.RB: this");
    }

    void theWindowIsLedToTheRefusal()
    {
        QVERIFY(startsLikeLevels(readBytes(dataPath("cases/levels/long-string.lua.sample"))));
    }

    void oddPlansStillOpen_data()
    {
        QTest::addColumn<QByteArray>("above");
        QTest::addColumn<QByteArray>("rows");
        const auto row = [](const char* tag, const QByteArray& above, const QByteArray& rows) {
            QTest::newRow(tag) << above << rows;
        };
        row("walls of quotes", "", "\"\"\"\"\"\"\"\n\".@.o.\"\n\".....\"\n\"\"\"\"\"\"\"");
        row("sides of quotes", "", "\".....\"\n\".@.o.\"\n\".....\"\n#######");
        row("pipes", "", "........<\n.@.o.[].[\n.....[].[\n#########");
        row("brackets at both ends", "", "[[.......\n..@..o...\n#######]]");
        row("ragged, with openers", "", "........\n..@..o..(\n....\"\n#######{");
        row("like an assignment", "", "o=\"......\n..@..o...\n#########");
        row("a row that starts like a fence", "", "........\n```.@.o.\n########");
        row("second edition", "", "x  =   x\nx @ o <<x\nx  ' = x\nxxxxxxxx");
        for (const char* title :
             {"Level 1 (easy)", "The \"Deep\" Cave", "The miners'", "Sad ending :(", "[Cave]",
              "// uses map = [[", "; print(\"", "Cave:", "width=7\nheight=2", "using ladders",
              "package delivery", "import duty", "from hell import fire", "final boss = hard", "Cave \"",
              "Made long ago (in\n1999)\n", "height 512\nwidth 512"})
            row(title, title + QByteArray("\n"), "..@.o..\n#######");
    }

    void oddPlansStillOpen()
    {
        QFETCH(QByteArray, above);
        QFETCH(QByteArray, rows);
        QString found;
        QCOMPARE(
            errorFrom([&] { found = LevelFile::fromBytes(above + rows + '\n', "a.txt").plan(0).toText(); }),
            "");
        QCOMPARE(found, rows);
    }

    void publicFilesOpenWithoutTheirNames()
    {
        if (!QFile::exists(publicPath("levels/INDEX.tsv")))
            QSKIP("The public level files are absent.");
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("levels/INDEX.tsv")), '\t'))
            QCOMPARE(LevelFile::fromBytes(readBytes(publicPath("levels/" + entry[0])), "-").count(),
                     entry[5].toInt());
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("grids/INDEX.tsv")), '\t')) {
            QCOMPARE(LevelFile::open(publicPath("grids/" + entry[0])).count(), entry[4].count(';') + 1);
        }
    }

    void aListThatMayBePythonGetsNoJavaScriptComment()
    {
        const QByteArray list = "levels = [\n  ['.@o', '###'],\n]\n";
        FileDocument document;
        document.load(LevelFile::fromBytes(list, "levels.txt"));
        document.renameLevel(0, "Hall");
        QCOMPARE(document.file().bytes(), list);
        document.load(LevelFile::fromBytes(list, "levels.js"));
        document.renameLevel(0, "Hall");
        VERIFY_CONTAINS(document.file().bytes(), "/* Hall */");
    }
};

LOOPSCOPE_TEST(ForeignSourceTest)
#include "tst_foreign_source.moc"
