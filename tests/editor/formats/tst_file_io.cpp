#include "core/qt/file_io.h"
#include "core/qt/interrupted_writes.h"
#include "editor/formats/level_export.h"
#include "tests/support/test.h"

#include <QScopeGuard>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#endif

using namespace loopscope;
using namespace loopscope::test;

class FileIoTest : public QObject {
    Q_OBJECT

#ifdef Q_OS_UNIX
    /// A limit on the size of each file stands in for a full disk.
    static QString errorWithRoomFor(rlim_t bytes, const std::function<void()>& write)
    {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const auto restore = qScopeGuard([&] {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::signal(SIGXFSZ, handler);
        });
        const rlimit small{bytes, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        return errorFrom(write);
    }
#endif

private slots:
    void textReadsTheSameHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("UTF-8") << QByteArray::fromHex("31c2a7");
        QTest::newRow("UTF-8 with BOM") << QByteArray::fromHex("efbbbf31c2a7");
        QTest::newRow("UTF-16 with BOM") << QByteArray::fromHex("fffe3100a700");
        QTest::newRow("UTF-16 big-endian, bare") << QByteArray::fromHex("003100a7");
        QTest::newRow("Latin-1") << QByteArray::fromHex("31a7");
    }

    void textReadsTheSameHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(toPlainUtf8(bytes), QByteArray("1§"));
    }

    void anInterruptedWriteLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.txt");
        writeBytes(path, "old");
        const auto halfWrite = [](QIODevice& device) {
            device.write("new");
            throw InputError("stopped");
        };
        QCOMPARE(errorFrom([&] { writeAtomically(path, halfWrite); }), "stopped");
        QCOMPARE(readBytes(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList("level.txt"));
    }

    void aSignalWaitsUntilTheWriteIsGivenUp()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.txt");
        writeBytes(path, "old");
        static int ends = 0;
        const auto countEnd = [] { ++ends; };
        for (const bool writesOn : {true, false}) {
            ends = 0;
            const auto write = [&](QIODevice& device) {
                device.write("new");
                abandonWritesThen(countEnd);
                QCOMPARE(ends, 0);
                if (writesOn) {
                    QCOMPARE(device.write("more"), -1);
                    QCOMPARE(ends, 1);
                }
            };
            VERIFY_CONTAINS(errorFrom([&] { writeAtomically(path, write); }), "cannot write it");
            QCOMPARE(ends, 1);
            QCOMPARE(readBytes(path), "old");
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList("level.txt"));
        }
        abandonWritesThen(countEnd);
        QCOMPARE(ends, 2);
    }

    void aSignalGivesUpAllOfSeveralFiles()
    {
        const QTemporaryDir folder;
        static int ends = 0;
        const auto writeTwoMore = [&](QIODevice&) {
            abandonWritesThen([] { ++ends; });
            writeTogether({{folder.filePath("b"), "b"}, {folder.filePath("c"), "c"}});
        };
        VERIFY_CONTAINS(errorFrom([&] { writeAtomically(folder.filePath("a"), writeTwoMore); }),
                        "cannot write it");
        QCOMPARE(ends, 1);
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void aDiskThatFillsMidWriteLeavesTheOldFile()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.txt");
        writeBytes(path, "old");
        for (const int size : {5'000, 100'000}) {
            VERIFY_CONTAINS(errorWithRoomFor(4096, [&] { writeAtomically(path, QByteArray(size, 1)); }),
                            "cannot write it");
            QCOMPARE(readBytes(path), "old");
        }
#else
        QSKIP("It needs a limit on the size of files.");
#endif
    }

    void aMapAndItsPictureAreWrittenTogetherOrNotAtAll()
    {
#ifdef Q_OS_UNIX
        // The picture is the larger file for the small level, and the map for the large one.
        for (const auto& [side, failing] : {std::pair{5, "map-tiles.png"}, std::pair{200, "map.tmx"}}) {
            const QTemporaryDir folder;
            const QString map = folder.filePath("map.tmx");
            LevelFile file = LevelFile::fromBytes((QByteArray(side, '.') + '\n').repeated(side));
            file.rules.gravity = 12;
            exportLevels(file, {}, map);
            const qint64 room = QFileInfo(folder.filePath(failing)).size() - 1;
            const QStringList names = QDir(folder.path()).entryList(QDir::Files);
            QCOMPARE(names.size(), 3);
            for (const QString& name : names)
                writeBytes(folder.filePath(name), "old");
            VERIFY_CONTAINS(errorWithRoomFor(room, [&] { exportLevels(file, {}, map); }),
                            failing + QString(": cannot write it"));
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files), names);
            for (const QString& name : names)
                QCOMPARE(readBytes(folder.filePath(name)), "old");
        }
#else
        QSKIP("It needs a limit on the size of files.");
#endif
    }

    void aLongPipeIsReadWhole()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("pipe");
        QCOMPARE(mkfifo(QFile::encodeName(path).constData(), 0600), 0);
        const QByteArray sent = QByteArray("0123456").repeated(1'500'000);
        std::thread writer([&] { writeBytes(path, sent); });
        const QByteArray received = readFile(path, sent.size());
        writer.join();
        QVERIFY(received == sent);
#else
        QSKIP("It needs a named pipe.");
#endif
    }
};

LOOPSCOPE_TEST(FileIoTest)
#include "tst_file_io.moc"
