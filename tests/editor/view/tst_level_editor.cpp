#include "editor/view/problem_list.h"
#include "editor/view/rules_panel.h"
#include "editor/view/text_pane.h"
#include "tests/editor/view/editor_rig.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTableWidget>
#include <QTimer>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class LevelEditorTest : public QObject {
    Q_OBJECT

    static QString nameOf(QWidget* widget)
    {
        // On Linux a combo box gives its choice as its name, and a tab bar its tab.
        return widget->accessibleName().isEmpty()
                   ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name)
                   : widget->accessibleName();
    }

private slots:
    void aFastStrokeHasNoGapsAndIsOneStep()
    {
        const EditorRig rig;
        const LevelPtr before = rig.document.level(0);
        QCOMPARE(rig.document.level(0), before);
        rig.drag({0, 0}, {4, 0});
        QCOMPARE(rig.rows(), "#####/...../.@.o./#####");
        QCOMPARE(rig.document.level(0)->at(2, 0), Kind::Wall);
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.rows(), "...../...../.@.o./#####");
        QVERIFY(!rig.document.isModified());
    }

    void brushModifiersDrawLinesPickAndErase()
    {
        const EditorRig rig;
        rig.click({3, 2}, Qt::AltModifier);
        rig.click({0, 0});
        rig.click({2, 0}, Qt::ShiftModifier);
        rig.click({4, 3}, {}, Qt::RightButton);
        rig.key(Qt::Key_4);
        rig.drag({0, 1}, {4, 1});
        QCOMPARE(rig.rows(), "ooo../....@/...o./####.");
    }

    void shapesFillAndErase()
    {
        const EditorRig rig;
        rig.key(Qt::Key_P);
        rig.key(Qt::Key_P, Qt::ShiftModifier);
        rig.drag({2, 0}, {4, 2});
        rig.key(Qt::Key_3);
        rig.key(Qt::Key_F);
        rig.click({0, 0});
        rig.key(Qt::Key_E);
        rig.drag({0, 3}, {1, 3});
        QCOMPARE(rig.rows(), "++###/++#.#/+@###/..###");
        rig.key(Qt::Key_W);
        rig.click({2, 0});
        rig.key(Qt::Key_Delete);
        QCOMPARE(rig.rows(), "++.../++.../+@.../.....");
    }

    void theKeyboardIsEnough()
    {
        const EditorRig rig;
        rig.key(Qt::Key_T);
        QTest::keyClicks(&rig.canvas, "=v +");
        rig.key(Qt::Key_Escape);
        rig.key(Qt::Key_P);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Return, Qt::Key_Left, Qt::Key_Return, Qt::Key_D})
            rig.key(key);
        rig.key(Qt::Key_Delete, Qt::ControlModifier);
        QCOMPARE(rig.rows(), "=v.+./.@.o./#####");
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.rows(), "=v.+./...##/.@.o./#####");
    }

    void edgesResizeAndCropTrims()
    {
        const EditorRig rig;
        const QPoint edge = rig.canvas.centreOf({0, 1}) - QPoint(qRound(rig.canvas.cellSize() / 2) + 3, 0);
        rig.dragPixels(edge, edge - QPoint(qRound(rig.canvas.cellSize() * 2), 0));
        QCOMPARE(rig.rows(), "......./......./...@.o./..#####");
        rig.trigger("Crop");
        QCOMPARE(rig.rows(), ".@.o./#####");
    }

    void zoomKeepsTheCellUnderThePointer()
    {
        const EditorRig rig;
        const QPoint place = rig.canvas.centreOf({3, 2});
        const double before = rig.canvas.cellSize();
        QWheelEvent wheel(place, place, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&rig.canvas, &wheel);
        QVERIFY(rig.canvas.cellSize() > before);
        QVERIFY((rig.canvas.centreOf({3, 2}) - place).manhattanLength() <= 2);
        const QPoint zoomed = rig.canvas.centreOf({3, 2});
        rig.dragPixels(place, place + QPoint(30, 10), Qt::MiddleButton);
        QCOMPARE(rig.canvas.centreOf({3, 2}), zoomed + QPoint(30, 10));
    }

    void scrollBarsFollowAndMoveTheView()
    {
        const EditorRig rig((QByteArray(200, '.') + '\n').repeated(100));
        const auto bars = rig.canvas.parentWidget()->findChildren<QScrollBar*>();
        QCOMPARE(bars.size(), 2);
        QVERIFY(std::ranges::none_of(bars, &QScrollBar::isEnabled));
        rig.canvas.zoomToBookSize();
        for (QScrollBar* bar : bars) {
            const QPoint handle = bar->rect().center();
            QTest::mousePress(bar, Qt::LeftButton, {}, handle);
            QTest::mouseMove(bar, handle * 2);
            QTest::mouseRelease(bar, Qt::LeftButton, {}, handle * 2);
        }
        QVERIFY(rig.canvas.rect().contains(rig.canvas.centreOf({199, 99})));
        rig.canvas.goTo({0, 0});
        for (const QScrollBar* bar : bars)
            QCOMPARE(bar->value(), bar->minimum());
        rig.key(Qt::Key_0);
        QVERIFY(std::ranges::none_of(bars, &QScrollBar::isEnabled));
    }

    void neitherTypingModeNorTheTextKeepsTab()
    {
        const EditorRig rig;
        rig.key(Qt::Key_T);
        rig.key(Qt::Key_Tab);
        auto* text = rig.editor.findChild<TextPane*>();
        QVERIFY(text->hasFocus());
        QTest::keyClick(text, Qt::Key_Tab);
        QVERIFY(!text->hasFocus() && !rig.document.isModified());
    }

    void everyControlHasAName()
    {
        const EditorRig rig;
        for (QWidget* widget : rig.editor.findChildren<QWidget*>()) {
            const bool takesTab =
                (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr;
            const bool isControl =
                takesTab || widget->inherits("QAbstractButton") || widget->inherits("QToolBar");
            if (isControl && widget->window() == &rig.editor)
                QVERIFY2(!nameOf(widget).isEmpty(), widget->metaObject()->className());
        }
    }

    void eachLevelKeepsItsView()
    {
        const EditorRig rig(".....\n.@.o.\n#####\n\n...\n@.o\n###\n");
        rig.canvas.zoom(2);
        const QPoint zoomed = rig.canvas.centreOf({4, 2});
        rig.trigger("Next Level");
        QCOMPARE(rig.canvas.cellSize(), 48);
        rig.trigger("Previous Level");
        QCOMPARE(rig.canvas.centreOf({4, 2}), zoomed);
    }

    void aDragPastTheCanvasScrollsToTheLevelsEdge()
    {
        const EditorRig rig((QByteArray(60, '.') + '\n').repeated(3));
        rig.canvas.zoomToBookSize();
        const QPoint from = rig.canvas.centreOf({30, 1});
        const QPoint outside(rig.canvas.width() + 40, from.y());
        QTest::mousePress(&rig.canvas, Qt::LeftButton, {}, from);
        QTest::mouseMove(&rig.canvas, outside);
        QCOMPARE(rig.document.plan(0).at({59, 1}), U'.');
        QTRY_VERIFY(rig.canvas.rect().contains(rig.canvas.centreOf({59, 1})));
        QTest::mouseRelease(&rig.canvas, Qt::LeftButton, {}, outside);
        QCOMPARE(rig.rows().section('/', 1, 1), QString(30, '.') + QString(30, '#'));
        QCOMPARE(rig.document.undoStack()->count(), 1);
    }

    void keysWorkBetweenTheListAndTheCanvas()
    {
        const EditorRig rig;
        auto* list = rig.editor.findChild<LevelList*>();
        list->setFocus();
        QTest::keyClick(list, Qt::Key_E);
        QVERIFY(rig.canvas.hasFocus());
        rig.click({0, 3});
        rig.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(rig.editor.currentIndex(), 1);
        QCOMPARE(rig.rows(), "...../...../.@.o./.####");
        const QPoint row = list->visualRect(list->currentIndex()).center();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, row);
        QTest::mouseDClick(list->viewport(), Qt::LeftButton, {}, row);
        QVERIFY(list->findChild<QLineEdit*>() != nullptr);
    }

    void anOpenMenuKeepsItsLetters()
    {
        EditorRig rig;
        QMenu menu(&rig.editor);
        QAction* entry = menu.addAction("&Open");
        entry->setCheckable(true);
        menu.popup({});
        QTest::keyClick(&menu, Qt::Key_O);
        QVERIFY(entry->isChecked());
        QVERIFY(!rig.document.isModified());
    }

    void theWheelLeavesTheRulesAlone()
    {
        const EditorRig rig;
        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(rig.editor.findChild<QDoubleSpinBox*>(), &wheel);
        QVERIFY(!rig.document.isModified());
    }

    void textAndGridShareCursorAndHistory()
    {
        const EditorRig rig;
        auto* text = rig.editor.findChild<TextPane*>();
        rig.click({2, 1});
        QCOMPARE(text->toPlainText().replace('\n', '/'), "...../..#../.@.o./#####");
        text->setFocus();
        QTest::keyClicks(text, "o o");
        QCOMPARE(rig.rows(), "...../..o.o/.@.o./#####");
        QCOMPARE(text->toPlainText().replace('\n', '/'), rig.rows());
        QCOMPARE(rig.editor.workbench().cursor(), QPoint(4, 1));
        while (rig.document.undoStack()->canUndo())
            QTest::keyClick(text, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(text->toPlainText().replace('\n', '/'), "...../...../.@.o./#####");
    }

    void enterSplitsARowOnlyWhileInserting()
    {
        const EditorRig rig;
        auto* text = rig.editor.findChild<TextPane*>();
        rig.canvas.goTo({2, 0});
        text->setFocus();
        QTest::keyClick(text, Qt::Key_Return);
        QTest::keyClicks(text, "#");
        QCOMPARE(rig.rows(), "...../#..../.@.o./#####");
        QTest::keyClick(text, Qt::Key_Insert);
        QTest::keyClicks(text, "o");
        QTest::keyClick(text, Qt::Key_Return);
        QCOMPARE(rig.rows(), "...../#o/..../.@.o./#####");
    }

    void typingReplacesTheWidthInResize()
    {
        const EditorRig rig;
        QTimer::singleShot(0, this, [] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            QTest::keyClicks(dialog->focusWidget(), "30");
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        });
        rig.key(Qt::Key_R, Qt::ShiftModifier);
        QCOMPARE(rig.document.plan(0).width(), 30);
    }

    void thePaneWithTheFocusIsRinged()
    {
        const EditorRig rig;
        int panes = 0;
        for (QAbstractScrollArea* pane : rig.editor.findChildren<QAbstractScrollArea*>()) {
            if (!pane->isVisible() || pane->accessibleName().isEmpty())
                continue;
            const auto isRinged = [pane] {
                return pane->grab().toImage().pixelColor(pane->width() / 2, pane->height() - 2) ==
                       pane->palette().highlight().color();
            };
            QVERIFY2(!isRinged(), qPrintable(pane->accessibleName()));
            pane->setFocus();
            QVERIFY2(isRinged(), qPrintable(pane->accessibleName()));
            rig.canvas.setFocus();
            QVERIFY2(!isRinged(), qPrintable(pane->accessibleName()));
            ++panes;
        }
        QCOMPARE(panes, 4);
    }

    void playFromHereFindsRoom()
    {
        EditorRig rig(".....\n.#...\n@#+o.\n#####\n");
        std::optional<Cell> start;
        connect(&rig.editor, &LevelEditor::playRequested, this,
                [&](int, std::optional<Cell> from) { start = from; });
        const QSignalSpy notices(&rig.editor, &LevelEditor::notice);
        const auto playFrom = [&](QPoint cell) {
            start.reset();
            QTest::mouseMove(rig.editor.windowHandle(),
                             rig.canvas.mapTo(&rig.editor, rig.canvas.centreOf(cell)));
            rig.key(Qt::Key_F5, Qt::ShiftModifier);
            return start;
        };
        QVERIFY(playFrom({4, 3}) == (Cell{4, 2}));
        QVERIFY(playFrom({2, 2}) == (Cell{2, 1}));
        QVERIFY(playFrom({3, 0}) == (Cell{3, 1}));
        VERIFY_CONTAINS(notices.last().first().toString(), "row 2, column 4");
        rig.document.editPlan(0, Plan::fromText("#####\n.@.o.\n#####\n#####"), "edit");
        QVERIFY(!playFrom({2, 1}));
        VERIFY_CONTAINS(notices.last().first().toString(), "no room");
    }

    void actionsDoSomethingOrAreDisabled()
    {
        const EditorRig rig;
        rig.key(Qt::Key_X);
        rig.key(Qt::Key_Y);
        QCOMPARE(rig.rows(), "#####/.o.@./...../.....");
        const auto disabled = [&] {
            QStringList titles;
            for (const QAction* action : rig.editor.findChildren<QAction*>()) {
                if (!action->isEnabled() && !action->text().isEmpty())
                    titles << action->iconText();
            }
            titles.sort();
            return titles.join(',');
        };
        QCOMPARE(disabled(), "Move Level Down,Move Level Up,Next Level,Previous Level,Redo,Select None");
        rig.trigger("Add Level");
        rig.trigger("Select All");
        QCOMPARE(disabled(), "Move Level Down,Next Level,Redo");
    }

    void aCopyIsCalledACopy()
    {
        const EditorRig rig;
        rig.key(Qt::Key_R);
        rig.drag({2, 2}, {3, 2});
        QTest::mousePress(&rig.canvas, Qt::LeftButton, Qt::ControlModifier, rig.canvas.centreOf({3, 2}));
        QTest::mouseMove(&rig.canvas, rig.canvas.centreOf({3, 0}));
        QTest::mouseRelease(&rig.canvas, Qt::LeftButton, Qt::ControlModifier, rig.canvas.centreOf({3, 0}));
        QCOMPARE(rig.rows(), "...o./...../.@.o./#####");
        QCOMPARE(rig.document.undoStack()->undoText(), "Copy selection");
    }

    void textStepsAsideForALargeLevel()
    {
        const EditorRig rig((QByteArray(600, '.') + '\n').repeated(600));
        const auto* text = rig.editor.findChild<TextPane*>();
        QVERIFY(text->isReadOnly() && text->toPlainText().isEmpty());
        VERIFY_CONTAINS(text->placeholderText(), "steps aside");
        QTRY_COMPARE(rig.editor.workbench().survey().problems.size(), 2U);
    }

    void problemsLeadToTheirCellsAndCanBeMended()
    {
        const EditorRig rig(".#...\n.@.*o\n####\n");
        const auto* panel = rig.editor.findChild<ProblemList*>();
        const auto* list = panel->findChild<QListWidget*>();
        QCOMPARE(list->count(), 3);
        VERIFY_CONTAINS(list->item(1)->text(), "Player starts inside a wall");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        QCOMPARE(rig.editor.workbench().cursor(), QPoint(3, 1));
        panel->findChild<QPushButton*>()->click();
        QCOMPARE(rig.rows(), ".#.../.@.*o/####.");
        auto* legend = rig.editor.findChild<QTableWidget*>();
        legend->editItem(legend->item(legend->findItems("'*'", Qt::MatchExactly).first()->row(), 2));
        QTest::keyClick(legend->findChild<QComboBox*>(), Qt::Key_C);
        QCOMPARE(rig.document.level(0)->coins().size(), 2U);
        QCOMPARE(list->count(), 1);
    }

    void theLevelListFollowsEdits()
    {
        const EditorRig rig;
        auto* list = rig.editor.findChild<LevelList*>();
        const QAbstractItemModelTester tester(list->model());
        for (const char* action : {"Add Level", "Move Level Up", "Rename Level"})
            rig.trigger(action);
        QTest::keyClicks(list->findChild<QLineEdit*>(), "Cave");
        QTest::keyClick(list->findChild<QLineEdit*>(), Qt::Key_Return);
        QTRY_COMPARE(rig.document.name(0), "Cave");
        QCOMPARE(rig.document.plan(0).width(), 40);
        rig.trigger("Next Level");
        QCOMPARE(list->currentIndex().row(), 1);
        rig.trigger("Delete Level");
        QCOMPARE(rig.editor.currentIndex(), 0);
        rig.document.undoStack()->setIndex(0);
        QCOMPARE(rig.rows(), "...../...../.@.o./#####");
    }

    void playKeysNameTheLevelAndTheCell()
    {
        const EditorRig rig;
        std::vector<std::optional<Cell>> starts;
        connect(&rig.editor, &LevelEditor::playRequested, this,
                [&](int, std::optional<Cell> from) { starts.push_back(from); });
        rig.key(Qt::Key_F5);
        QTest::mouseMove(rig.editor.windowHandle(),
                         rig.canvas.mapTo(&rig.editor, rig.canvas.centreOf({4, 1})));
        rig.key(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(starts == (std::vector<std::optional<Cell>>{std::nullopt, Cell{4, 1}}));
    }

    void overlaysPaintInCellsAndTheLayoutIsRestored()
    {
        EditorRig rig;
        rig.editor.setOverlay("mark", [](QPainter& painter, const QRectF&) {
            painter.fillRect(QRectF(4, 1, 1, 1), Qt::green);
        });
        QCOMPARE(rig.canvas.grab().toImage().pixelColor(rig.canvas.centreOf({4, 1})), QColor(Qt::green));
        const QImage plain = rig.canvas.grab().toImage();
        rig.key(Qt::Key_J);
        QVERIFY(rig.canvas.grab().toImage() != plain);
        const QByteArray layout = rig.editor.saveLayout();
        rig.editor.restoreLayout("damaged");
        QVERIFY(!rig.canvas.options().jumpReach);
        rig.editor.restoreLayout(layout);
        QVERIFY(rig.canvas.options().jumpReach);
    }
};

LOOPSCOPE_TEST(LevelEditorTest)
#include "tst_level_editor.moc"
