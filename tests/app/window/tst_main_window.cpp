#include "app/graphs/graph_panel.h"
#include "app/live/run_labels.h"
#include "app/panels/accumulator_gauge.h"
#include "app/panels/findings_panel.h"
#include "app/panels/frame_inspector.h"
#include "app/window/action_search.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_menu.h"
#include "app/window/level_link.h"
#include "app/window/stored_settings.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "tests/app/window/window_rig.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QTemporaryDir>
#include <QTextBrowser>

using namespace loopscope;
using namespace loopscope::test;

class MainWindowTest : public QObject {
    Q_OBJECT

    static QByteArray corridorFile()
    {
        return "// mine\r\nvar LEVELS = [`\r\n..........\r\n..........\r\n.@.......o\r\n##########`];\r\n";
    }

    QString written(const QString& name, const QByteArray& bytes)
    {
        writeBytes(m_folder.filePath(name), bytes);
        return m_folder.filePath(name);
    }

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

    QTemporaryDir m_folder;

private slots:
    void liveFramesReachTheGraphs()
    {
        WindowRig rig;
        GraphPanel& graphs = rig.window.inspectPage().graphs();
        const QImage empty = graphs.grab().toImage();
        rig.press(Qt::Key_F6);
        QTRY_VERIFY(rig.session.run().trace(0).size() > 10);
        QVERIFY(graphs.grab().toImage() != empty);
        QVERIFY(rig.transport.costs().stage.extremes(0, 100).max > 0);
    }

    void keysMoveThePlayerUntilFocusIsLost()
    {
        WindowRig rig;
        const Vec start = rig.lead().state().player.position;
        QTest::keyPress(&rig.stage, Qt::Key_D);
        QTest::keyPress(&rig.stage, Qt::Key_Space);
        rig.runFrames(12);
        VERIFY_NEAR(rig.lead().state().player.position.x, start.x + 1.4, 0.15);
        QVERIFY(rig.lead().state().player.position.y < start.y - 1);
        rig.window.inspectPage().graphs().setFocus();
        QCOMPARE(rig.session.shown().keys(), Keys{});
    }

