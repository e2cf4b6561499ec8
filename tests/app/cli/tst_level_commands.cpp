#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

using namespace loopscope::test;

class LevelCommandsTest : public QObject {
    Q_OBJECT

    static constexpr const char* source =
        "var levels = [\n [' @ o ', // sky\n  'xx!*'],\n [' o@o ',\n  'xxxxx']];\n";
    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("levels.js");

private slots:
    void init() { writeBytes(m_path, source); }

    void levelsAreListedAndPrinted()
    {
        const QJsonDocument list = runProgram({"levels", "-", "--json"}, source).json();
        QCOMPARE(list[1]["index"], 2);
        QCOMPARE(list[1]["width"], 5);
        QCOMPARE(list[1]["height"], 2);
        QCOMPARE(list[1]["coins"], 2);
        QCOMPARE(runProgram({"levels", m_path, "--print"}).out, ".@.o.\n##+*\n");
    }

    void replacingRewritesOnlyWhatDiffers()
    {
        QCOMPARE(runProgram({"levels", m_path, "--index", "1", "--replace", "-"}, "#@.o'\r\n##+*\r\n").status,
                 0);
        QCOMPARE(readBytes(m_path), QByteArray(source).replace("' @ o '", "'x@ o\\''"));
    }

    void conversionsReadBack()
    {
        for (const char* name : {"out.txt", "out.js", "out.json", "out.tmx", "out.tmj"}) {
            QCOMPARE(runProgram({"convert", m_path, m_folder.filePath(name), "--index", "2"}).status, 0);
            QCOMPARE(runProgram({"levels", m_folder.filePath(name), "--print"}).out, ".o@o.\n#####\n");
        }
        VERIFY_CONTAINS(readBytes(m_folder.filePath("out.txt.rules.json")), "lava");
        VERIFY_CONTAINS(runProgram({"convert", m_path, m_folder.filePath("out.png")}).err,
                        "only the first of 2");
        QCOMPARE(QImage(m_folder.filePath("out.png")).size(), QSize(100, 40));
    }

    void tilesGetMeaningsFromTheCommandLine()
    {
        const QByteArray map =
            R"({"width":3,"height":1,"tilesets":[{"firstgid":1}],"layers":[{"width":3,"height":1,"data":[1,2,3]}]})";
        const QString out = m_folder.filePath("map.txt");
        VERIFY_CONTAINS(runProgram({"convert", "-", out, "--tile", "1=player", "--tile", "2=o"}, map).err,
                        "became walls (3)");
        QCOMPARE(readBytes(out), "@o#\n");
    }

    void badRequestsExitWithTwo()
    {
        const QList<std::pair<QStringList, QString>> cases{
            {{"levels", m_path, "--index", "3"}, "from 1 to 2"},
            {{"levels", m_path, "--replace", m_path}, "holds 2 plans"},
            {{"convert", m_path, "out.gif"}, ".tmx"},
            {{"convert", m_path, m_path}, "another name"}};
        for (const auto& [arguments, message] : cases) {
            const ProgramResult result = runProgram(arguments);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, message);
        }
        QCOMPARE(readBytes(m_path), source);
    }
};

LOOPSCOPE_TEST(LevelCommandsTest)
#include "tst_level_commands.moc"
