#include "core/text/phrase.h"
#include "editor/formats/file_document.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "tests/support/test.h"

#include <numeric>

using namespace loopscope;
using namespace loopscope::test;

class LevelFilesTest : public QObject {
    Q_OBJECT

    static void addForms()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* tag, const char* name, const QByteArray& bytes) {
            QTest::newRow(tag) << name << bytes;
        };
        row("text", "a.txt", ".@.o.\n#####\n");
        row("text, untidy", "a.txt", "\xEF\xBB\xBF\r\nFirst cave\r\n  .@.o. \r\n  #####\t\r\n \r\n");
        row("text, with remarks", "a.txt", "```\n; cave\n.@.o.\n#####\n// to do\n```\n");
        row("JSON in a fence", "a.txt", "```json\n[\n  \".@.o.\",\n  \"#####\"\n]\n```\n");
        row("text, with a title as wide as a row", "a.txt", "Intro\n.@.o.\n#####\n");
        row("text, CR", "a", ".@.o.\r#####");
        row("text, UTF-16", "a.txt",
            TextEncoding{QStringConverter::Utf16LE, "\xFF\xFE"}.encode(".@.o.\n#####\n"));
        row("template", "a.js",
            "/* `\n.@.\n###` */ let r = /`/, css = `\n  a { color: red; }\n`, a = [`  \n    .@.o.\n    "
            "#####`];");
        row("after a substitution", "a.ts",
            "let s = `${ {a: `x`}.a }\n`; export const a: string = `\n.@.o.\n#####\n`;");
        row("rows", "a.js", "// caf\xE9\nvar c = ['#fff', '#000'], a = [['.@.o.', // sky\n \"#####\"]];");
        row("escapes", "a.js", "new Level(\"\\x2e@.\\u006f.\\n#####\")");
        row("joined", "a.js", "a = '.@.o.\\n' +\n  '#####';");
        row("bundle", "a.js", "eval(\"let a = [`\\n.@.o.\\n#####\\n`];\")");
        row("page", "a.html",
            "<p>It's `here</p><!-- <script>`\n.@.\n###`</script> --><script>f(`\n.@.o.\n#####`)</script>");
        row("JSON", "a.json", "{\"tags\":[\"dark\",\"long\"],\"layout\":[\".@.o.\",\"#####\"]}");
    }

