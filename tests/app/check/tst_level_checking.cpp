#include "app/panels/check_panel.h"
#include "app/panels/level_checking.h"
#include "editor/formats/file_document.h"
#include "editor/view/difficulty_curve.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "editor/view/problem_list.h"
#include "tests/core/solve/replay.h"
#include "tests/support/test.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>
#include <QToolButton>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class LevelCheckingTest : public QObject {
    Q_OBJECT

    /// An easy level, and one that depends on the rate.
    struct Page {
        Page()
        {
            document.load(LevelFile::fromBytes("......\n......\n......\n@....o\n######\n\n" +
                                               readBytes(dataPath("reference/game/seventh-cell.txt"))));
            checking = new LevelChecking(document, editor);
            checking->checker().setPriority(QThread::NormalPriority);
            table = editor.findChild<QTableView*>();
            panel = table->parentWidget();
            editor.showPanel(panel);
            editor.resize(1280, 660);
            editor.show();
        }

        bool settle() const
        {
            QCoreApplication::processEvents();
            return QTest::qWaitFor([this] { return checking->checker().isIdle(); }, 30'000);
        }
        void click(int level, int column) const
        {
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                              table->visualRect(table->model()->index(level, column)).center());
        }
        QString reason() const { return panel->findChild<QLabel*>("reason")->text().simplified(); }
        QString badge(int level) const
        {
            return editor.findChild<LevelList*>()
                ->model()
                ->index(level, 0)
                .data(Qt::AccessibleDescriptionRole)
                .toString();
        }

        FileDocument document;
        LevelEditor editor{document};
        LevelChecking* checking = nullptr;
        QTableView* table = nullptr;
        QWidget* panel = nullptr;
    };

