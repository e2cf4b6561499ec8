#include "editor/formats/file_document.h"
#include "tests/support/test.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUndoStack>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class LevelHistoryTest : public QObject {
    Q_OBJECT

    struct OpenFile {
        OpenFile(const QString& name, const QByteArray& bytes) : path(folder.filePath(name))
        {
            writeBytes(path, bytes);
            document.open(path);
        }

        QByteArray saved()
        {
            document.save(path);
            return readBytes(path);
        }

        bool takes(const QByteArray& outsideEdit)
        {
            writeBytes(path, outsideEdit);
            return document.takeSurroundingText();
        }

        QTemporaryDir folder;
        QString path;
        FileDocument document;
    };

    /// Each piece of a level's own text has a mark such as "key3" or "note3", with the level's number.
    static QByteArray marksIn(const QByteArray& text)
    {
        static const QRegularExpression mark(R"((?:above|key|note)\d)");
        QByteArray marks;
        for (const QRegularExpressionMatch& match : mark.globalMatch(QString::fromUtf8(text)))
            marks += match.captured().toUtf8() + ' ';
        return marks;
    }

private slots:
    void aDeletedLevelComesBackAsItWas_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("index");
        for (const auto& [name, count] :
             {std::pair{"levels-with-keys.js", 3}, std::pair{"levels-with-keys.json", 2},
              std::pair{"warehouse.xsb", 2}}) {
            for (int index = 0; index < count; ++index)
                QTest::addRow("%s, %d", name, index + 1) << name << index;
        }
    }

    void aDeletedLevelComesBackAsItWas()
    {
        QFETCH(QString, name);
        QFETCH(int, index);
        const QByteArray original = readBytes(dataPath("levels/" + name));
        OpenFile file(name, original);
        file.document.removeLevel(index);
        QVERIFY(file.takes(file.saved() + '\n'));
        QVERIFY(file.takes(file.saved() + '\n'));
        file.document.undoStack()->undo();
        QCOMPARE(file.saved(), original + "\n\n");
    }

    void aLevelComesBackWithWhatAnotherProgramGaveIt()
    {
        const QByteArray original = readBytes(dataPath("levels/levels-with-keys.json"));
        const QByteArray theirs = QByteArray(original).replace("\"par\":20", "\"par\":25");
        OpenFile file("levels.json", original);
        file.document.removeLevel(1);
        QVERIFY(file.takes(theirs));
        QVERIFY(file.takes(file.saved() + '\n'));
        file.document.undoStack()->undo();
        QCOMPARE(file.saved(), theirs + '\n');
    }

    void aLevelComesBackBareInAnotherFormat()
    {
        OpenFile file("levels.js", readBytes(dataPath("levels/levels-with-keys.js")));
        file.document.removeLevel(1);
        file.path = file.folder.filePath("levels.json");
        VERIFY_CONTAINS(file.document.save(file.path).join(' '), "other keys and comments");
        QVERIFY(file.takes(file.saved().replace("\"layout\"", "\"par\": 1, \"layout\"")));
        file.document.undoStack()->undo();
        QCOMPARE(file.saved().count("\"par\""), 2);
        QCOMPARE(LevelFile::open(file.path).name(1), "B");
    }

    void commentedOutCodeStaysWhereItIs()
    {
        OpenFile file("levels.js", "a = [\n  // ['@o.', '###'],\n  {name: 'A', rows: ['.@o', '###']},\n"
                                   "  {name: 'B', rows: ['o@.', '###']},\n];");
        file.document.removeLevel(0);
        VERIFY_CONTAINS(file.saved(), "// ['@o.', '###'],");
    }

    void ownTextSurvivesAnyHistory_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("frame");
        QTest::addColumn<QByteArray>("level");
        QTest::addColumn<QByteArray>("gap");
        const auto row = [](const char* tag, const char* name, const QByteArray& frame,
                            const QByteArray& level,
                            const QByteArray& gap) { QTest::newRow(tag) << name << frame << level << gap; };
        row("objects", "a.js", "const levels = [\n%\n];\n",
            "  // aboveN\n  { name: 'LN', tag: 'keyN', rows: ['.....', '.@.o.', '#####'] }, // noteN", "\n");
        row("rows", "a.js", "var levels = [\r\n%\r\n];\r\n",
            "  /* aboveN */\r\n  // LN\r\n  [\r\n    '.....', // keyN\r\n    '.@.o.',\r\n    '#####'\r\n  ], "
            "/* noteN */",
            "\r\n");
        row("JSON", "a.json", "[%]",
            "{\"name\":\"LN\",\"tag\":\"keyN\",\"rows\":[\".....\",\".@.o.\",\"#####\"]}", ",");
        row("text", "a.txt", "%\n", "; keyN\n; LN\n.....\n.@.o.\n#####\nAuthor: noteN", "\n\n");
    }

    void ownTextSurvivesAnyHistory()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, frame);
        QFETCH(QByteArray, level);
        QFETCH(QByteArray, gap);
        for (unsigned seed = 1; seed <= 20; ++seed) {
            QByteArrayList levels;
            std::map<int, QByteArray> marksById;
            for (int id = 0; id < 4; ++id) {
                levels << QByteArray(level).replace("N", QByteArray::number(id));
                marksById[id] = marksIn(levels.last());
            }
            OpenFile file(name, QByteArray(frame).replace("%", levels.join(gap)));
            FileDocument& document = file.document;
            std::mt19937 random(seed);
            const auto anyLevel = [&] { return static_cast<int>(random() % document.count()); };
            const auto duplicate = [&] {
                const int index = anyLevel();
                document.insertLevel(index + 1, document.plan(index), index, "Copy");
                const QByteArray marks = marksById[document.levels()[index].id];
                marksById[document.levels()[index + 1].id] = marks.mid(marks.indexOf("key"), 5);
            };
            const auto paint = [&] {
                const int index = anyLevel();
                Plan plan = document.plan(index);
                plan.rows[0][random() % 5] = '+';
                document.editPlan(index, plan, "Paint");
            };
            const auto save = [&] {
                QByteArray expected;
                for (const LevelEntry& entry : document.levels())
                    expected += marksById[entry.id];
                const QByteArray saved = file.saved();
                QVERIFY2(marksIn(saved) == expected,
                         QByteArray::number(seed) + ": " + expected + '\n' + saved);
            };
            const std::vector<std::function<void()>> steps{
                duplicate,
                paint,
                save,
                save,
                [&] { document.removeLevel(anyLevel()); },
                [&] { document.removeLevel(anyLevel()); },
                [&] {
                    const int from = anyLevel();
                    document.moveLevel(from, anyLevel());
                },
                [&] { document.renameLevel(anyLevel(), "Cave"); },
                [&] {
                    document.undoStack()->setIndex(
                        static_cast<int>(random() % (document.undoStack()->count() + 1)));
                },
                [&] { document.undoStack()->undo(); },
                [&] { QVERIFY(file.takes(readBytes(file.path) + '\n')); },
                [&] { QVERIFY(file.takes('\n' + readBytes(file.path))); }};
            for (int step = 0; step < 40 && !QTest::currentTestFailed(); ++step)
                steps[random() % steps.size()]();
            document.undoStack()->setIndex(0);
            save();
            if (QTest::currentTestFailed())
                return;
        }
    }
};

LOOPSCOPE_TEST(LevelHistoryTest)
#include "tst_level_history.moc"
