#include "core/qt/file_io.h"
#include "core/qt/text_encoding.h"
#include "tests/support/full_disk.h"

#include <QStandardPaths>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <thread>
#include <unistd.h>
#endif

using namespace loopscope;
using namespace loopscope::test;

class FileIoTest : public QObject {
    Q_OBJECT

private slots:
    void textReadsTheSameHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("UTF-8") << QByteArray::fromHex("313233c2a7");
        QTest::newRow("UTF-8 with BOM") << QByteArray::fromHex("efbbbf313233c2a7");
        QTest::newRow("UTF-16 with BOM") << QByteArray::fromHex("fffe310032003300a700");
        QTest::newRow("UTF-16 big-endian, bare") << QByteArray::fromHex("00310032003300a7");
        QTest::newRow("UTF-32 with BOM") << QByteArray::fromHex("fffe0000310000003200000033000000a7000000");
        QTest::newRow("Latin-1") << QByteArray::fromHex("313233a7");
    }

    void textReadsTheSameHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(toPlainUtf8(bytes), QByteArray("123§"));

        for (qsizetype cut = 4; cut <= bytes.size(); ++cut) {
            StreamDecoder decoder;
            std::string text(decoder.decode(viewOf(bytes.left(cut))));
            text += decoder.decode(viewOf(bytes.mid(cut)));
            QCOMPARE(decodedText(text), "123§");
        }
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

    void aReplacedFileKeepsItsHardLinks()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("e.csv");
        const QString twin = folder.filePath("twin.csv");
        writeBytes(path, "old");
        QCOMPARE(link(qPrintable(path), qPrintable(twin)), 0);

        const QByteArray large = QByteArray("0123456").repeated(500'000);
        writeAtomically(path, [&](QIODevice& device) { device.write(large); });
        QVERIFY(readBytes(twin) == large);
        writeAtomically(path, "short");
        QCOMPARE(readBytes(twin), "short");
        const QDir backups(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                           "/backups");
        QVERIFY(backups.exists() && backups.isEmpty());

        VERIFY_CONTAINS(errorWithRoomFor(4096, [&] { writeAtomically(path, large); }), "cannot write it");
        QCOMPARE(readBytes(twin), "short");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList({"e.csv", "twin.csv"}));
#else
        QSKIP("It needs hard links.");
#endif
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