    void aPaintedWallIsPlayedUndoneAndSaved()
    {
        WindowRig rig;
        const QString path = written("levels.js", corridorFile());
        rig.window.files().open(path);
        rig.transport.pause();
        rig.press(Qt::CTRL | Qt::Key_2);
        QCoreApplication::processEvents();
        LevelCanvas& canvas = rig.window.editor().canvas();
        const int attempt = rig.session.shown().attempt();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, canvas.centreOf({4, 0}));
        QTest::mouseMove(&canvas, canvas.centreOf({4, 2}));
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, canvas.centreOf({4, 2}));
        QCOMPARE(rig.session.shown().level()->at(4, 1), Kind::Wall);
        QCOMPARE(rig.session.shown().attempt(), attempt);

        rig.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(rig.session.shown().level()->at(4, 1), Kind::Empty);
        rig.press(Qt::CTRL | Qt::Key_Y);
        rig.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readBytes(path),
                 corridorFile().replace("..........", "....#.....").replace(".@.......o", ".@..#....o"));
        QCOMPARE(LevelFile::open(path).plan(0), rig.window.document().plan(0));

        rig.press(Qt::Key_F5);
        QVERIFY(rig.stage.hasFocus());
        QTest::keyPress(&rig.stage, Qt::Key_Right);
        rig.runFrames(90);
        VERIFY_NEAR(rig.lead().state().player.position.x, 3.13, 0.07);
    }

    void theStageCallsALevelByItsName()
    {
        WindowRig rig;
        rig.window.document().renameLevel(0, "Meadow");
        QCOMPARE(rig.stage.options().levelName.second, "Meadow");
    }

    void anUnplayableLevelOpensAndSaysWhy()
    {
        WindowRig rig;
        rig.window.files().open(written("empty.txt", "....o\n#####\n"));
        QVERIFY(rig.session.shown().level() == nullptr);
        VERIFY_CONTAINS(rig.stage.options().whyNoLevel, "no player");
        rig.runFrames(3);
        QCOMPARE(rig.window.document().plan(0).width(), 5);
    }

    void settingsChangeWhileItRunsAndAreMarked()
    {
        WindowRig rig;
        rig.runFrames(5);
        rig.type("rate", "119,5");
        rig.type("hz", "144");
        rig.runFrames(1);
        QCOMPARE(rig.lead().stepper().spec(), "fixed:rate=119.5,interpolate=on");
        QCOMPARE(rig.lead().lastFrame().stepping.raw, fromSeconds(1.0 / 144));
        const auto marks = graphDataOf(rig.session.run(), rig.session.shown()).marks;
        QCOMPARE(marks.size(), 2U);
        QCOMPARE(marks[0].text, "rate=119.5");
        QCOMPARE(marks[1].text, "deadline 144 Hz");

        QTest::keyClicks(&rig.find<QComboBox>("loop"), "u");
        QCOMPARE(rig.find<QDoubleSpinBox>("rate").text(), "0.02 s");
        rig.type("rate", "0.01");
        QCOMPARE(rig.lead().stepper().spec(), "unity:rate=100");
        rig.type("clamp", "1000"); // 100,000 steps in a frame
        QCOMPARE(rig.find<QDoubleSpinBox>("clamp").text(), "0.333333 s");
    }

    void aHitchIsSpelledOutStepByStep()
    {
        WindowRig rig;
        rig.runFrames(1);
        rig.press(Qt::CTRL | Qt::Key_H);
        rig.runFrames(30);
        rig.transport.goTo(2);
        rig.press(Qt::SHIFT | Qt::Key_F8);
        QCOMPARE(rig.find<FrameInspector>().rows(),
                 (QStringList{"Raw delta: 250.000 ms", "Used: 100.000 ms, clamped",
                              "Accumulator: 16.667 + 100.000 = 116.667", "Steps: 5 × 20.000 ms",
                              "Remainder: 0.000 ms", "Alpha: 0.000", "Dropped: 166.667 ms"}));
        const auto& gauge = rig.find<AccumulatorGauge>();
        VERIFY_NEAR(gauge.level(), 0.116667, 1e-6);
        rig.press(Qt::SHIFT | Qt::Key_F8);
        VERIFY_NEAR(gauge.level(), 0.096667, 1e-6);
        QCOMPARE(rig.session.run().lastFrame(), 31);

        rig.press(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(rig.session.run().lastFrame(), 2);
        QVERIFY(rig.transport.isPlaying() && !rig.transport.isInPast());
    }

    void theStageShowsAPastFrameAsItWas()
    {
        WindowRig rig;
        QTest::keyPress(&rig.stage, Qt::Key_Right);
        rig.runFrames(20);
        const QImage then = rig.stage.grab().toImage();
        rig.runFrames(40);
        QVERIFY(rig.stage.grab().toImage() != then);
        rig.transport.goTo(20);
        QCOMPARE(rig.stage.grab().toImage(), then);
    }

    void redrawingOnlyChangesGivesTheSamePicture()
    {
        WindowRig rig;
        rig.session.addLane({"variable"});
        StagePicture picture;
        picture.setCanvas({600, 400}, QFont(), 1);
        QImage patched(600, 400, QImage::Format_RGB32);
        QImage whole = patched.copy();
        int partial = 0;
        for (int frame = 0; frame < 150; ++frame) {
            rig.session.setKeys({.right = frame > 20, .up = frame % 40 < 9});
            rig.runFrames(1);
            const QRegion changed = picture.layOut(rig.transport, {}, {});
            partial += changed != QRegion(whole.rect()) ? 1 : 0;
            QPainter patcher(&patched);
            for (const QRect& part : changed) {
                patcher.setClipRect(part);
                picture.draw(patcher, rig.session.shown(), part);
            }
            QPainter painter(&whole);
            picture.draw(painter, rig.session.shown(), whole.rect());
            QCOMPARE(patched, whole);
        }
        QVERIFY(partial > 20);
    }

    void aFindingAddsTheLaneThatCuresIt()
    {
        WindowRig rig;
        rig.session.start({.lanes = {{"fixed:rate=50"}}});
        rig.runFrames(300);
        auto& panel = rig.find<FindingsPanel>();
        QTRY_COMPARE(panel.findings().size(), 1U);
        QCOMPARE(panel.findings()[0].finding.id, "rate-mismatch");
        emit panel.findChild<QTextBrowser*>()->anchorClicked(QUrl("add:0"));
        QCOMPARE(rig.session.run().laneCount(), 2);
        QCOMPARE(rig.session.run().trace(1).size(), 300);
        VERIFY_NEAR(*rig.session.shown().lanes()[1].totals().animationError(), 0, 1e-6);
    }

    void aDroppedCaptureBecomesTheFrames()
    {
        WindowRig rig;
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(dataPath("reference/traces/jitter-60.txt"))});
        QDragEnterEvent enter({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&rig.window, &enter);
        QCoreApplication::sendEvent(&rig.window, &drop);
        QTRY_VERIFY(rig.window.findChild<CaptureDialog*>());
        rig.find<CaptureDialog>().accept();
        QCOMPARE(rig.session.run().lastFrame(), 600);
        VERIFY_NEAR(rig.lead().frames().displayHz, 60, 0.01);
        QCOMPARE(rig.window.files().recent().size(), 1);

        QTest::keyClick(&rig.stage, Qt::Key_Right);
        rig.press(Qt::Key_F11);
        QCOMPARE(rig.session.run().lastFrame(), 600);
        rig.press(Qt::Key_F11);

        rig.window.levels().setAutoplay(true);
        QTRY_VERIFY_WITH_TIMEOUT(rig.session.run().log().setup.script, 60'000);
        QVERIFY(rig.session.run().at(200).lead().state().player.position.x > 10);

        rig.session.replayUnder(0, "steady");
        VERIFY_NEAR(*rig.session.run().now().lead().totals().animationError(), 0, 0.05e-3);
    }

    void aRecordingComesBackAsItWas()
    {
        const QString path = m_folder.filePath("run.loopscope");
        State ended;
        {
            WindowRig rig;
            QTest::keyPress(&rig.stage, Qt::Key_Right);
            rig.runFrames(20);
            rig.type("rate", "90");
            rig.runFrames(20);
            ended = rig.lead().state();
            rig.window.files().exportTo(path);
        }
        WindowRig rig;
        rig.window.files().open(path);
        QTRY_COMPARE(rig.session.run().lastFrame(), 40);
        QCOMPARE(rig.session.run().now().lead().state(), ended);
    }

    void aBadFileIsExplainedInTheWindow()
    {
        WindowRig rig;
        rig.window.files().open(written("frames.txt", "16\n17\n-3\n16\n"));
        QTRY_VERIFY(rig.window.findChild<QMessageBox*>());
        VERIFY_CONTAINS(rig.find<QMessageBox>().text(), "frames.txt:3:1");
    }

    void theLevelPlaysItselfUntilAKeyIsPressed()
    {
        WindowRig rig;
        rig.transport.play();
        rig.window.levels().setAutoplay(true);
        QTRY_VERIFY_WITH_TIMEOUT(rig.session.shown().script(), 60'000);
        for (int frame = 0; frame < 1200 && rig.lead().state().status == Status::Playing; ++frame)
            rig.runFrames(1);
        QCOMPARE(rig.lead().state().status, Status::Won);
        QTest::keyPress(&rig.stage, Qt::Key_Left);
        QVERIFY(!rig.session.shown().script());
    }

    void presentingGoesThroughTheExperiments()
    {
        WindowRig rig;
        const QStringList graphs = rig.window.inspectPage().graphs().shownGraphs();
        rig.press(Qt::Key_F11);
        QVERIFY(rig.window.isFullScreen() && !rig.window.menuBar()->isVisible());
        rig.press(Qt::Key_PageDown);
        QCOMPARE(rig.window.experiments().current().title, "Delta time adds up");
        rig.press(Qt::Key_Escape);
        QVERIFY(!rig.window.isFullScreen());
        for (QAction* action : rig.window.actions()) {
            if (action->iconText() == "Leave")
                action->trigger();
        }
        QVERIFY(rig.session.scenario() == Scenario());
        QCOMPARE(rig.window.inspectPage().graphs().shownGraphs(), graphs);
    }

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

    void settingsPersistAndCanBeReset()
    {
        WindowRig rig;
        const QString path = m_folder.filePath("settings.ini");
        const StoredSettings sample =
            StoredSettings::read(written("sample.ini", readBytes(dataPath("formats/settings-1.ini"))));
        QCOMPARE(sample.problem, "");
        rig.window.restoreSettings(sample.values);
        StoredSettings::write(rig.window.saveSettings(), path);
        rig.window.restoreSettings({});
        QVERIFY(rig.window.palette().window().color().lightness() > 128);
        QVERIFY(!rig.window.inspectPage().splitAction()->isChecked());

        rig.window.restoreSettings(StoredSettings::read(path).values);
        QVERIFY(QApplication::palette().window().color().lightness() < 128);
        QVERIFY(rig.window.inspectPage().splitAction()->isChecked());
        QVERIFY(rig.window.inspectPage().graphs().shownGraphs().contains("lag"));
        QCOMPARE(rig.window.files().recent(), QStringList("levels.js"));
        rig.window.restoreSettings({});
    }

    void unusableSettingsGetAMessage()
    {
        VERIFY_CONTAINS(StoredSettings::read(written("damaged.ini", "\x01\xff[[[\nnonsense")).problem,
                        "damaged");
        const QString newer = written("newer.ini", "[General]\nversion=2\n");
        VERIFY_CONTAINS(StoredSettings::read(newer).problem, "newer");
        StoredSettings::write({{"theme", "dark"}}, newer);
        QCOMPARE(readBytes(newer), "[General]\nversion=2\n");
    }
};

LOOPSCOPE_TEST(MainWindowTest)
#include "tst_main_window.moc"
