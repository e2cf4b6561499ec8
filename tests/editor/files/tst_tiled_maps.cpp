#include "editor/files/level_export.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class TiledMapsTest : public QObject {
    Q_OBJECT

    static constexpr const char* tiles =
        R"(<tile id="0" type="wall"/><tile id="1" class="Coin"/><tile id="2"><properties><property name="character" value="@"/></properties></tile>)";

    static QByteArray tmx(const QByteArray& data, const QByteArray& size = R"(width="2" height="2")")
    {
        return "<map " + size + "><tileset firstgid=\"1\">" + tiles + "</tileset><layer " + size + '>' +
               data + "</layer></map>";
    }

    static QByteArray packed(const char* compression, const QByteArray& bytes)
    {
        return "<data encoding=\"base64\" compression=\"" + QByteArray(compression) + "\">\n " +
               bytes.toBase64() + "\n</data>";
    }

private slots:
    void everyEncodingReadsAlike_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray raw = QByteArray::fromHex("03000080020000000000000001000010");
        QTest::newRow("csv") << tmx("<data encoding=\"csv\">\r\n2147483651,2,\r\n0,268435457\r\n</data>");
        QTest::newRow("elements") << tmx(
            R"(<data><tile gid="3"/><tile gid="2"/><tile/><tile gid="1"/></data>)");
        QTest::newRow("base64") << tmx(packed("", raw));
        QTest::newRow("zlib") << tmx(packed("zlib", qCompress(raw).mid(4)));
        QTest::newRow("gzip") << tmx(packed(
            "gzip", QByteArray::fromHex("1f8b0800000000000003636660686062800046060601002e33292c10000000")));
        QTest::newRow("zstd") << tmx(packed("zstd", QByteArray::fromHex("28b52ffd2010810000") + raw));
        QTest::newRow("infinite") << tmx(
            R"(<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,3</chunk>)"
            R"(<chunk x="0" y="-1" width="2" height="2">2,0,1,0</chunk></data>)",
            R"(infinite="1")");
        QTest::newRow("JSON layers") << QByteArray(
            R"({"width":2,"height":2,"tilesets":[{"firstgid":5,"source":"set.tsx"}],"layers":[{"width":2,"height":2,"data":[5,6,0,5]},)"
            R"({"layers":[{"width":2,"height":2,"data":[2147483655,0,0,0]}]},{"visible":false,"width":2,"height":2,"data":[5,5,5,5]}]})");
    }

    void everyEncodingReadsAlike()
    {
        QFETCH(QByteArray, bytes);
        const QTemporaryDir folder;
        writeBytes(folder.filePath("set.tsx"), "<tileset>" + QByteArray(tiles) + "</tileset>");
        QVERIFY(startsLikeLevels(bytes));
        const LevelFile file = LevelFile::fromBytes(bytes, folder.filePath("map"));
        QCOMPARE(file.plan(0).toText(), "@o\n.#");
        QCOMPARE(file.readingNotes(), QStringList());
    }

    void badMapsAreRefused_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("huge") << tmx("", R"(width="2000000000" height="2000000000")") << "4096";
        QTest::newRow("short") << tmx(R"(<data encoding="csv">1,1,1</data>)") << "fewer";
        QTest::newRow("bomb") << tmx(packed("zlib", qCompress(QByteArray(1 << 24, 0)).mid(4)))
                              << "more cells";
        QTest::newRow("far apart")
            << tmx(R"(<data encoding="csv"><chunk x="-99999999999" y="0" width="1" height="1">1</chunk>)"
                   R"(<chunk x="99999999999" y="0" width="1" height="1">1</chunk></data>)",
                   R"(infinite="1")")
            << "4096";
        QTest::newRow("deep XML") << tmx(QByteArray("<group>").repeated(5000)) << "nest";
        QTest::newRow("deep JSON") << R"({"tilesets":[],"layers":)" + QByteArray(100'000, '[') << "nested";
        QTest::newRow("isometric") << tmx("", R"(orientation="isometric")") << "orthogonal";
        QTest::newRow("cut short") << tmx("").chopped(3) << "map:1:";
    }

    void badMapsAreRefused()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorFrom([&] { LevelFile::fromBytes(bytes, "map"); }), message);
    }

    void exportsComeBackThroughRealTiled()
    {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("Tiled is not installed.");
        const QTemporaryDir folder;
        const LevelFile file = LevelFile::fromBytes("..<\"&§..\n.@o=|vM.\n####++##\n");
        for (const auto& [ours, theirs] : {std::pair{"a.tmx", "b.json"}, std::pair{"a.tmj", "b.tmx"}}) {
            exportLevels(file, {}, folder.filePath(ours));
            QProcess tiled;
            tiled.start("tiled", {"--export-map", QFileInfo(theirs).suffix(), folder.filePath(ours),
                                  folder.filePath(theirs)});
            QVERIFY(tiled.waitForFinished() && tiled.exitCode() == 0);
            QCOMPARE(LevelFile::open(folder.filePath(theirs)).plan(0).toText(), file.plan(0).toText());
        }
        QCOMPARE(QImage(folder.filePath("a-tiles.png")).size(), QSize(12 * 20, 20));
    }
};

LOOPSCOPE_TEST(TiledMapsTest)
#include "tst_tiled_maps.moc"
