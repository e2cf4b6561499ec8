#include "editor/files/file_io.h"
#include "editor/files/interrupted_writes.h"
#include "tests/support/test.h"

#include <QScopeGuard>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace loopscope;
using namespace loopscope::test;

class FileIoTest : public QObject {
    Q_OBJECT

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

    void aDiskThatFillsMidWriteLeavesTheOldFile()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.txt");
        writeBytes(path, "old");
        for (const int size : {5'000, 100'000}) {
            QString error;
            {
                rlimit usual{};
                getrlimit(RLIMIT_FSIZE, &usual);
                const auto handler = std::signal(SIGXFSZ, SIG_IGN);
                const auto restore = qScopeGuard([&] {
                    setrlimit(RLIMIT_FSIZE, &usual);
                    std::signal(SIGXFSZ, handler);
                });
                const rlimit small{4096, usual.rlim_max};
                setrlimit(RLIMIT_FSIZE, &small);
                error = errorFrom([&] { writeAtomically(path, QByteArray(size, 1)); });
            }
            VERIFY_CONTAINS(error, "cannot write it");
            QCOMPARE(readBytes(path), "old");
        }
#else
        QSKIP("It needs a limit on the size of files.");
#endif
    }
};

LOOPSCOPE_TEST(FileIoTest)
#include "tst_file_io.moc"
