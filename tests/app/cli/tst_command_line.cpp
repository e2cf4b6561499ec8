#include "app/cli/commands.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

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
