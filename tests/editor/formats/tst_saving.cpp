#include "editor/formats/file_document.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "tests/support/test.h"

#include <QScopeGuard>
#include <QSignalSpy>
#include <QTemporaryDir>

#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#endif

using namespace loopscope;
using namespace loopscope::test;

class SavingTest : public QObject {
    Q_OBJECT

#ifdef Q_OS_LINUX
    static constexpr const char* original = ".@.o.\n#####\n";
    static constexpr const char* edited = ".@oo.\n#####\n";
    static constexpr const char* heavyRules = R"({"version": 1, "gravity": 50})";

    struct Shelf {
        Shelf() { writeBytes(path, original); }

        /// Changes a cell and the rules.
        QStringList editAndSave()
        {
            document.editPlan(0, Plan::fromText(".@oo.\n#####"), "Paint");
            document.setRules({.gravity = 12});
            return document.save(document.path());
        }

        QTemporaryDir folder;
        QByteArray path = folder.filePath("level.txt").toUtf8();
        QByteArray rulesPath = path + ".rules.json";
        FileDocument document;
    };

    static QString ownership(const QString& path)
    {
        struct stat status{};
        stat(QFile::encodeName(path).constData(), &status);
        return QString("%1:%2 %3").arg(status.st_uid).arg(status.st_gid).arg(status.st_mode & 07777, 0, 8);
    }

    static bool giveAway(const char* path, mode_t mode)
    {
        return chown(path, 1234, 5678) == 0 && chmod(path, mode) == 0;
    }

    static QStringList backupsIn(const QStringList& notes)
    {
        return notes.value(0).section(" kept as ", 1).split(", ");
    }

private slots:
    void theOwnerAndGroupSurviveARename()
    {
        Shelf shelf;
        if (!giveAway(shelf.path, 02750))
            QSKIP("Only root can give a file away.");
        shelf.document.open(shelf.path);
        QCOMPARE(shelf.editAndSave(), QStringList());
        QCOMPARE(readBytes(shelf.path), edited);
        QCOMPARE(ownership(shelf.path), "1234:5678 2750");
        QCOMPARE(ownership(shelf.rulesPath), "1234:5678 640");
    }

    void anotherUsersFileIsWrittenInPlace()
    {
        Shelf shelf;
        if (!giveAway(shelf.path, 0666) || chmod(qPrintable(shelf.folder.path()), 0777) != 0 ||
            setresuid(4321, 4321, 0) != 0)
            QSKIP("Only root can act as another user.");
        const auto backToRoot = qScopeGuard([] { QCOMPARE(setresuid(0, 0, 0), 0); });
        shelf.document.open(shelf.path);
        const QString backup = backupsIn(shelf.editAndSave()).first();
        QCOMPARE(readBytes(shelf.path), edited);
        QCOMPARE(ownership(shelf.path), "1234:5678 666");
        QCOMPARE(readBytes(backup), original);
        QVERIFY(QFile::remove(backup));
    }

    void hardLinksSurvive()
    {
        Shelf shelf;
        writeBytes(shelf.rulesPath, heavyRules);
        const QByteArray other = shelf.folder.filePath("other.txt").toUtf8();
        QCOMPARE(link(shelf.path, other), 0);
        QCOMPARE(link(shelf.rulesPath, rulesPathFor(other).toUtf8()), 0);
        shelf.document.open(shelf.path);
        const QStringList backups = backupsIn(shelf.editAndSave());
        QCOMPARE(readBytes(other), edited);
        QCOMPARE(LevelFile::open(other).rules.gravity, 12);
        QCOMPARE(backups.size(), 2);
        QCOMPARE(readBytes(backups[0]), original);
        QCOMPARE(readBytes(backups[1]), heavyRules);
        QVERIFY(ownership(backups[0]).endsWith(" 600"));
        QCOMPARE(QDir(shelf.folder.path()).entryList(QDir::Files).size(), 4);

        QStringList later;
        for (int save = 0; save < 8; ++save)
            later << backupsIn(shelf.document.save(shelf.path));
        QCOMPARE(std::ranges::count_if(later, [](const QString& path) { return QFile::exists(path); }), 5);
        QVERIFY(QFile::exists(later.last()) && QFile::exists(backups[1]));
    }

