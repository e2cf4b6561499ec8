#include "tests/editor/view/editor_rig.h"

#include <QClipboard>
#include <QLabel>
#include <QUndoStack>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class SelectionsTest : public QObject {
    Q_OBJECT

    static void select(const EditorRig& rig, QPoint from, QPoint to)
    {
        rig.key(Qt::Key_R);
        rig.drag(from, to);
    }

    static QRect selected(const EditorRig& rig) { return rig.editor.workbench().selection().bounds(); }

private slots:
    void selectionsMoveFlipPasteAndStamp()
    {
        const EditorRig rig;
        rig.key(Qt::Key_R);
        rig.drag({2, 2}, {3, 2});
        rig.drag({2, 2}, {2, 3});
        rig.drag({2, 3}, {2, 0});
        QCOMPARE(rig.rows(), "...o./...../.@.../#####"); // the floor that it crossed is back
        rig.key(Qt::Key_X);
        rig.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "o.");
        rig.key(Qt::Key_S);
        rig.click({3, 3});
        QCOMPARE(rig.rows(), "..o../...../.@.../###o.");
        QApplication::clipboard()->setText("  \"x @\",\r\n");
        rig.canvas.goTo({0, 1});
        rig.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(rig.rows(), "..o../#.@../...../###o.");
    }

    void pastedCharactersStayDistinct_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("into");
        QTest::addColumn<bool>("isBareText");
        QTest::addColumn<QString>("rows");
        const QByteArray puzzle = "  ####\n###  #\n#.$@ #\n######\n";
        const QByteArray room = "######\n#    #\n# @  #\n######\n";
        QTest::newRow("Sokoban") << puzzle << room << false << "  ####/###  #/#.$@ #/######";
        QTest::newRow("Sokoban, from another program")
            << puzzle << room << true << "  ####/###  #/#.$@ #/######";
        QTest::newRow("Sokoban, among dots")
            << puzzle << QByteArray(".@o\n###\n") << false << "..####/###..#/#%$@.#/######";
        QTest::newRow("quotes") << QByteArray("\".@o.\"\n######\n") << QByteArray(".@o\n###\n") << false
                                << "\".@o.\"/######";
        QTest::newRow("into the second edition")
            << QByteArray("..@.o.x\n#######\n") << QByteArray("  @ o  \nxxxxxxx\n") << false
            << "  @ o %/xxxxxxx";
    }

    void pastedCharactersStayDistinct()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, into);
        QFETCH(bool, isBareText);
        QFETCH(QString, rows);
        EditorRig rig(from);
        rig.key(Qt::Key_A, Qt::ControlModifier);
        rig.key(Qt::Key_C, Qt::ControlModifier);
        if (isBareText)
            QApplication::clipboard()->setText(QApplication::clipboard()->text());
        rig.document.load(LevelFile::fromBytes(into));
        rig.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(rig.rows(), rows);
    }

    void aCancelledMoveTakesTheSelectionBack()
    {
        const EditorRig rig;
        rig.key(Qt::Key_R);
        rig.drag({2, 2}, {3, 2});
        QTest::mousePress(&rig.canvas, Qt::LeftButton, {}, rig.canvas.centreOf({2, 2}));
        QTest::mouseMove(&rig.canvas, rig.canvas.centreOf({2, 3}));
        rig.key(Qt::Key_Escape);
        QTest::mouseRelease(&rig.canvas, Qt::LeftButton, {}, rig.canvas.centreOf({2, 3}));
        rig.key(Qt::Key_Delete);
        QCOMPARE(rig.rows(), "...../...../.@.../#####");
    }

    void aSelectionMasksTheTools_data()
    {
        QTest::addColumn<Qt::Key>("tool");
        QTest::addColumn<QPoint>("from");
        QTest::addColumn<QPoint>("to");
        QTest::addColumn<QString>("rows");
        QTest::newRow("brush") << Qt::Key_B << QPoint(0, 1) << QPoint(4, 1) << "...../..##./.@.o./#####";
        QTest::newRow("eraser") << Qt::Key_E << QPoint(0, 3) << QPoint(4, 3) << "...../...../.@.o./##..#";
        QTest::newRow("rectangle") << Qt::Key_P << QPoint(0, 0) << QPoint(2, 2) << "...../..#../.@#o./#####";
        QTest::newRow("fill") << Qt::Key_F << QPoint(2, 1) << QPoint(2, 1) << "...../..##./.@#o./#####";
        QTest::newRow("fill outside")
            << Qt::Key_F << QPoint(0, 0) << QPoint(0, 0) << "...../...../.@.o./#####";
    }

    void aSelectionMasksTheTools()
    {
        QFETCH(Qt::Key, tool);
        QFETCH(QPoint, from);
        QFETCH(QPoint, to);
        const EditorRig rig;
        select(rig, {2, 1}, {3, 3});
        rig.key(tool);
        rig.drag(from, to);
        QTEST(rig.rows(), "rows");
    }

    void stampsThePlayerAndTheRightButtonKeepToTheSelection()
    {
        const EditorRig rig;
        select(rig, {0, 3}, {2, 3});
        rig.key(Qt::Key_S);
        select(rig, {2, 0}, {3, 1});
        rig.key(Qt::Key_B);
        rig.click({1, 0});
        rig.click({3, 2}, {}, Qt::RightButton);
        rig.key(Qt::Key_4);
        rig.click({0, 0});
        QCOMPARE(rig.rows(), "..#../...../.@.o./#####");
        rig.key(Qt::Key_3);
        rig.key(Qt::Key_F);
        rig.click({3, 1}, Qt::ShiftModifier);
        QCOMPARE(rig.rows(), "..++./..++./.@.o./#####");
    }

    void theMaskShowsItselfUntilEscape()
    {
        EditorRig rig;
        const auto colourOf = [&](QPoint cell) {
            return rig.canvas.grab().toImage().pixelColor(rig.canvas.centreOf(cell));
        };
        const auto saysWhy = [&] {
            return std::ranges::any_of(rig.editor.findChildren<QLabel*>(), [](const QLabel* label) {
                return label->text().startsWith("Only the selection");
            });
        };
        const QColor inside = colourOf({3, 2});
        const QColor outside = colourOf({0, 3});
        select(rig, {2, 1}, {3, 3});
        QVERIFY(!saysWhy());
        rig.key(Qt::Key_B);
        rig.click({0, 0});
        QVERIFY(saysWhy());
        QCOMPARE(rig.canvas.cursor().shape(), Qt::ForbiddenCursor);
        QCOMPARE(colourOf({3, 2}), inside);
        QVERIFY(colourOf({0, 3}) != outside);
        QCOMPARE(rig.document.undoStack()->count(), 0);
        rig.key(Qt::Key_Escape);
        QVERIFY(!saysWhy());
        QCOMPARE(rig.canvas.cursor().shape(), Qt::ArrowCursor);
        QCOMPARE(colourOf({0, 3}), outside);
    }

    void aSelectionShrinksWithItsLevel()
    {
        const EditorRig rig;
        rig.canvas.goTo({0, 3});
        rig.key(Qt::Key_O);
        select(rig, {0, 4}, {4, 4});
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        rig.key(Qt::Key_B);
        rig.click({0, 0});
        QCOMPARE(rig.rows(), "#..../...../.@.o./#####");
    }

    void undoAndRedoTakeTheSelectionAlong()
    {
        const EditorRig rig;
        select(rig, {2, 2}, {3, 2});
        rig.drag({2, 2}, {1, 0});
        rig.key(Qt::Key_Down, Qt::AltModifier);
        rig.key(Qt::Key_C, Qt::ShiftModifier);
        QCOMPARE(rig.rows(), ".o");
        for (const QPoint corner : {QPoint(1, 1), QPoint(1, 0), QPoint(2, 2)}) {
            rig.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(selected(rig), QRect(corner, QSize(2, 1)));
        }
        rig.key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(selected(rig), QRect(1, 0, 2, 1));
    }

    void undoingPaintLeavesTheSelectionAlone()
    {
        const EditorRig rig;
        rig.click({0, 0});
        select(rig, {2, 2}, {3, 2});
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(selected(rig), QRect(2, 2, 2, 1));
    }

    void aMoveDoesNotBringBackWhatWasUndoneDuringIt()
    {
        const EditorRig rig;
        rig.click({0, 0});
        select(rig, {2, 2}, {3, 2});
        QTest::mousePress(&rig.canvas, Qt::LeftButton, {}, rig.canvas.centreOf({2, 2}));
        QTest::mouseMove(&rig.canvas, rig.canvas.centreOf({2, 1}));
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QTest::mouseRelease(&rig.canvas, Qt::LeftButton, {}, rig.canvas.centreOf({2, 0}));
        QCOMPARE(rig.rows(), "...../...../.@.o./#####");
    }

    void theWandSelectsAddsAndMasks()
    {
        const EditorRig rig("..#..\n.@#o.\n#####\n");
        rig.key(Qt::Key_W);
        rig.click({0, 0});
        QCOMPARE(selected(rig), QRect(0, 0, 2, 2));
        rig.click({4, 0}, Qt::ShiftModifier);
        rig.key(Qt::Key_3);
        rig.key(Qt::Key_P);
        rig.drag({0, 0}, {4, 2});
        QCOMPARE(rig.rows(), "++#++/+@#o+/#####");
        rig.key(Qt::Key_W);
        rig.click({2, 0}, {}, Qt::RightButton);
        QCOMPARE(rig.rows(), "++.++/+@.o+/.....");
    }

    void anIntersectionHoldsTheCellsOfBoth()
    {
        std::mt19937 random(1);
        const auto anySet = [&] {
            std::vector<CellSet::Run> runs(12);
            for (CellSet::Run& run : runs) {
                run = {static_cast<int>(random() % 4), static_cast<int>(random() % 16)};
                run.end = run.left + static_cast<int>(random() % 5);
            }
            return CellSet(runs);
        };
        for (int round = 0; round < 200; ++round) {
            const CellSet first = anySet();
            const CellSet second = anySet();
            const CellSet both = first.intersected(second);
            for (int place = 0; place < 80; ++place) {
                const QPoint cell(place % 20, place / 20);
                QCOMPARE(both.contains(cell), first.contains(cell) && second.contains(cell));
            }
        }
    }
};

LOOPSCOPE_TEST(SelectionsTest)
#include "tst_selections.moc"