private slots:
    void badgesAndReasonsFollowEdits()
    {
        Page page;
        QCOMPARE(page.badge(0), "Checking");
        QVERIFY(page.settle());
        QCOMPARE(page.badge(0), "Winnable");
        QCOMPARE(page.badge(1), "By rate");

        page.document.editPlan(0, Plan::fromText("...#..\n...#..\n...#..\n@..#.o\n######"), "edit");
        QCOMPARE(page.badge(0), "Checking");
        QVERIFY(page.settle());
        QCOMPARE(page.badge(0), "Unwinnable");
        VERIFY_CONTAINS(page.reason(), "row 4, column 6 is sealed off");

        page.click(1, 1);
        QCOMPARE(page.editor.currentIndex(), 1);
        VERIFY_CONTAINS(page.reason(), "30 Hz. Unwinnable");
        VERIFY_CONTAINS(page.reason(), "Winnable at 144 Hz");

        page.document.removeLevel(1);
        QCOMPARE(page.table->currentIndex(), page.table->model()->index(0, 1));
        page.document.undoStack()->undo();
        QVERIFY(page.settle());
        QCOMPARE(page.badge(1), "By rate");
    }

    void whatIsProvedShowsWhileOtherRatesWait()
    {
        Page page;
        BackgroundChecker& checker = page.checking->checker();
        checker.setRates({60});
        QVERIFY(page.settle());
        QCOMPARE(page.badge(1), "Unwinnable");
        checker.setRates({60, 144});
        QCOMPARE(page.badge(0), "Checking");
        QCOMPARE(page.badge(1), "Fails at 60 Hz");
        QVERIFY(page.settle());

        checker.setMostWork(1);
        checker.setRates({60, 75});
        QVERIFY(page.settle());
        QCOMPARE(checker.at(0, 75).result.verdict, Verdict::Unknown);
        QCOMPARE(page.badge(0), "Unknown");
        QCOMPARE(page.badge(1), "Fails at 60 Hz");
    }

    void anUnreachableCoinIsAProblem()
    {
        Page page;
        page.document.editPlan(0, Plan::fromText("...#..\n...#..\n...#..\n@..#.o\n######"), "edit");
        QVERIFY(page.settle());
        auto* list = page.editor.problems().findChild<QListWidget*>();
        QCOMPARE(page.editor.problems().count(), 1);
        VERIFY_CONTAINS(list->item(0)->text(), "is sealed off");
        list->setCurrentRow(0);
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(page.editor.workbench().cursor(), QPoint(5, 3));
        page.document.undoStack()->undo();
        QVERIFY(page.settle());
        QCOMPARE(page.editor.problems().count(), 0);
    }

    void watchHandsOverARouteThatWins()
    {
        Page page;
        QVERIFY(page.settle());
        QStringList watched;
        connect(page.checking, &LevelChecking::watchRequested, this,
                [&](int index, double rate, const auto& route) {
                    const Status status = replayed(*page.document.level(index), *route, rate, 20).status;
                    watched << QString("%1 %2 %3").arg(index).arg(rate).arg(statusName(status).data());
                });
        auto* watch = page.panel->findChild<QToolButton*>(QString(), Qt::FindDirectChildrenOnly);
        page.click(1, 2);
        QVERIFY(!watch->isEnabled());
        QTest::keyClick(page.table, Qt::Key_Right);
        QTest::mouseClick(watch, Qt::LeftButton);
        QCOMPARE(watched, QStringList("1 144 won"));

        page.document.editPlan(1, Plan::fromText("...\n@.o\n###"), "edit");
        QVERIFY(!watch->isEnabled());
    }

    void eachLayerChangesTheCanvas()
    {
        Page page;
        QVERIFY(page.settle());
        const auto changesPicture = [&](int layer) {
            const QImage before = page.editor.canvas().grab().toImage();
            page.panel->findChildren<QCheckBox*>().at(layer)->click();
            return page.editor.canvas().grab().toImage() != before;
        };
        QVERIFY(changesPicture(0));
        QVERIFY(changesPicture(1));
        QVERIFY(!changesPicture(2));
        page.click(1, 2);
        QVERIFY(!changesPicture(0));
        QVERIFY(changesPicture(2));
    }

    void theRatesCanBeTyped()
    {
        Page page;
        auto* rates = page.panel->findChild<QLineEdit*>();
        rates->selectAll();
        QTest::keyClicks(rates, "fast");
        QTest::keyClick(rates, Qt::Key_Return);
        VERIFY_CONTAINS(page.reason(), "'fast' is not a rate");
        rates->selectAll();
        QTest::keyClicks(rates, "144");
        QTest::keyClick(rates, Qt::Key_Return);
        QVERIFY(page.settle());
        QCOMPARE(page.table->model()->columnCount(), 2);
        QCOMPARE(page.badge(1), "7 ms");
        VERIFY_CONTAINS(page.reason(), "144 Hz. Winnable");
        page.click(1, 1);
        VERIFY_CONTAINS(page.reason(), "It needs one exact step");
        QCOMPARE(page.editor.problems().count(), 1);
    }

    void aJumpsLabelGivesItsWindowAndWatchGoesThere()
    {
        Page page;
        const QString sky = (QString(40, '.') + '\n').repeated(9);
        page.document.load(LevelFile::fromBytes(sky.toUtf8() +
                                                ".@....................................o.\n##################"
                                                "##++++++++############\n\n@#o\n###\n"));
        QVERIFY(page.settle());
        QCOMPARE(page.badge(0).right(3), " ms");
        const RateCheck& check = page.checking->checker().at(0, 60);
        const QPointF top = *std::ranges::min_element(check.arcs.at(0), {}, &QPointF::y);
        LevelCanvas& canvas = page.editor.canvas();
        const QImage before = canvas.grab().toImage();
        const QPointF label =
            canvas.centreOf({0, 0}) + (top - QPointF(0.5, 0.5)) * canvas.cellSize() - QPointF(0, 6);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, label.toPoint());
        QCOMPARE(page.document.undoStack()->count(), 0);
        QVERIFY(canvas.grab().toImage() != before);
        VERIFY_CONTAINS(page.reason(), "100 ms: 6 frames at 60 Hz, 3 at 30, 14 at 144");

        double from = 0;
        connect(page.checking, &LevelChecking::watchRequested, this,
                [&](int, double, const auto&, double seconds) { from = seconds; });
        page.checking->findChild<QAction*>("watchRoute")->trigger();
        VERIFY_NEAR(from, 19.0 / 7 - 1, 0.15);

        DifficultyCurve curve(*page.editor.findChild<LevelList*>()->model());
        QVERIFY(curve.pointOf(0) && !curve.pointOf(1));
    }

    void mayGoBeforeTheEditor()
    {
        Page page;
        delete page.checking;
        QVERIFY(!page.editor.findChild<CheckPanel*>());
        QVERIFY(!page.editor.grab().isNull());
    }
};

LOOPSCOPE_TEST(LevelCheckingTest)
#include "tst_level_checking.moc"
