#include "app/cli/command_line.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <filesystem>

using namespace loopscope;
using namespace loopscope::test;

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandHasHelpWithAnExample()
    {
        const QString overview = runProgram({"--help"}).out;
        for (const Command& command : allCommands()) {
            const ProgramResult result = runProgram({command.name, "--help"});
            QCOMPARE(result.status, 0);
            VERIFY_CONTAINS(result.out.mid(result.out.indexOf("Example:")), "loopscope " + command.name);
            VERIFY_CONTAINS(overview, "  " + command.name);
        }
    }

    void aNumberThatCouldBeThousandsIsRefused_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QByteArray>("input");
        for (const char* words :
             {"stats - --fail-if frames<1,000", "pace --hz 1,000 --seconds 0.01", "run --hz 1,000 --frames 1",
              "run --hz 60 --frames 1,000", "run --hz 60 --frames 1 --loop fixed:rate=1,000",
              "run --hz 60 --frames 1 --box 1,000", "compare --loop fixed --trace - --display 1,000",
              "--quit-after 1,000"})
            QTest::newRow(words) << words << QByteArray("16\n");
        QTest::newRow("key script") << "run --hz 60 --frames 1 --keys - --level :/levels/starter.txt"
                                    << QByteArray("1,000 R\n");
    }

    void aNumberThatCouldBeThousandsIsRefused()
    {
        QFETCH(QString, words);
        QFETCH(QByteArray, input);
        const ProgramResult result = runProgram(words.split(' '), input);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "write 1.000 or 1000");
    }

    void aPlainDecimalCommaIsRead()
    {
        const auto firstTime = [](const QString& hz) {
            return tableRows(runProgram({"run", "--hz", hz, "--frames", "1"}).out).value(0).value(1);
        };
        QCOMPARE(firstTime("62,5"), "16.000000");
        QCOMPARE(firstTime("1000,000"), "1.000000");
        QCOMPARE(runProgram({"run", "--hz", "60", "--frames", "1.000"}).status, 2);
    }

    void aScriptHearsWhyFollowingFailed()
    {
        const ProgramResult result =
            runProgram({"--follow", "--column", "fps", "--quit-after", "60"}, "i,fps\n1,60\n");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, "lists frame rates, not frame times; choose one of: i");
    }

    void aFlagForOneValueRefusesTwo()
    {
        const QString trace = dataPath("reference/traces/steady-60.txt");
        const ProgramResult two = runProgram({"run", "--trace", "other.txt", "--trace", trace});
        QCOMPARE(two.status, 2);
        VERIFY_CONTAINS(two.err, "--trace: it takes one value, and was given 'other.txt' and");
        QCOMPARE(runProgram({"stats", trace, "--unit", "s", "--unit", "ms"}).status, 2);
        QCOMPARE(runProgram({"run", "--trace", trace, "--trace", trace}).status, 0);
        QCOMPARE(runProgram({"run", "--hz", "60", "--hz", "60.0", "--frames", "1"}).status, 0);
    }

    void noOutputReplacesAnInput_data()
    {
        QTest::addColumn<QString>("words");
        for (const char* words :
             {"run --trace a.csv --export a.csv", "run --trace a.csv --export ./sub/../a.csv",
              "run --trace a.csv --export soft.csv", "run --trace soft.csv --export a.csv",
              "run --trace a.csv --export hard.csv", "run --trace - --export a.csv",
              "run --hz 60 --frames 1 --level l.json --export l.json",
              "run --hz 60 --frames 1 --level l.json --export l.json.rules.json",
              "run --hz 60 --frames 1 --level l.json --keys keys.csv --export keys.csv",
              "check 1-60.keys --routes .", "a.csv --quit-after 0 --export hard.csv",
              "- --quit-after 0 --export a.csv", "--follow --quit-after 0 --export a.csv",
              "l.json --quit-after 0 --export l.json.rules.json",
              "--keys keys.csv --quit-after 0 --export keys.csv",
              "a.csv --quit-after 0 --screenshot soft.png"})
            QTest::newRow(words) << words;
    }

    void noOutputReplacesAnInput()
    {
        QFETCH(QString, words);
        const QTemporaryDir folder;
        const std::map<QString, QByteArray> files{{"a.csv", "16\n17\n"},
                                                  {"l.json", "[\".....\",\".@.o.\",\"#####\"]"},
                                                  {"l.json.rules.json", "{\"version\":1}"},
                                                  {"keys.csv", "0 R\n"},
                                                  {"1-60.keys", ".....\n.@.o.\n#####\n"}};
        for (const auto& [name, bytes] : files)
            writeBytes(folder.filePath(name), bytes);
        QVERIFY(QDir(folder.path()).mkdir("sub"));
        for (const char* link : {"soft.csv", "soft.png"})
            QVERIFY(QFile::link("a.csv", folder.filePath(link)));
        std::filesystem::create_hard_link(folder.filePath("a.csv").toStdString(),
                                          folder.filePath("hard.csv").toStdString());

        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.setStandardInputFile(folder.filePath("a.csv"));
        process.start(programPath(), words.split(' '));
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        VERIFY_CONTAINS(QString(process.readAllStandardError()), "would destroy it");
        for (const auto& [name, bytes] : files)
            QCOMPARE(readBytes(folder.filePath(name)), bytes);
    }

    void anUnknownOptionListsTheValidOnes()
    {
        for (const Command& command : allCommands()) {
            const ProgramResult result = runProgram({command.name, "--bogus"});
            QCOMPARE(result.status, 2);
            QCOMPARE(result.err.count('\n'), 1);
            for (const QCommandLineOption& option : command.options)
                VERIFY_CONTAINS(result.err, "--" + option.names().first());
        }
    }
};

LOOPSCOPE_TEST(CommandLineTest)
#include "tst_command_line.moc"
