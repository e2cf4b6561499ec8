#include "editor/formats/level_export.h"
#include "tests/support/full_disk.h"

#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class FileIoTest : public QObject {
    Q_OBJECT

private slots:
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
};

LOOPSCOPE_TEST(FileIoTest)
#include "tst_file_io.moc"
