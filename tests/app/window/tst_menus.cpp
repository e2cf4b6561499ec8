#include "app/window/help_menu.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "tests/app/window/window_rig.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenuBar>
#include <QTimer>

using namespace loopscope;
using namespace loopscope::test;

class MenusTest : public QObject {
    Q_OBJECT

    static QList<QAction*> leavesOf(const QList<QAction*>& actions)
    {
        QList<QAction*> leaves;
        for (QAction* action : actions) {
            if (action->menu() != nullptr)
                leaves += leavesOf(action->menu()->actions());
            else if (!action->isSeparator())
                leaves << action;
        }
        return leaves;
    }

private slots:
    void anActionIsFoundByItsWords()
    {
        WindowRig rig;
        rig.press(Qt::CTRL | Qt::Key_K);
        auto* words = rig.find<ActionSearch>().findChild<QLineEdit*>();
        QTest::keyClicks(words, "lane add godot");
        QTest::keyClick(words, Qt::Key_Return);
        QTRY_COMPARE(rig.session.run().laneCount(), 2);
        QCOMPARE(rig.session.scenario().lanes[1].loop, "godot");
    }

    void anEditingActionBringsTheEditorUp()
    {
        WindowRig rig;
        rig.window.document().renameLevel(0, "Meadow");
        QVERIFY(!rig.window.pages().isEditing());
        rig.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(rig.window.pages().isEditing());
        QVERIFY(rig.window.document().name(0) != "Meadow");
    }

    void playingFillsTheEditorAtACheckedRate()
    {
        WindowRig rig;
        const std::string loop = rig.session.scenario().lanes.front().loop;
        rig.press(Qt::CTRL | Qt::Key_2);
        rig.press(Qt::Key_F5);
        QTRY_VERIFY(rig.stage.width() > rig.window.width() * 9 / 10);
        QVERIFY(rig.window.pages().isEditing() && rig.stage.hasFocus());
        VERIFY_NEAR(rig.lead().traits().step, 1.0 / 60, 1e-9);
        QTest::keyClick(&rig.stage, Qt::Key_Escape);
        QVERIFY(rig.window.editor().canvas().hasFocus() && rig.transport.isPlaying());
        QCOMPARE(rig.session.scenario().lanes.front().loop, loop);
    }

    void theStageShowsTheUsersOwnLooks()
    {
        WindowRig rig;
        const auto pixelsOf = [&](QColor colour) {
            const QImage image = rig.stage.grab().toImage().convertToFormat(QImage::Format_RGB32);
            const auto* first = reinterpret_cast<const QRgb*>(image.constBits());
            return std::count(first, first + image.sizeInBytes() / 4, colour.rgb());
        };
        QCOMPARE(pixelsOf(Qt::magenta) + pixelsOf(Qt::green), 0);
        rig.window.document().setRules(
            {.looks = {{'#', {.colour = Qt::magenta}}, {'@', {.colour = Qt::green}}}});
        rig.runFrames(2);
        QVERIFY(pixelsOf(Qt::magenta) > 1000 && pixelsOf(Qt::green) > 20);
    }

    void theEditorIsUpBeforeALevelActionRuns()
    {
        WindowRig rig;
        const QList<QAction*> actions = leavesOf(rig.window.menuBar()->actions());
        const auto fromInspect = [&](const QString& title) {
            rig.window.pages().setEditing(false);
            const auto found =
                std::ranges::find(actions, QString(title).remove(u'…'),
                                  [](const QAction* action) { return action->iconText().remove(u'…'); });
            QVERIFY2(found != actions.end(), qPrintable(title));
            (*found)->trigger();
            QVERIFY2(rig.window.pages().isEditing(), qPrintable(title));
        };
        for (const char* title : {"Fit Level", "Route", "Crop", "Duplicate Level", "Next Level"})
            fromInspect(title);
        bool wasEditing = false;
        QTimer::singleShot(0, this, [&] {
            wasEditing = rig.window.pages().isEditing();
            QApplication::activeModalWidget()->close();
        });
        fromInspect("Resize…");
        QVERIFY(wasEditing);

        const LevelEditor& editor = rig.find<LevelEditor>();
        const LevelDocument& document = rig.window.document();
        const QString last = document.name(document.count() - 1);
        rig.find<LevelEditor>().setCurrentIndex(document.count() - 1);
        fromInspect("Delete Level");
        QVERIFY(document.name(editor.currentIndex()) != last);
        fromInspect("Undo Delete level");
        QCOMPARE(document.name(editor.currentIndex()), last);
        fromInspect("Rename Level");
        QVERIFY(rig.find<LevelList>().findChild<QLineEdit*>()->isVisible());
    }

    void everyActionIsInAMenuWithATipAndAKeyOfItsOwn()
    {
        WindowRig rig;
        const QList<QAction*> inMenus = leavesOf(rig.window.menuBar()->actions());
        for (QAction* action : leavesOf(rig.window.actions()))
            QVERIFY2(inMenus.contains(action), qPrintable(action->text()));
        QSet<QKeySequence> keys;
        for (QAction* action : inMenus) {
            QVERIFY2(action->toolTip() != action->iconText(), qPrintable(action->text()));
            if (action->shortcutContext() == Qt::WindowShortcut && !action->shortcut().isEmpty()) {
                QVERIFY2(!keys.contains(action->shortcut()), qPrintable(action->text()));
                keys << action->shortcut();
            }
        }
    }
};

LOOPSCOPE_TEST(MenusTest)
#include "tst_menus.moc"
