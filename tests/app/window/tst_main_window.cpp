#include "app/graphs/graph_panel.h"
#include "app/graphs/run_graphs.h"
#include "app/panels/capture_guide.h"
#include "app/panels/findings_panel.h"
#include "app/panels/frame_inspector.h"
#include "app/window/autoplay.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_opener.h"
#include "app/window/level_link.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "editor/view/problem_list.h"
#include "tests/app/window/window_rig.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QMenuBar>
#include <QSplitter>
#include <QStatusBar>
#include <QTextBrowser>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class MainWindowTest : public QObject {
    Q_OBJECT

    static QByteArray corridorFile()
    {
        return "// mine\r\nvar LEVELS = [`\r\n..........\r\n..........\r\n.@.......o\r\n##########`];\r\n";
    }

private slots:
    void liveFramesReachTheGraphs()
    {
        WindowRig rig;
        GraphPanel& graphs = rig.window.inspectPage().graphs();
        const QImage empty = graphs.grab().toImage();
        rig.press(Qt::Key_F6);
        rig.time.advance(std::chrono::milliseconds(500));
        QVERIFY(rig.session.run().trace(0).size() > 10);
        QVERIFY(graphs.grab().toImage() != empty);
        QVERIFY(rig.session.run().trace(0)[seriesName::stageCost].extremes(0, 100).max > 0);
    }

    void theFirstViewOffersThreeWaysIn()
    {
        WindowRig rig;
        auto& text = *rig.find<FindingsPanel>().findChild<QTextBrowser*>();
        const auto click = [&](const QString& words) {
            QTextCursor place = text.document()->find(words);
            QVERIFY(!place.isNull());
            place.setPosition(place.selectionStart() + 1);
            QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(place).center());
        };
        click("Your game");
        QVERIFY(rig.find<CaptureGuide>().isVisible());
        rig.find<CaptureGuide>().close();
        click("Learn");
        QVERIFY(rig.find<ExperimentGuide>().isVisible() && rig.transport.shown().showsBox());
    }

    void ownLevelsOpenInTheEditorAndAreWatchedThere()
    {
        WindowRig rig;
        rig.written(
            "mine.txt.rules.json",
            R"({"version":2,"base":"none","legend":{"_":"empty","X":"wall","P":"player","C":"coin","D":"exit"}})");
        rig.window.files().open(rig.written("mine.txt", "______\n______\nP_C__D\nXXXXXX\n"));
        QVERIFY(rig.window.pages().isEditing());
        QTRY_VERIFY(!rig.find<ProblemList>()
                         .findChild<QListWidget*>()
                         ->findItems("The exit does nothing", Qt::MatchContains)
                         .isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(rig.find<QAction>("watchRoute").isEnabled(), 60'000);
        rig.find<QAction>("watchRoute").trigger();
        QVERIFY(rig.window.editor().isPlaying() && rig.transport.shown().script());
        QTest::keyClick(rig.window.windowHandle(), Qt::Key_Escape);
        QVERIFY(rig.window.pages().isEditing() && !rig.window.editor().isPlaying());

        FileRules rules = rig.window.document().rules();
        rules.meanings['D'] = Kind::Spring;
        rig.window.document().setRules(rules);
        QCOMPARE(rig.window.document().undoStack()->undoText(), "Change the kind of 'D'");
    }

    void theDemoWaitsBehindADialog()
    {
        WindowRig rig;
        rig.press(Qt::Key_F6);
        QDialog dialog(&rig.window);
        dialog.open();
        rig.time.advance(std::chrono::seconds(2));
        QCOMPARE(rig.session.run().trace(0).size(), 0);
        dialog.close();
        rig.time.advance(std::chrono::milliseconds(100));
        VERIFY_NEAR(rig.session.run().trace(0).size(), 6, 1.5);
    }

    void godotHasOneBoxForInterpolation()
    {
        WindowRig rig;
        rig.session.start({.lanes = {{"godot:interpolate=on"}}});
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(rig.window.findChild<QCheckBox*>("interpolate") == nullptr);
        auto& box = rig.find<QCheckBox>("physics_interpolation");
        QVERIFY(box.isChecked());
        box.click();
        QCOMPARE(rig.session.scenario().lanes.front().loop, "godot");
    }

    void keysMoveThePlayerUntilFocusIsLost()
    {
        WindowRig rig;
        const Vec start = rig.lead().scene()->state().player.position;
        QTest::keyPress(&rig.stage, Qt::Key_D);
        QTest::keyPress(&rig.stage, Qt::Key_Space);
        rig.runFrames(12);
        VERIFY_NEAR(rig.lead().scene()->state().player.position.x, start.x + 1.4, 0.15);
        QVERIFY(rig.lead().scene()->state().player.position.y < start.y - 1);
        rig.window.inspectPage().graphs().setFocus();
        QCOMPARE(rig.session.shown().keys(), Keys{});
    }

    void aPaintedWallIsPlayedUndoneAndSaved()
    {
        WindowRig rig;
        const QString path = rig.written("levels.js", corridorFile());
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
        VERIFY_NEAR(rig.lead().scene()->state().player.position.x, 3.13, 0.07);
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
        rig.window.files().open(rig.written("empty.txt", "....o\n#####\n"));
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
        QCOMPARE(rig.lead().loopName(), "fixed:rate=119.5,interpolate=on");
        QCOMPARE(rig.lead().lastFrame().stepping.raw, fromSeconds(1.0 / 144));
        const auto marks = graphDataOf(rig.session.run(), rig.transport.laneNames()).marks;
        QCOMPARE(marks.size(), 2U);
        QCOMPARE(marks[0].text, "rate=119.5");
        QCOMPARE(marks[1].text, "deadline 144 Hz");

        QTest::keyClicks(&rig.find<QComboBox>("loop"), "u");
        QCOMPARE(rig.find<QDoubleSpinBox>("rate").text(), "0.02 s");
        rig.type("rate", "0.01");
        QCOMPARE(rig.lead().loopName(), "unity:rate=100");
        rig.type("clamp", "1000"); // 100,000 steps in a frame
        QCOMPARE(rig.find<QDoubleSpinBox>("clamp").text(), "0.333333 s");
    }

    void aLongHitchSaysThatItIsNoHang()
    {
        WindowRig rig;
        rig.type("hitchLength", "5000");
        rig.press(Qt::Key_F6);
        rig.press(Qt::CTRL | Qt::Key_H);
        VERIFY_CONTAINS(rig.window.statusBar()->currentMessage(), "stalling for 5.0 s");
    }

    void aHitchIsSpelledOutStepByStep()
    {
        WindowRig rig;
        rig.runFrames(1);
        rig.press(Qt::CTRL | Qt::Key_H);
        rig.runFrames(30);
        rig.transport.goTo(rig.session.run().momentOf(0, 2));
        rig.press(Qt::SHIFT | Qt::Key_F8);
        QCOMPARE(rig.find<FrameInspector>().rows(),
                 (QStringList{"Raw delta: 250.000 ms", "Used: 100.000 ms, clamped",
                              "Accumulator: 16.667 + 100.000 = 116.667", "Steps: 5 × 20.000 ms",
                              "Remainder: 16.667 ms, dropped too", "Alpha: 0.000", "Dropped: 166.667 ms"}));
        const auto& gauge = rig.find<AccumulatorGauge>();
        VERIFY_NEAR(gauge.level(), 0.116667, 1e-6);
        rig.press(Qt::SHIFT | Qt::Key_F8);
        VERIFY_NEAR(gauge.level(), 0.096667, 1e-6);
        QCOMPARE(rig.session.run().trace(0).size(), 31);

        rig.press(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(rig.session.run().trace(0).size(), 2);
        QVERIFY(rig.transport.isPlaying() && !rig.transport.isInPast());
    }

    void aFindingGoesWithItsLane()
    {
        WindowRig rig;
        rig.session.start({.lanes = {{"raw"}, {"fixed:rate=50"}}});
        rig.runFrames(300);
        const auto& findings = rig.find<FindingsPanel>().findings();
        QTRY_VERIFY(!findings.empty() && findings.back().lane == 1);
        rig.session.removeLane(1);
        QCOMPARE(std::ranges::count(findings, 1, &LaneFinding::lane), 0);
    }

    void aFindingAddsTheLaneThatCuresIt()
    {
        WindowRig rig;
        rig.session.start({.lanes = {{"fixed:rate=50"}}});
        rig.runFrames(300);
        auto& panel = rig.find<FindingsPanel>();
        QTRY_COMPARE(panel.findings().size(), 1U);
        QCOMPARE(panel.findings()[0].finding.id, "rate-mismatch");
        auto& text = *panel.findChild<QTextBrowser*>();
        const GraphPanel& graphs = rig.window.inspectPage().graphs();
        emit text.anchorClicked(QUrl("show:0"));
        QVERIFY(graphs.shownGraphs().contains("error"));

        rig.window.restoreSettings({{"theme", "dark"}});
        QTRY_VERIFY(text.document()->find("Show on").charFormat().foreground().color().lightness() > 128);
        rig.window.restoreSettings({});

        emit text.anchorClicked(QUrl("add:0"));
        rig.transport.goTo(rig.session.run().momentOf(0, 300));
        QCOMPARE(rig.session.run().laneCount(), 2);
        QCOMPARE(rig.session.run().trace(1).size(), 300);
        VERIFY_NEAR(*rig.session.shown().lanes()[1].totals().animationError(), 0, 1e-6);
    }

    void theLevelPlaysItselfUntilAKeyIsPressed()
    {
        WindowRig rig;
        rig.transport.play();
        rig.window.autoplay().setOn(true);
        QTRY_VERIFY_WITH_TIMEOUT(rig.session.shown().script(), 60'000);
        for (int frame = 0; frame < 1200 && rig.lead().scene()->state().status == Status::Playing; ++frame)
            rig.runFrames(1);
        QCOMPARE(rig.lead().scene()->state().status, Status::Won);
        QTest::keyPress(&rig.stage, Qt::Key_Left);
        QVERIFY(!rig.session.shown().script());
    }

    void aSetUpOfOnesOwnJoinsTheExperiments()
    {
        WindowRig rig;
        ExperimentGuide& guide = rig.window.experiments();
        guide.run({.title = "Mine", .text = "old"});
        guide.run({.title = "Mine", .text = "new"});
        rig.press(Qt::Key_F9);
        QCOMPARE(guide.current().title, "Ten pixels a frame");
        rig.press(Qt::SHIFT | Qt::Key_F9);
        QCOMPARE(guide.current().text, "new");
        rig.press(Qt::SHIFT | Qt::Key_F9);
        QVERIFY(guide.current().title != "Mine");

        auto& columns = *rig.window.inspectPage().findChild<QSplitter*>({}, Qt::FindDirectChildrenOnly);
        columns.setSizes({0, 600, 600});
        guide.dismiss();
        QCOMPARE(columns.sizes().first(), 0);
    }

    void presentingGoesThroughTheExperiments()
    {
        WindowRig rig;
        const QStringList graphs = rig.window.inspectPage().graphs().shownGraphs();
        rig.runFrames(30);
        rig.press(Qt::Key_F11);
        QVERIFY(rig.window.isFullScreen() && !rig.window.menuBar()->isVisible());
        QCOMPARE(rig.session.run().trace(0).size(), 30);
        QVERIFY(!rig.find<FrameInspector>().isVisible());
        rig.press(Qt::SHIFT | Qt::Key_F7);
        QVERIFY(rig.find<FrameInspector>().isVisible());

        rig.press(Qt::Key_PageDown);
        rig.press(Qt::Key_PageDown); // starts the first, which was waiting
        rig.press(Qt::Key_PageDown);
        QVERIFY(!rig.find<FrameInspector>().isVisible());
        QCOMPARE(rig.window.experiments().current().title, "Delta time adds up");
        rig.press(Qt::Key_Escape);
        QVERIFY(!rig.window.isFullScreen());
        for (QAction* action : rig.window.actions()) {
            if (action->iconText() == "Leave")
                action->trigger();
        }
        QVERIFY(rig.session.scenario() == Session::firstScenario());
        QCOMPARE(rig.window.inspectPage().graphs().shownGraphs(), graphs);
    }
};

LOOPSCOPE_TEST(MainWindowTest)
#include "tst_main_window.moc"
