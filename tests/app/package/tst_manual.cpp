#include "app/cli/command_line.h"
#include "app/session/recorded_program.h"
#include "tests/support/compiler.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

/// Does what the manual tells its reader to do.
class ManualTest : public QObject {
    Q_OBJECT

    static QStringList pages()
    {
        QStringList all{"README.md"};
        for (const QString& name : QDir(sourcePath("docs")).entryList({"*.md"}))
            all << "docs/" + name;
        return all;
    }

    static QString textOf(const QString& page) { return QString::fromUtf8(readBytes(sourcePath(page))); }

    /// A copy of the checkout's samples, and a game that logs its loop.
    static void furnish(const QDir& folder)
    {
        for (const char* samples : {"resources/levels", "tests/data/reference/game",
                                    "tests/data/reference/traces", "tests/data/cases/frames"}) {
            folder.mkpath(samples);
            for (const QFileInfo& file : QDir(sourcePath(samples)).entryInfoList(QDir::Files))
                QFile::copy(file.filePath(), folder.filePath(samples) + '/' + file.fileName());
        }
        writeBytes(folder.filePath("game"), "#!/bin/sh\ncat tests/data/cases/frames/own-loop.log\n");
        QFile::setPermissions(folder.filePath("game"), QFile::ReadOwner | QFile::ExeOwner);
    }

    /// The line is run as it is written, except that a window closes by itself.
    static ProgramResult runLine(const QString& line, const QDir& folder)
    {
        QString words = line.section("loopscope ", 1);
        const QString first = words.section(' ', 0, 0);
        const QString quit = words.contains("--quit-after") ? "" : "--quit-after 0.5 ";
        if (first == "record" && !words.contains("--output"))
            words.insert(first.size() + 1, quit);
        else if (first != "--help" && std::ranges::count(allCommands(), first, &Command::name) == 0)
            words.prepend(quit);
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        shell.start("sh", {"-c", line.section("loopscope ", 0, 0) + "\"$0\" " + words, programPath()});
        const bool ended = shell.waitForFinished(300'000) && shell.exitStatus() == QProcess::NormalExit;
        return {ended ? shell.exitCode() : -1, shell.readAllStandardOutput(), shell.readAllStandardError()};
    }

    static QString anchorOf(const QString& heading)
    {
        return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
    }

private slots:
    void everyCommandRuns_data()
    {
        QTest::addColumn<QString>("page");
        for (const QString& page : pages()) {
            if (textOf(page).contains(QRegularExpression("```(sh|console)\n(\\$ )?loopscope ")))
                QTest::newRow(qPrintable(page)) << page;
        }
    }

    /// A listing after "Save this as NAME" becomes that file. What a console listing shows must be printed,
    /// apart from lines that it leaves out.
    void everyCommandRuns()
    {
        QFETCH(QString, page);
        if (!hasTool("sh"))
            QSKIP("There is no shell.");
        const QTemporaryDir folder;
        furnish(folder.path());
        const QStringList parts = textOf(page).split("\n```");
        int commands = 0;
        for (qsizetype index = 1; index < parts.size(); index += 2) {
            const QString language = parts[index].section('\n', 0, 0);
            const QString listing = parts[index].section('\n', 1) + '\n';
            if (const auto saved = QRegularExpression("Save this as `(.+?)`").match(parts[index - 1]);
                saved.hasMatch())
                writeBytes(folder.filePath(saved.captured(1)), listing.toUtf8());
            ProgramResult result;
            for (const QString& line : listing.split('\n', Qt::SkipEmptyParts)) {
                if (line.startsWith("loopscope record") && !RecordOrder::whyImpossible().isEmpty())
                    QSKIP("This system cannot record.");
                if (language == "console" && !line.startsWith("$ ")) {
                    VERIFY_CONTAINS(QString::fromUtf8(result.out).simplified(), line.simplified());
                } else if (language == "console" ||
                           (language == "sh" &&
                            line.contains(QRegularExpression("^(\\./game \\| )?loopscope ")))) {
                    result = runLine(line.mid(language == "console" ? 2 : 0), folder.path());
                    QVERIFY2(result.status == (line.contains("# exits with 1") ? 1 : 0),
                             qPrintable(line + '\n' + result.err));
                    ++commands;
                }
            }
        }
        QVERIFY(commands > 0);
    }

    void everyLinkLeadsSomewhere()
    {
        for (const QString& page : pages()) {
            for (const auto& link :
                 QRegularExpression("\\]\\((?!https?:)([^)# ]*)#?([^) ]*)\\)").globalMatch(textOf(page))) {
                const QString target =
                    link.captured(1).isEmpty() ? page : QFileInfo(page).path() + '/' + link.captured(1);
                QVERIFY2(QFile::exists(sourcePath(target)), qPrintable(page + ": " + link.captured()));
                if (link.captured(2).isEmpty())
                    continue;
                QStringList anchors;
                for (const auto& heading : QRegularExpression("\n#+ (.*)").globalMatch(textOf(target)))
                    anchors << anchorOf(heading.captured(1));
                QVERIFY2(anchors.contains(link.captured(2)), qPrintable(page + ": " + link.captured()));
            }
        }
    }
};

LOOPSCOPE_TEST(ManualTest)
#include "tst_manual.moc"
