#include "app/store/recording.h"
#include "core/run/run.h"
#include "tests/app/cli/capped_program.h"
#include "tests/fuzz/recording_content.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

using namespace loopscope;
using namespace loopscope::test;

class LimitsTest : public QObject {
    Q_OBJECT

    /// A zstd frame that unpacks to `blocks` times 128 KiB of zeros, at four bytes a block.
    static QByteArray zstdZeros(int blocks)
    {
        return QByteArray::fromHex("28b52ffd0038") + QByteArray::fromHex("02001000").repeated(blocks - 1) +
               QByteArray::fromHex("03001000");
    }

    static void verifyRefusal(const ProgramResult& result, const QString& message)
    {
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.err.count('\n'), 1);
        QCOMPARE(result.status, 2);
    }

private slots:
    void refusesAtOnce_data();

    void refusesAtOnce()
    {
        QFETCH(QString, words);
        QFETCH(QByteArray, file);
        QFETCH(QString, message);
        const QTemporaryDir folder;
        writeBytes(folder.filePath("in"), file);
        verifyRefusal(CappedProgram(folder.path()).run(words), message);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList("in"));
    }

    void aSmallRecordingCannotClaimMuchMemory_data()
    {
        QTest::addColumn<QByteArray>("file");
        const std::string twentyMillion = "\x80\xB4\x89\x13";
        const std::string zeros(1'000'000, '\0');
        // An empty run's content ends in zeros: a count of frames for each further lane, and one of events.
        const auto emptyRun = [](std::size_t lanes) {
            const Run run({.lanes = std::vector<LaneChoice>(lanes), .boxSpeed = 1});
            const std::string content = fuzz::contentOfRecording(recordingBytes(run.log()));
            return content.substr(0, content.size() - lanes);
        };
        QTest::newRow("events that are not there") << fuzz::packedAsRecording(emptyRun(1) + twentyMillion);
        QTest::newRow("events") << fuzz::packedAsRecording(emptyRun(1) + twentyMillion, zeros, 100);
        QTest::newRow("frames in every lane") << fuzz::packedAsRecording(
            emptyRun(6), twentyMillion + QByteArray(20'000'000, 0).toStdString(), 5);

        const std::string tenThousand = "\xA0\x9C\x01";
        const std::string levelsEdited("\0\0\x08\x02", 4);
        const std::string millionEvents = emptyRun(1) + "\x80\x89\x7A";
        QTest::newRow("lists of levels") << fuzz::packedAsRecording(
            millionEvents, levelsEdited + tenThousand + zeros.substr(0, 10'001), 15'000);
        const std::string one = zeros.substr(0, 6) + "\xF0\x3F";
        const std::string largestLevel = "\x02\x80\x40\x80\x40" + zeros.substr(0, 25) + one + one +
                                         zeros.substr(0, 4) + one + one + '\0' + '@' +
                                         std::string(4096 * 4096 - 1, '.');
        QTest::newRow("levels") << fuzz::packedAsRecording(millionEvents + levelsEdited + tenThousand,
                                                           largestLevel, 20);
        const std::string longestNote =
            std::string("\0\0\x10\x80\x80\x80\x01", 7) + std::string(1 << 20, 'x');
        QTest::newRow("notes") << fuzz::packedAsRecording(millionEvents, longestNote, 400);
    }

    void aSmallRecordingCannotClaimMuchMemory()
    {
        QFETCH(QByteArray, file);
        const QTemporaryDir folder;
        writeBytes(folder.filePath("in"), file);
        verifyRefusal(CappedProgram(folder.path()).run("in --quit-after 0"),
                      "more than a file of its size can hold");
    }

    void aCaptureOfTooManyFramesIsRefused()
    {
        const QTemporaryDir folder;
        writeBytes(folder.filePath("in"), QByteArray("1\n").repeated(20'000'001));
        verifyRefusal(CappedProgram(folder.path()).run("stats in"), "20 million frames");
    }

    void aHugeOrEndlessFileIsRefused()
    {
#ifndef Q_OS_LINUX
        QSKIP("It needs sparse files and /dev/zero.");
#endif
        const QTemporaryDir folder;
        writeBytes(folder.filePath("in"), "16\n");
        QVERIFY(QFile::resize(folder.filePath("in"), (qint64{4} << 30) + 1));
        verifyRefusal(CappedProgram(folder.path()).run("stats in"), "4 GiB");
        verifyRefusal(CappedProgram(folder.path()).run("levels in"), "256 MiB");
        verifyRefusal(CappedProgram(folder.path(), 0, 300 << 20).run("levels /dev/zero"), "256 MiB");
        verifyRefusal(CappedProgram(folder.path()).run("stats /dev/zero"), "not a capture");
    }

    void theLongestDeltaKeepsToTheLimitOnSteps()
    {
        const QTemporaryDir folder;
        writeBytes(folder.filePath("in"), "86400000\n");
        const ProgramResult result =
            CappedProgram(folder.path()).run("run --trace in --loop fixed:rate=10000,max=10000");
        QCOMPARE(result.status, 0);
        QCOMPARE(tableRows(result.out).value(0).value(4), "10000");
    }
};