    void aFailedWriteInPlaceIsTakenBack()
    {
        const Shelf shelf;
        writeBytes(shelf.rulesPath, heavyRules);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{4096, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const QString error = errorFrom([&] {
            writeTogether({{shelf.path, edited}, {shelf.rulesPath, QByteArray(5000, ' ')}},
                          WriteMethod::InPlace);
        });
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        VERIFY_CONTAINS(error, "rules.json: cannot write it: File too large");
        QCOMPARE(readBytes(shelf.path), original);
        QCOMPARE(readBytes(shelf.rulesPath), heavyRules);
    }

    void extendedAttributesSurvive_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("value");
        QTest::newRow("a tag") << QByteArray("user.tag") << QByteArray("draft");
        QTest::newRow("user 1234 may write")
            << QByteArray("system.posix_acl_access")
            << QByteArray::fromHex("02000000 01000600ffffffff 02000600d2040000 04000000ffffffff "
                                   "10000600ffffffff 20000000ffffffff");
    }

    void extendedAttributesSurvive()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, value);
        Shelf shelf;
        if (setxattr(shelf.path, name, value.constData(), value.size(), 0) != 0)
            QSKIP("This file system has no such attributes.");
        shelf.document.open(shelf.path);
        shelf.editAndSave();
        QByteArray kept(100, 0);
        kept.truncate(getxattr(shelf.path, name, kept.data(), kept.size()));
        QCOMPARE(kept, value);
    }

    void aSymbolicLinkLeadsToTheRules()
    {
        Shelf shelf;
        writeBytes(shelf.rulesPath, heavyRules);
        // From "near", which is a link to a deeper folder, ".." is not the folder that holds "near".
        const QDir folder(shelf.folder.path());
        QVERIFY(folder.mkpath("a/b") && QFile::link("a/b", folder.filePath("near")));
        QVERIFY(QFile::link("../../level.txt", folder.filePath("a/b/one")) &&
                QFile::link("one", folder.filePath("a/b/two")));
        const QString link = folder.filePath("near/two");
        shelf.document.open(link);
        QCOMPARE(shelf.document.rules().gravity, 50);
        shelf.editAndSave();
        QCOMPARE(readBytes(shelf.path), edited);
        QCOMPARE(LevelFile::open(shelf.path).rules.gravity, 12);
        QCOMPARE(QDir(folder.filePath("a/b")).entryList(QDir::Files), QStringList({"one", "two"}));

        const RecoveredWork work =
            parseRecovery(formatRecovery({shelf.document.file(), shelf.document.diskDigest()}));
        shelf.document.recover(work.file, work.diskDigest);
        shelf.document.setRules({.gravity = 13});
        shelf.document.save(link);
        QCOMPARE(LevelFile::open(shelf.path).rules.gravity, 13);
    }

    void aLinksOwnRulesComeFirst()
    {
        const Shelf shelf;
        const QString link = shelf.folder.filePath("link.txt");
        QVERIFY(QFile::link(shelf.path, link));
        writeBytes(link + ".rules.json", heavyRules);
        QCOMPARE(LevelFile::open(link).warnings, QStringList());
        writeBytes(shelf.rulesPath, R"({"version": 1})");
        QCOMPARE(LevelFile::open(link).rules.gravity, 50);
        VERIFY_CONTAINS(LevelFile::open(link).warnings.join(' '), "level.txt.rules.json was not read");
    }

    void aFileIsWatchedThroughItsLink()
    {
        Shelf shelf;
        const QTemporaryDir elsewhere;
        const QString link = elsewhere.filePath("link.txt");
        QVERIFY(QFile::link(shelf.path, link));
        shelf.document.open(link);
        const QSignalSpy changes(&shelf.document, &FileDocument::changedOnDisk);
        writeBytes(shelf.rulesPath, heavyRules);
        QTRY_COMPARE(changes.size(), 1);
        writeBytes(elsewhere.filePath("other.txt"), edited);
        QVERIFY(QFile::remove(link) && QFile::link("other.txt", link));
        QTRY_COMPARE(changes.size(), 2);
    }
#endif
};

LOOPSCOPE_TEST(SavingTest)
#include "tst_saving.moc"
