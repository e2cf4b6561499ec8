#include "editor/document/plan_edits.h"
#include "editor/formats/file_document.h"
#include "editor/tools/selection_edits.h"
#include "editor/tools/tool.h"
#include "tests/support/test.h"

#include <QUndoStack>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class RandomEditsTest : public QObject {
    Q_OBJECT

    static void editAtRandom(Workbench& bench, std::mt19937& random)
    {
        const auto below = [&](qsizetype count) { return static_cast<int>(random() % count); };
        const auto anyCell = [&] {
            return QPoint(below(bench.plan().width() + 4) - 2, below(bench.plan().height() + 4) - 2);
        };
        LevelDocument& document = bench.document();
        const auto useTool = [&] {
            const auto tool = allTools()[below(std::ssize(allTools()))].make(bench);
            ToolEvent event{anyCell(), below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier, below(5) == 0};
            tool->press(event);
            event.cell = anyCell();
            tool->drag(event);
            below(10) == 0 ? tool->cancel() : tool->release(event);
        };
        const std::vector<std::function<void()>> edits{
            useTool,
            useTool,
            useTool,
            useTool,
            useTool,
            [&] { bench.setCharacter(bench.legend().fromStandard(U"###+@oo=v"[below(9)])); },
            [&] { bench.setCursor(anyCell()); },
            [&] { bench.setIndex(below(document.count())); },
            [&] {
                const QString text = below(2) == 0 ? selectionText(bench) : QString("`${\\\n\"§'.");
                if (const Plan stamp = stampFromText(text, bench.legend()).stamp; !stamp.rows.empty())
                    pasteStamp(bench, stamp, anyCell());
            },
            [&] { flipSelection(bench, below(2) == 0 ? Qt::Horizontal : Qt::Vertical); },
            [&] { moveSelection(bench, {below(3) - 1, below(3) - 1}); },
            [&] { stampFromSelection(bench); },
            [&] { insertLines(bench, static_cast<Qt::Edge>(1 << below(4))); },
            [&] { deleteLines(bench, below(2) == 0 ? Qt::Horizontal : Qt::Vertical); },
            [&] { reframeLevel(bench, {below(5) - 2, below(5) - 2, 8 + below(8), 6 + below(6)}, "Resize"); },
            [&] { document.insertLevel(below(document.count() + 1), bench.plan(), bench.index()); },
            [&] { document.removeLevel(below(document.count() + 2) % document.count()); },
            [&] { document.moveLevel(bench.index(), below(document.count())); },
            [&] { document.renameLevel(bench.index(), "Cave \"" + QString::number(below(9))); },
            [&] { document.undoStack()->undo(); }};
        edits[below(std::ssize(edits))]();
    }

private slots:
    void undoRedoAndSavingAgree_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        const QByteArrayList rows{"............", ".#..o.....#.", ".#.@....=.#", ".####++####...",
                                  "............"};
        const QByteArray spaced = QByteArray("\"" + rows.join("\", // row\n \"") + '"')
                                      .replace('.', ' ')
                                      .replace('#', 'x')
                                      .replace('+', '!');
        QTest::newRow("text") << "a.txt"
                              << "Intro\r\n" + rows.join("\r\n") + "\r\n\r\n\r\n" + rows.join("\r\n");
        QTest::newRow("templates") << "a.js"
                                   << "var LEVELS = [` \n  " + rows.join("\n  ") + "`, // next\n`" +
                                          rows.join('\n') + "\n`];";
        QTest::newRow("rows") << "a.js" << "var GAME_LEVELS = [\n [" + spaced + "],\n [" + spaced + "]\n];";
        QTest::newRow("strings") << "a.ts" << "const levels = ['" + rows.join("\\n") + "'];";
        QTest::newRow("JSON") << "a.json"
                              << "[{\"name\":\"A\",\"layout\":[\"" + rows.join("\",\"") + "\"],\"par\":3}]";
    }

    void undoRedoAndSavingAgree()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        FileDocument document;
        for (unsigned seed = 1; seed <= 300; ++seed) {
            std::mt19937 random(seed);
            document.load(LevelFile::fromBytes(bytes, name));
            Workbench bench(document);
            for (int step = 0; step < 40; ++step)
                editAtRandom(bench, random);
            const std::vector<LevelEntry> edited = document.levels();

            const QByteArray saved = document.file().source->bytesWith(edited);
            const QString error = errorFrom([&] { document.file().bytes(); });
            // In plain text, a single column with odd characters in it cannot be told from prose.
            const auto isOneColumn = [](const LevelEntry& level) { return level.plan.width() == 1; };
            if (name == "a.txt" && error.contains("would not read back") &&
                std::ranges::any_of(edited, isOneColumn))
                continue;
            QVERIFY2(error.isEmpty(), qPrintable(QString("seed %1: %2\n%3").arg(seed).arg(error, saved)));
            const LevelFile reopened = LevelFile::fromBytes(saved, name);
            QCOMPARE(reopened.count(), document.count());
            for (int index = 0; index < reopened.count(); ++index) {
                const char32_t empty = edited[index].edition.empty;
                QCOMPARE(withoutEmptyRows(reopened.plan(index), empty).toText(),
                         withoutEmptyRows(edited[index].plan, empty).toText());
                QCOMPARE(reopened.name(index), document.name(index));
            }
            const int steps = document.undoStack()->index();
            document.undoStack()->setIndex(0);
            QCOMPARE(document.file().bytes(), bytes);
            document.undoStack()->setIndex(steps);
            QVERIFY(document.levels() == edited);
        }
    }

    void undoStoresOnlyWhatChanged()
    {
        FileDocument document;
        document.load(LevelFile::fromBytes((QByteArray(1000, '.') + '\n').repeated(1000)));
        Plan plan = document.plan(0);
        paintCells(plan, CellSet::line({0, 500}, {999, 500}), '#', Legend());
        document.editPlan(0, plan, "Paint");
        QVERIFY(document.undoBytes() > 0 && document.undoBytes() < 400);
    }
};

LOOPSCOPE_TEST(RandomEditsTest)
#include "tst_random_edits.moc"
