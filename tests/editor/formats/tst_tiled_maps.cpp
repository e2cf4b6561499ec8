#include "editor/formats/level_export.h"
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
            R"({"layers":[{"width":2,"height":2,"data":[2147483655,0,0,0]}]}]})");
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

    void layersLandWhereTiledShowsThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* tag, const QByteArray& bytes, const char* rows,
                            const char* warning = "") { QTest::newRow(tag) << bytes << rows << warning; };
        row("offsets add up", readBytes(dataPath("maps/offsets.tmx")), "@..o./#####");
        row("hidden", readBytes(dataPath("maps/hidden.tmx")), "@o.../.....",
            "hidden layers were left out ('l')");
        row("a property named data", readBytes(dataPath("maps/data-property.tmj")), "@o#");

        const auto xml = [](const QByteArray& layers, const QByteArray& size = R"(width="3" height="2")") {
            return R"(<map tilewidth="8" tileheight="4" )" + size + R"(><tileset firstgid="1">)" + tiles +
                   "</tileset>" + layers + "</map>";
        };
        const auto cell = [](const QByteArray& attributes, const QByteArray& gid) {
            return R"(<layer width="1" height="1" )" + attributes + R"(><data encoding="csv">)" + gid +
                   "</data></layer>";
        };
        row("after a group",
            xml(R"(<group offsetx="20"><group visible="0" name="old"/><group offsety="4">)" +
                cell(R"(offsetx="-4")", "2") + "</group></group>" + cell("", "3")),
            "@../..o", "('old')");
        row("a position in tiles", xml(cell(R"(x="1" y="1")", "3")), ".../.@.");
        row("between cells", xml(cell(R"(name="top" offsetx="6.5")", "3")), ".@./...",
            "nearest cells ('top')");
        row("off the map", xml(cell("", "3") + cell(R"(name="far" offsetx="-8")", "2")), "@../...",
            "outside the map");
        row("a picture", xml(cell("", "3") + "<imagelayer/>"), "@../...", "image layers");
        const QByteArray chunk =
            R"(><data encoding="csv"><chunk x="-1" y="0" width="1" height="1">2</chunk></data></layer>)";
        row("infinite",
            xml("<layer" + chunk + R"(<layer offsetx="-16" offsety="4")" + chunk, R"(infinite="1")"),
            "..o/o..");

        const auto json = [](const QByteArray& layers, const QByteArray& more = R"("width":3,"height":2)") {
            return R"({"tilewidth":8,"tileheight":4,"tilesets":[{"firstgid":1,"tiles":[{"id":0,"type":"coin"}]}],)" +
                   more + R"(,"layers":[)" + layers + "]}";
        };
        const QByteArray coin = R"("width":1,"height":1,"data":[1]})";
        row("JSON offsets",
            json(R"({"offsetx":8,"layers":[{"offsetx":8,"offsety":4,)" + coin + "]},{" + coin), "o../..o");
        row("JSON, a hidden group",
            json(R"({"name":"old","visible":false,"layers":[{"x":1,)" + coin + "]},{" + coin), "o../...",
            "('old')");
        row("JSON, infinite",
            json(R"({"chunks":[{)" + coin + R"(]},{"offsetx":-16,"chunks":[{"y":1,)" + coin + "]}",
                 R"("infinite":true)"),
            "..o/o..");
        row("JSON, data that is no tiles",
            json("{\"name\":\"\\\"data\\\":[\",\"properties\":[{\"value\":{\"data\":[[1],[2]],\"layers\":[{"
                 "\"data\":\"]\"}]}}]," +
                 coin),
            "o../...");
        row("JSON, escaped base64",
            json(R"({"width":1,"height":1,"encoding":"base64","data":"AQAAAA\u003d\u003d"})"), "o../...");
    }

    void layersLandWhereTiledShowsThem()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, rows);
        QFETCH(QString, warning);
        const LevelFile file = LevelFile::fromBytes(bytes, "map");
        QCOMPARE(file.plan(0).toText().replace('\n', '/'), rows);
        QCOMPARE(file.warnings.size(), warning.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(file.warnings.value(0, ""), warning);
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
        const QByteArray cells = R"(<data encoding="csv">1,1,1,1</data>)";
        QTest::newRow("an offset in words")
            << tmx(cells).replace("<layer", R"(<layer offsetx="far")") << "not a number";
        QTest::newRow("an offset with no tile size")
            << tmx(cells).replace("<layer", R"(<layer offsetx="8")") << "tile size";
        QTest::newRow("one number for data")
            << QByteArray(
                   R"({"width":1,"height":1,"tilesets":[],"layers":[{"width":1,"height":1,"data":0}]})")
            << "other than tile numbers";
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