private slots:
    void everyFormGivesThePlanAndKeepsItsBytes_data() { addForms(); }
    void everyFormGivesThePlanAndKeepsItsBytes()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QVERIFY(startsLikeLevels(bytes));
        LevelFile file = LevelFile::fromBytes(bytes, name);
        QCOMPARE(file.count(), 1);
        QCOMPARE(file.plan(0).toText(), ".@.o.\n#####");
        QCOMPARE(file.bytes(), bytes);
        file.levels[0].plan.rows[0][2] = '+';
        const QByteArray changed = file.bytes();
        const auto [front, back] = commonEnds(bytes, changed);
        QCOMPARE(changed.mid(front, changed.size() - front - back), "+");
        QCOMPARE(changed.size(), bytes.size());
    }

    void awkwardCharactersSurviveEveryForm_data() { addForms(); }
    void awkwardCharactersSurviveEveryForm()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        LevelFile file = LevelFile::fromBytes(bytes, name);
        const Plan plan =
            Plan::fromText("..............\n.`${\\\"'§😀\\${..\n...@.o..</....\n##############");
        file.levels[0].plan = plan;
        QCOMPARE(LevelFile::fromBytes(file.bytes(), name).plan(0).toText(), plan.toText());
    }

    void publicFilesMatchTheirIndex()
    {
        if (!QFile::exists(publicPath("levels/INDEX.tsv")))
            QSKIP("The public level files are absent.");
        for (const QByteArrayList& entry : tableRows(readBytes(publicPath("levels/INDEX.tsv")), '\t')) {
            const QByteArray bytes = readBytes(publicPath("levels/" + entry[0]));
            QVERIFY2(startsLikeLevels(bytes), entry[0]);
            LevelFile file = LevelFile::fromBytes(bytes, entry[0]);
            QStringList sizes;
            for (const LevelEntry& level : file.levels)
                sizes << QString("%1x%2").arg(level.plan.width()).arg(level.plan.height());
            QCOMPARE(sizes.join(';'), entry[6]);
            QCOMPARE(file.bytes(), bytes);
            for (LevelEntry& level : file.levels)
                level.plan.rows[1][1] = '%';
            const QByteArray changed = file.bytes();
            QCOMPARE(changed.size(), bytes.size());
            QCOMPARE(std::inner_product(bytes.begin(), bytes.end(), changed.begin(), 0, std::plus(),
                                        std::not_equal_to()),
                     file.count());
        }
    }

    void capturesAreNotLevels()
    {
        for (const char* head : {"16.6\n16.7\n16.6\n", "Application,msBetweenPresents\na.exe,16.6\n",
                                 "# frame times\n16\n17\n", "Frame, Time (ms)\n1, 0.000\n2, 16.6\n", ""})
            QVERIFY2(!startsLikeLevels(head), head);
    }

    void listEditsKeepCommentsAndNames()
    {
        FileDocument document;
        document.load(
            LevelFile::fromBytes("a = [\n  // one\n  `.@o\n###`, // easy\n  `o@.\n###`\n];", "a.js"));
        QCOMPARE(document.name(0), "one");
        document.renameLevel(1, "two");
        document.insertLevel(2, Plan::fromText("@.o\n#+#"), 0, "three");
        document.removeLevel(0);
        QCOMPARE(document.file().bytes(), "a = [\n  /* two */ `o@.\n###`,\n  // three\n  `@.o\n#+#`\n];");
    }

    void aTrailingCommentStaysWithItsLevel_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("order");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char* tag, const QByteArray& before, const char* order,
                            const QByteArray& after) { QTest::newRow(tag) << before << order << after; };
        const QByteArray both = "[\n  A, // a, b\n  B, // b\n]";
        row("added last", both, "ABN", "[\n  A, // a, b\n  B, // b\n  N,\n]");
        row("added between", both, "ANB", "[\n  A, // a, b\n  N,\n  B, // b\n]");
        row("moved", both, "BA", "[\n  B, // b\n  A, // a, b\n]");
        row("last deleted", both, "A", "[\n  A, // a, b\n]");
        row("first deleted", both, "B", "[\n  B, // b\n]");
        row("no last comma", "[\r\n  A,\r\n  B // b\r\n]", "BA", "[\r\n  B, // b\r\n  A\r\n]");
        row("before the bracket", "[A, // a\nB]", "BA", "[B,\nA // a\n]");
        row("onto a shared line", "[A, B // b\n]", "BA", "[B, // b\nA\n]");
        row("blocks", "[\n  A /* a */,\n  B /* b */]", "BA", "[\n  B, /* b */\n  A /* a */]");
        row("outside the array", "[A, B] // all", "BA", "[B, A] // all");
        row("on a line of its own", "[\n  A, // a\n  // later\n\n  B\n]", "BA",
            "[\n  B,\n  // later\n\n  A // a\n]");
        row("a name stays a name", "[A,\n// two\nB]", "BA", "[\n// two\nB,\nA]");
    }

    void aTrailingCommentStaysWithItsLevel()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, order);
        QFETCH(QByteArray, after);
        const auto script = [](QByteArray list) {
            return "levels = " +
                   list.replace("A", "'.@o\\n###'").replace("B", "'o@.\\n###'").replace("N", "'@.o\\n#+#'");
        };
        LevelFile file = LevelFile::fromBytes(script(before), "a.js");
        const std::map<QChar, LevelEntry> levels{{'A', file.levels[0]},
                                                 {'B', file.levels[1]},
                                                 {'N', {.plan = Plan::fromText("@.o\n#+#"), .id = 9}}};
        file.levels.clear();
        for (const QChar letter : order)
            file.levels.push_back(levels.at(letter));
        QCOMPARE(file.bytes(), script(after));
    }

    void aTrailingCommentStaysWithItsRow()
    {
        LevelFile file = LevelFile::fromBytes("a = [[\n '.@o', // sky\n '###' // floor\n]]", "a.js");
        file.levels[0].plan = Plan::fromText(".@o\n###\n+++");
        QCOMPARE(file.bytes(), "a = [[\n '.@o', // sky\n '###', // floor\n '+++'\n]]");
        file.levels[0].plan = Plan::fromText(".@o\n...\n###");
        QCOMPARE(file.bytes(), "a = [[\n '.@o', // sky\n '...',\n '###' // floor\n]]");
    }

    void aNameCannotEndItsComment()
    {
        FileDocument document;
        document.load(LevelFile::fromBytes("a = [`.@o\n###`];", "a.js"));
        document.renameLevel(0, "one *`/ two");
        QCOMPARE(document.file().bytes(), "a = [/* one * / two */ `.@o\n###`];");
        const QString longest = QString(59, 'a') + "😀";
        document.renameLevel(0, longest + "more");
        QCOMPARE(document.name(0), longest);
    }

    void aListOfConstantsSaysWhyItIsFixed()
    {
        FileDocument document;
        document.load(
            LevelFile::fromBytes("const a = `.@o\n###`, b = `o@.\n###`; const all = [b, a];", "a.js"));
        QCOMPARE(document.plan(0).toText(), "o@.\n###");
        VERIFY_CONTAINS(document.whyListIsFixed(), "one array");
        document.removeLevel(0);
        QCOMPARE(document.count(), 2);
    }

    void unknownCharactersPlayAsInTheirEdition()
    {
        LevelFile fourth = LevelFile::fromBytes("let a = `\n  .@*o\n  ####`", "a.js");
        VERIFY_CONTAINS(errorFrom([&] { fourth.level(0); }), "a.js:2:5: level 1: '*'");
        QVERIFY(!errorFrom([&] { fourth.buildLevel(0); }).contains("level 1"));
        VERIFY_CONTAINS(errorFrom([&] { fourth.buildLevel(0); }), "'*' is not in the legend");
        QCOMPARE(fourth.unknownCharacters(0).size(), 1U);
        fourth.rules.meanings['*'] = Kind::Coin;
        QCOMPARE(fourth.level(0)->coins().size(), 2U);
        QCOMPARE(fourth.level(0, Cell{0, 0})->playerCell(), (Cell{0, 0}));
        const LevelPtr second = LevelFile::fromBytes("[\" @*o \", \"xx!xx\"]").level(0);
        QCOMPARE(second->at(2, 0), Kind::Empty);
        QCOMPARE(second->at(2, 1), Kind::Lava);
        QVERIFY(second->rules().lavaBelow);
    }

    void badFilesAreRefused_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray() << "no levels";
        QTest::newRow("prose") << QByteArray("Dear reader,\nthis is a letter.\n") << "no levels";
        QTest::newRow("binary") << QByteArray("\x89PNG\0\0", 6) << "not a text file";
        QTest::newRow("cut short") << QByteArray("let a = `\n.@.\n#") << "f:1:9: this template";
        QTest::newRow("endless line") << QByteArray(1 << 20, '.') << "4096";
        QTest::newRow("endless level") << QByteArray(".@.\n").repeated(20'000) << "4096";
        QTest::newRow("too many") << QByteArray(".@o\n###\n\n").repeated(10'001) << "10,000";
        QTest::newRow("deep") << "let a = " + QByteArray(100'000, '[') << "nest";
    }

    void badFilesAreRefused()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorFrom([&] { LevelFile::fromBytes(bytes, "f"); }), message);
    }

    void refusalsAreTranslated_data() { badFilesAreRefused_data(); }
    void refusalsAreTranslated()
    {
        QFETCH(QByteArray, bytes);
        Phrase::setTranslator([](const char*) { return std::string("translated"); });
        const QString error = errorFrom([&] { LevelFile::fromBytes(bytes, "f"); });
        Phrase::setTranslator(nullptr);
        QVERIFY2(error.endsWith(": translated"), qPrintable(error));
    }

    void storedSamplesStillOpen()
    {
        const FileRules rules = parseRules(readBytes(dataPath("formats/rules-1.json")));
        QVERIFY(rules == (FileRules{{{'*', Kind::DrippingLava}, {U'§', Kind::Coin}}, 9, 25, 15, true}));
        QVERIFY(parseRules(formatRules(rules)) == rules);
        const FileRules own = parseRules(readBytes(dataPath("formats/rules-2.json")), "/game/a.rules.json");
        QVERIFY(own.hasOwnLegend && !own.isPlayable && !own.overrules.at("logo#1") &&
                !own.meanings.contains('g'));
        QVERIFY(own.looks.at('W') == (Look{"Brick", {}, "/game/art/tiles.png", {16, 0, 16, 16}}));
        QVERIFY(parseRules(formatRules(own, "/other/b.rules.json"), "/other/b.rules.json") == own);
        QVERIFY(own.mechanics == (Mechanics{{0.7, 0.9}, Cell{2, 12}, Goal::CoinsThenExit, true, 1, 21, 3}));
        const RecoveredWork work = parseRecovery(readBytes(dataPath("formats/unsaved-1.recovery")));
        QCOMPARE(work.file.plan(0).toText(), ".@.o.\n#####");
        QCOMPARE(work.file.rules.gravity, 20);
    }

    void damagedRulesAndRecoveryGetAMessage()
    {
        for (const char* text :
             {"{", "[]", R"({"version":2,"goal":"flag"})", R"({"version":2,"playerSize":[0,1]})",
              R"({"version":2,"start":[1.5,2]})", R"({"version":2,"airJumps":-1})",
              R"({"version":2,"above":"sky"})", R"({"version":2,"walkerSpeed":"2"})", "{\"version\":3}",
              R"({"version":2,"base":"own"})", R"({"version":2,"playable":"no"})",
              R"({"version":2,"found":[1]})", R"({"version":2,"legend":{"a":{"colour":"#12"}}})",
              R"({"version":2,"legend":{"a":{"rect":[0,0,8]}}})",
              R"({"version":2,"legend":{"a":{"color":"red"}}})", "{\"version\":1,\"gravity\":\"x\"}",
              "{\"version\":1,\"gravty\":3}", "{\"version\":1,\"legend\":{\"ab\":\"coin\"}}"})
            VERIFY_CONTAINS(errorFrom([&] { parseRules(text, "r.json"); }), "r.json");
        const QByteArray whole = readBytes(dataPath("formats/unsaved-1.recovery"));
        for (qsizetype size = 0; size < whole.size(); ++size)
            VERIFY_CONTAINS(errorFrom([&] { parseRecovery(whole.left(size)); }), "damaged");
    }
};

LOOPSCOPE_TEST(LevelFilesTest)
#include "tst_level_files.moc"
