#include "app/cli/command_line.h"
#include "app/session/pacer.h"
#include "app/session/recorded_program.h"
#include "core/loop/registry.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace loopscope;

/// Installs this build in a temporary prefix, and uses it from there as a stranger would.
class PackageTest : public QObject {
    Q_OBJECT

    static QString buildFolder() { return QCoreApplication::applicationDirPath() + "/.."; }

    static QString cached(const QString& variable)
    {
        const QString cache = QString::fromUtf8(test::readBytes(buildFolder() + "/CMakeCache.txt"));
        return QRegularExpression("\n" + variable + ":\\w+=([^\r\n]*)").match(cache).captured(1);
    }

    static QByteArray firstListing(const QString& language)
    {
        const QString page = QString::fromUtf8(test::readBytes(test::sourcePath("docs/library.md")));
        return page.section("```" + language + '\n', 1, 1).section("```", 0, 0).toUtf8();
    }

    static std::vector<Command> windowAndCommands()
    {
        std::vector<Command> commands = allCommands();
        commands.push_back(windowCommand());
        return commands;
    }

    static QStringList flagsOf(const Command& command)
    {
        QStringList flags;
        for (const QCommandLineOption& option : command.options)
            flags << "--" + option.names().first();
        return flags;
    }

    QString installed(const QString& folder, const QString& file) const
    {
        return m_scratch.filePath("prefix/" + folder + '/' + file);
    }

    QString program() const { return installed("bin", "loopscope"); }

    test::ProgramResult run(const QString& tool, const QStringList& arguments, const QByteArray& input = {})
    {
        QProcess process;
        process.setWorkingDirectory(m_scratch.path());
        process.start(tool, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                QString::fromUtf8(process.readAllStandardError())};
    }

    /// Empty on success, else all that CMake said.
    QString cmakeFailure(const QStringList& arguments)
    {
        const auto result = run(cached("CMAKE_COMMAND"), arguments);
        return result.status == 0 ? QString() : "cmake failed: " + result.out + result.err;
    }

    /// What Tab offers at the end of "loopscope WORDS".
    QStringList completions(const QStringList& words)
    {
        const QString script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _loopscope "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}")";
        const QString completion = installed("share/bash-completion/completions", "loopscope");
        const auto result = run("bash", QStringList{"-c", script, completion, program()} + words);
        return (result.out + result.err).simplified().split(' ', Qt::SkipEmptyParts);
    }

    static bool installsDesktopFiles()
    {
        return !QStringList{"winnt", "darwin"}.contains(QSysInfo::kernelType());
    }

    QTemporaryDir m_scratch;

