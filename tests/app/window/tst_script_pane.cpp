#include "app/panels/code_editor.h"
#include "app/panels/press_trail.h"
#include "app/panels/script_pane.h"
#include "app/panels/sweep_view.h"
#include "app/store/script_lanes.h"
#include "app/window/experiment_guide.h"
#include "editor/formats/recovery.h"
#include "tests/app/window/window_rig.h"

#include <QDialog>
#include <QTableWidget>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

/// The Script tab, the Sweep page, and what else the window says of a loop's cost.
class ScriptPaneTest : public QObject {
    Q_OBJECT

    struct ScriptRig : WindowRig {
        ScriptDesk& desk = window.inspectPage().scripts().desk();

        ScriptRig()
        {
            session.start({.frames = {.kind = Frames::Simulated}});
            transport.pause();
            runFrames(60);
        }

        bool takesSteps(std::int64_t count)
        {
            return QTest::qWaitFor(
                [&] { return !session.isBusy() && session.run().now().lanes()[0].totals().steps() == count; },
                30'000);
        }
    };

    static QByteArray stepsEvery(int ms)
    {
        return "setInterval(() => update(0.01), " + QByteArray::number(ms) + ");\n";
    }

private slots:
    void anEditReplaysTheRunAndAnErrorKeepsTheLastGoodOne()
    {
        ScriptRig rig;
        rig.desk.begin("mine.js", stepsEvery(100));
        QVERIFY(rig.takesSteps(10));
        auto& editor = rig.find<CodeEditor>();
        editor.moveCursor(QTextCursor::End);
        QTest::keyClicks(&editor, stepsEvery(50).trimmed());
        QVERIFY(rig.takesSteps(30));

        QTest::keyClick(&editor, Qt::Key_Return);
        QTest::keyClicks(&editor, "setTimeout(() => missing(), 900)");
        QTRY_COMPARE_WITH_TIMEOUT(editor.errorLine(), 3, 30'000);
        VERIFY_CONTAINS(rig.find<QLabel>("scriptStatus").text(), "missing is not defined");
        rig.runFrames(6);
        QVERIFY(rig.takesSteps(33));

        while (editor.document()->isUndoAvailable())
            editor.undo();
        QVERIFY(rig.takesSteps(11));
        QCOMPARE(editor.errorLine(), 0);
    }

    void aFailureWhileItRunsEndsOnlyThatLane()
    {
        ScriptRig rig;
        rig.session.addLane({"variable"});
        rig.session.selectLane(0);
        rig.desk.begin("mine.js", stepsEvery(100) + "setTimeout(() => update(NaN), 1150);");
        QVERIFY(rig.takesSteps(10));
        rig.runFrames(60);
        QCOMPARE(rig.find<CodeEditor>().errorLine(), 2);
        QVERIFY(rig.takesSteps(11));
        QCOMPARE(rig.session.run().now().lanes()[1].totals().steps(), 120);
    }

    void aFileEditedElsewhereReloadsUnlessThatWouldLoseText()
    {
        ScriptRig rig;
        const QString path = rig.written("loop.js", stepsEvery(100));
        rig.desk.open(path);
        QVERIFY(rig.takesSteps(10));
        rig.written("loop.js", stepsEvery(50));
        QVERIFY(rig.takesSteps(20));

        rig.desk.current()->replaceSource(stepsEvery(25));
        rig.written("loop.js", stepsEvery(200));
        QTRY_VERIFY_WITH_TIMEOUT(rig.desk.current()->isInConflict(), 30'000);
        QVERIFY(rig.takesSteps(40));
        rig.desk.current()->reload();
        rig.desk.current()->undo();
        auto& editor = rig.find<CodeEditor>();
        QTest::keyClick(&editor, Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readBytes(path), stepsEvery(25));
    }

    void unsavedTextOutlivesACrash()
    {
        ScriptRig rig;
        rig.desk.begin("mine.js", "");
        rig.desk.current()->replaceSource(stepsEvery(50));
        QVERIFY(rig.desk.current()->keepForRecovery());
        QVERIFY(ScriptDocument::abandonedFiles().isEmpty());
        const QFileInfoList copies = QDir(RecoveryKeeper::folder()).entryInfoList({"*.script"});
        QCOMPARE(copies.size(), 1);
        QCOMPARE(ScriptDocument::readRecovered(copies[0].filePath()).source, stepsEvery(50));

        QVERIFY(rig.desk.recover(ScriptDocument::readRecovered(dataPath("formats/unsaved-1.script"))));
        QVERIFY(rig.takesSteps(50) && rig.desk.current()->isModified());
    }

    void aSetUpsScriptRunsOnlyOnceItIsAgreedTo()
    {
        ScriptRig rig;
        const Setup setup = parseSetup(setupToJson(readSetup(dataPath("formats/setup-2.json"))), "f");
        QVERIFY(setup.scenario.roundsToPixels);
        for (const bool agrees : {false, true}) {
            QString shown;
            QTimer::singleShot(0, this, [&] {
                auto& dialog = rig.find<QDialog>("scriptConsent");
                shown = dialog.findChild<CodeEditor*>()->toPlainText();
                dialog.done(agrees ? QDialog::Accepted : QDialog::Rejected);
            });
            rig.window.experiments().run(setup);
            VERIFY_CONTAINS(shown, "update(0.02); draw();");
            QCOMPARE(rig.session.scenario().lanes[0].script() != nullptr, agrees);
        }
    }

    void anExperimentWaitsForAKey()
    {
        ScriptRig rig;
        rig.window.experiments().runListed(0);
        QVERIFY(!rig.transport.isPlaying() && rig.find<QLabel>("startPrompt").isVisible());
        QTest::keyClick(&rig.stage, Qt::Key_Space);
        QVERIFY(rig.transport.isPlaying() && !rig.find<QLabel>("startPrompt").isVisible());
    }

    void aPressIsFollowedToItsStepAndItsPicture()
    {
        ScriptRig rig;
        rig.session.start(
            {.lanes = {{"bevy:rate=10,interpolate=on"}},
             .frames = {.kind = Frames::Listed, .deltas = std::make_shared<const Deltas>(99, 30ms)}});
        rig.runFrames(4);
        rig.session.setKeys({.up = true});
        rig.runFrames(10);
        auto& trail = rig.find<PressTrail>();
        trail.refresh();
        VERIFY_CONTAINS(trail.text(), QRegularExpression("↑.*frame 5<.*frame 7<.*frame 10<.* 150.0 ms"));
        emit trail.linkActivated("used");
        QCOMPARE(rig.lead().lastFrame().number, 7);
        QCOMPARE(rig.transport.stepsRun(), 1);

        rig.transport.goLive();
        for (const Keys keys : {Keys{.left = true}, Keys()}) {
            rig.session.setKeys(keys);
            rig.runFrames(1);
        }
        trail.refresh();
        VERIFY_CONTAINS(trail.text(), "was lost");
    }

    void theSweepFillsInAndACellOpensAsARun()
    {
        ScriptRig rig;
        rig.session.start({.lanes = {{"per-frame"}},
                           .frames = {.kind = Frames::Captured,
                                      .deltas = std::make_shared<const Deltas>(200, 10ms),
                                      .name = "mine"}});
        rig.press(Qt::CTRL | Qt::Key_3);
        auto& figure = rig.find<QComboBox>("sweepFigure");
        figure.setCurrentIndex(figure.findData("speed"));
        auto& table = rig.find<QTableWidget>("sweep");
        QCOMPARE(table.horizontalHeaderItem(14)->text(), "mine");
        QTRY_COMPARE_WITH_TIMEOUT(table.item(0, 14)->text(), "1.667 ⚠", 60'000);
        QVERIFY(table.item(0, 6)->background() != table.item(0, 3)->background());

        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.item(1, 6)).center());
        QVERIFY(rig.stage.isVisible());
        QCOMPARE(rig.lead().loopName() + ' ' + rig.lead().frames().label(), "fixed simulated 144 Hz");
        rig.press(Qt::CTRL | Qt::Key_3);
        QCOMPARE(table.verticalHeaderItem(0)->text(), "per-frame");
        QCOMPARE(table.columnCount(), 15);
    }
};

LOOPSCOPE_TEST(ScriptPaneTest)
#include "tst_script_pane.moc"