// These stand after the class because moc loses its way in their raw strings.
namespace {

QByteArray packedMap(const QByteArray& side, const QByteArray& compression, const QByteArray& data,
                     int layers = 1)
{
    const QByteArray size = "width=\"" + side + "\" height=\"" + side + '"';
    const QByteArray layer = "<layer " + size + R"(><data encoding="base64" compression=")" + compression +
                             "\">" + data.toBase64() + "</data></layer>";
    return "<map " + size + R"(><tileset firstgid="1"/>)" + layer.repeated(layers) + "</map>";
}

} // namespace

void LimitsTest::refusesAtOnce_data()
{
    QTest::addColumn<QString>("words");
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* name, const QString& words, const QByteArray& file, const char* message) {
        QTest::newRow(name) << words << file << message;
    };
    const QString oneFrame = "run --hz 60 --frames 1 ";
    const QByteArray deep(1 << 20, '[');
    const QByteArray line = QByteArray(".@o#").repeated(2 << 20);
    const QByteArray recording = readBytes(dataPath("formats/recording-1.loopscope"));
    const QByteArray setup =
        R"({"format":"loopscope-setup","version":1,"lanes":[{"loop":"fixed"}],"frames":)";

    row("huge map", "levels in", packedMap("2000000000", "", ""), "4096 x 4096");
    row("huge JSON map", "convert in out.txt", R"({"width":1e9,"height":1e9,"tilesets":[],"layers":[]})",
        "4096 x 4096");
    row("zstd bomb", "levels in", packedMap("64", "zstd", zstdZeros(80'000)), "more cells");
    row("zlib bomb", "levels in", packedMap("64", "zlib", qCompress(QByteArray(1 << 24, 0)).mid(4)),
        "more cells");
    row("bomb of layers", "levels in", packedMap("1024", "zstd", zstdZeros(32), 1000), "256 MiB");
    row("recording bomb", "stats in", recording.left(15) + zstdZeros(80'000), "2 GiB");
    row("recording bomb, opened", "in --quit-after 0", recording.left(15) + zstdZeros(80'000), "damaged");
    row("deep script", "levels in", "let a = " + deep, "1,000 deep");
    row("deep templates", "levels in", "let a = " + QByteArray("`${").repeated(100'000), "1,000 deep");
    row("deep XML", "levels in", R"(<map width="1" height="1">)" + QByteArray("<group>").repeated(100'000),
        "1,000 deep");
    row("deep capture", "stats in", "{\"Runs\":" + deep, "damaged");
    row("deep set-up", "in --quit-after 0", setup + deep, "nested");
    row("long row", "levels in", line, "4096 x 4096");
    row("long row in a script", "levels in", "let a = `\n" + line + '\n' + line + "`;", "4096 x 4096");
    row("long capture line", "stats in", QByteArray(8 << 20, '1'), "1 MiB");
    row("many rows", "levels in", QByteArray(".@o#\n").repeated(4097), "4096 x 4096");
    row("many levels", "check in", QByteArray(".@o\n###\n\n").repeated(10'001), "10,000 levels");
    row("many actors", oneFrame + "--level in",
        (QByteArray(1000, 'o') + '\n').repeated(101).replace(0, 1, "@"), "100,000 actors");
    row("NaN", "run --trace in", "16\nNaN\n", "in:2:1");
    row("infinite delta", "compare --loop fixed --trace in", "16\ninf\n", "in:2:1");
    row("negative delta", "stats in", "16\n-1\n", "negative");
    row("long delta", "run --trace in", "86400001\n", "24 hours");
    row("many frames", "run --hz 60 --frames 20000001", "", "20000000");
    row("many recorded frames", "stats in", fuzz::packedAsRecording("\xFE\xFF\xFF\xFF\x0F"), "20 million");
    row("many frames in a set-up", "in --quit-after 0",
        setup + R"({"source":"list","deltas_ms":[[2e7,1],[2e7,1]]}})", "20 million");
    row("part of a frame in a set-up", "in --quit-after 0",
        setup + R"({"source":"list","deltas_ms":[[16.7,16.7]]}})", "a whole count");
    row("three in a row in a set-up", "in --quit-after 0",
        setup + R"({"source":"list","deltas_ms":[[16,17,16]]}})", "one delta");
    row("high rate", "run --hz 10001 --frames 1", "", "1 to 10000");
    row("low rate", "pace --hz 0.5 --seconds 1", "", "1 to 10000");
    row("NaN rate", "run --hz nan --frames 1", "", "1 to 10000");
    row("high step rate", oneFrame + "--loop fixed:rate=10001", "", "1 to 10000");
    row("high checking rate", "check in --rates 10001", ".@o\n###\n", "1 to 10,000");
    row("many steps", oneFrame + "--loop fixed:max=10001", "", "1 to 10000");
    row("many lanes", QString("--loop fixed ").repeated(7), "", "six lanes");
    row("cut recording", "stats in", recording.chopped(9), "damaged");
    row("changed recording", "in --quit-after 0", QByteArray(recording).replace(200, 2, "??"), "damaged");
}

LOOPSCOPE_TEST(LimitsTest)
#include "tst_limits.moc"