private slots:
    void initTestCase()
    {
        if (cached("LOOPSCOPE_INSTALL") == "OFF")
            QSKIP("This build has no install rules.");
        QCOMPARE(cmakeFailure({"--install", buildFolder(), "--prefix", m_scratch.filePath("prefix")}), "");
    }

    void installsOnlyThePromisedHeaders()
    {
        QStringList headers;
        const QDir prefix(m_scratch.filePath("prefix"));
        for (QDirIterator found(prefix.path(), {"*.h"}, QDir::Files, QDirIterator::Subdirectories);
             found.hasNext();)
            headers << prefix.relativeFilePath(found.next()).remove("include/loopscope/");
        headers.sort();
        QCOMPARE(headers.join(' '), "error.h log.h loop.h scheduler.h stepper.h time.h");
    }

    void recordFindsItsPartsFromAnyPrefix()
    {
        if (!RecordOrder::whyImpossible().isEmpty())
            QSKIP("This system cannot record.");
        const auto result =
            run(program(), {"record", "--output", "game.log", "--", "cat", "/proc/self/maps"});
        VERIFY_CONTAINS(result.out, "prefix/lib/loopscope/libloopscope-probe.so");
    }

    void recordPassesOnOptionsThatQtKnows()
    {
        if (!RecordOrder::whyImpossible().isEmpty())
            QSKIP("This system cannot record.");
        VERIFY_CONTAINS(
            run(program(), {"record", "--output", "game.log", "--", "echo", "a", "-qmljsdebugger=x", "b"})
                .out,
            "a -qmljsdebugger=x b");
    }

    void theManualsGameBuildsAndIsFollowed()
    {
        test::writeBytes(m_scratch.filePath("main.cpp"), firstListing("cpp"));
        test::writeBytes(m_scratch.filePath("CMakeLists.txt"), firstListing("cmake"));
        QStringList configure{"-B", "build", "-G", cached("CMAKE_GENERATOR"),
                              "-DCMAKE_PREFIX_PATH=" + m_scratch.filePath("prefix")};
        // A sanitized library links only with its own compiler and flags.
        const QStringList shared{"CMAKE_CXX_COMPILER", "CMAKE_BUILD_TYPE", "CMAKE_CXX_FLAGS",
                                 "CMAKE_CXX_FLAGS_" + cached("CMAKE_BUILD_TYPE").toUpper(),
                                 "CMAKE_EXE_LINKER_FLAGS"};
        for (const QString& variable : shared)
            configure << "-D" + variable + '=' + cached(variable);
        QCOMPARE(cmakeFailure(configure), "");
        QCOMPARE(cmakeFailure({"--build", "build"}), "");

        const auto game = run(m_scratch.filePath("build/game"), {});
        QCOMPARE(game.status, 0);
        const QJsonDocument figures = run(program(), {"stats", "-", "--json"}, game.out).json();
        QCOMPARE(figures["frames"].toInt(), game.out.count('\n'));
        QVERIFY(figures["duration_s"].toDouble() > 2.9);

        const auto window =
            run(program(), {"--follow", "--quit-after", "2", "--export", "seen.csv"}, game.out);
        QVERIFY2(window.status == 0, qPrintable(window.err));
        const auto seen = test::tableRows(test::readBytes(m_scratch.filePath("seen.csv")));
        QCOMPARE(seen.size(), game.out.count('\n'));
    }

    void theInstalledWindowHasItsLevels()
    {
        const auto window = run(program(), {"--index", "2", "--quit-after", "0.2", "--export", "level.csv"});
        QVERIFY2(window.status == 0, qPrintable(window.err));
        VERIFY_CONTAINS(test::readBytes(m_scratch.filePath("level.csv")), ",coins,status\n");
    }

    void theDesktopEntryIsValidAndHasItsIcon()
    {
        if (!installsDesktopFiles())
            QSKIP("This system has no desktop entries.");
        const QString entry = installed("share/applications", "loopscope.desktop");
        VERIFY_CONTAINS(test::readBytes(entry), "application/x-loopscope-recording;");
        VERIFY_CONTAINS(test::readBytes(installed("share/mime/packages", "loopscope.xml")),
                        "\"application/x-loopscope-recording\"");
        QVERIFY(QFile::exists(installed("share/icons/hicolor/scalable/apps", "loopscope.svg")));
        if (QStandardPaths::findExecutable("desktop-file-validate").isEmpty())
            QSKIP("desktop-file-validate is not installed.");
        const auto verdict = run("desktop-file-validate", {entry});
        QCOMPARE(verdict.out + verdict.err, "");
        QCOMPARE(verdict.status, 0);
    }

    void theManualPageHasEveryOption()
    {
        if (!installsDesktopFiles())
            QSKIP("The manual page is checked on Linux and the BSDs.");
        const QString page =
            QString::fromUtf8(run("gzip", {"-dc", installed("share/man/man1", "loopscope.1.gz")}).out)
                .replace("\\-", "-");
        for (const Command& command : windowAndCommands()) {
            const QString heading = command.name.isEmpty() ? ".SH THE WINDOW" : ".SS " + command.name;
            const QString section = page.section(heading + '\n', 1).section("\n.S", 0, 0);
            for (const QString& flag : flagsOf(command))
                VERIFY_CONTAINS(section, ".TP\n\\fB" + flag + "\\fR");
        }
    }

    void theReferenceHasEveryOption()
    {
        const QString page = QString::fromUtf8(test::readBytes(test::sourcePath("docs/command-line.md")));
        const auto section = [&](const QString& title) {
            return page.section("\n## " + title + '\n', 1).section("\n## ", 0, 0);
        };
        for (const Command& command : windowAndCommands()) {
            QString text = section(command.name.isEmpty() ? "The window" : command.name);
            if (text.contains("(#frame-flags)"))
                text += section("Frame flags");
            if (text.contains("(#capture-flags)"))
                text += section("Capture flags");
            for (const QString& flag : flagsOf(command))
                VERIFY_CONTAINS(text, QRegularExpression('`' + flag + "[ `]"));
        }
    }

    void completionOffersWhatTheProgramTakes()
    {
        if (!installsDesktopFiles() || QStandardPaths::findExecutable("bash").isEmpty())
            QSKIP("There is no bash completion here.");
        for (const Command& command : allCommands()) {
            QVERIFY(completions({command.name.left(2)}).contains(command.name));
            QCOMPARE(completions({command.name, "--"}), flagsOf(command) << "--help");
        }
        QCOMPARE(completions({"--"}), flagsOf(windowCommand()) << "--help" << "--version");

        QStringList loops;
        for (const StepperInfo& info : allSteppers())
            loops << QString::fromStdString(info.id);
        QCOMPARE(completions({"run", "--loop", ""}), loops << "measured" << "script");
        QCOMPARE(completions({"run", "--loop", "=", "stea"}), QStringList("steady"));
        QStringList pacers;
        for (const PacerInfo& info : allPacers())
            pacers << QString::fromStdString(info.id);
        QCOMPARE(completions({"--pacer", ""}), pacers);

        QCOMPARE(completions({"run", "--trace", "pre"}), QStringList("prefix"));
        QCOMPARE(completions({"stats", "--json", "pre"}), QStringList("prefix"));
        QCOMPARE(completions({"run", "--hz", ""}), QStringList());
    }
};

LOOPSCOPE_TEST(PackageTest)
#include "tst_package.moc"
