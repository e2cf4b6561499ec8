#include "app/graphs/flags.h"
#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "app/panels/capture_dialog.h"
#include "app/panels/frame_inspector.h"
#include "app/panels/record_dialog.h"
#include "app/window/capture_opener.h"
#include "app/window/file_opener.h"
#include "app/window/program_recorder.h"
#include "app/window/run_exporter.h"
#include "tests/app/window/window_rig.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QToolButton>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

/// A game's own log in the window: opened, followed and recorded.
class OwnGameTest : public QObject {
    Q_OBJECT

    struct GameRig : WindowRig {
        GraphPanel& graphs = window.inspectPage().graphs();

        template <typename Dialog>
        static Dialog* awaited()
        {
            const auto shown = [] { return qobject_cast<Dialog*>(QApplication::activeModalWidget()); };
            return QTest::qWaitFor([&] { return shown() != nullptr; }, 30'000) ? shown() : nullptr;
        }

        bool hasRun(std::int64_t frames)
        {
            return QTest::qWaitFor(
                [&] {
                    time.advance(20ms);
                    return session.run().trace(0).size() == frames;
                },
                30'000);
        }

        void chooseLoop(const QString& id) { emit find<QComboBox>("loop").textActivated(id); }
        std::int64_t steps(int lane = 0) const
        {
            return session.run().now().lanes().at(lane).totals().steps();
        }
    };

    static QString samplePath() { return dataPath("cases/frames/own-loop.log"); }

private slots:
    void aLogOpensWithItsOwnLoopStacksAndFlags()
    {
        GameRig rig;
        rig.window.files().open(samplePath());
        auto* dialog = GameRig::awaited<CaptureDialog>();
        QVERIFY(dialog != nullptr);
        dialog->accept();
        QCOMPARE(rig.steps(), 958);
        QTRY_COMPARE(rig.graphs.shownGraphs().join(' '), "dt accumulator steps parts channel:bodies");
        const GraphSource& source = rig.graphs.stack().source();
        const Nanoseconds hitch = rig.session.run().trace(0).times()[179];
        QCOMPARE(gamesWordsAt(source, hitch, {hitch, hitch}),
                 (QStringList{"⚑ autosave", "› saving to slot 1"}));

        rig.chooseLoop("fixed");
        QCOMPARE(rig.steps(), 920);
        rig.chooseLoop("measured");
        rig.session.addLane({"fixed"});
        QCOMPARE(rig.steps(), 958);
        QCOMPARE(rig.steps(1), 920);
    }

    void aRecordingOfItCanBePlayedByOtherOptions()
    {
        GameRig rig;
        LoadedFile file{samplePath()};
        loadFile(file);
        rig.window.captures().use(file, false);
        LoadedFile kept{rig.folder.filePath("kept.loopscope")};
        rig.window.exporter().exportTo(kept.path);
        loadFile(kept);
        rig.window.captures().use(kept, false);
        rig.type("rate", "50");
        QCOMPARE(rig.lead().loopName(), "measured:rate=50");
        VERIFY_NEAR(rig.session.run().now().lanes()[0].lastFrame().simulated, 958 / 50.0, 1e-6);
        QVERIFY(hasFlags(rig.graphs.stack().source()));
    }

    void followedStepsBeginAfterAMenuAndKeepUp()
    {
        GameRig rig;
        const QString path = rig.written("live.log", QByteArray("loopscope raw_dt_ms=10\n").repeated(10));
        rig.window.captures().follow(path, {});
        QVERIFY(rig.hasRun(10) && !rig.lead().hasLoop());
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered));
        for (int frames = 30; frames <= 110; frames += 20) {
            file.write(QByteArray("loopscope raw_dt_ms=10 steps=2 step_ms=5\n").repeated(20));
            QVERIFY(rig.hasRun(frames));
            QCOMPARE(rig.steps(), 2 * (frames - 10));
        }
        QVERIFY(std::isnan(rig.session.run().trace(0)[seriesName::steps][9]));
        rig.transport.goTo({500ms, 50});
        auto& inspector = rig.find<FrameInspector>();
        qobject_cast<QTabWidget*>(inspector.parent()->parent())->setCurrentWidget(&inspector);
        QTRY_VERIFY(inspector.rows().contains("Steps: 2 × 5.000 ms") &&
                    inspector.rows().contains("Dropped: not logged"));
    }

    void aProgramIsRecordedStoppedAndRemembered()
    {
        if (!RecordOrder::whyImpossible().isEmpty())
            QSKIP("This system cannot record.");
        const QString command =
            "for n in 1 2 3; do echo loopscope raw_dt_ms=20 steps=1 step_ms=20; done; sleep 600";
        GameRig rig;
        ProgramRecorder& recorder = rig.window.recorder();
        recorder.action()->trigger();
        auto& field = rig.find<QLineEdit>("command");
        QTest::keyClicks(&field, command);
        QTest::keyClick(&field, Qt::Key_Return);
        QVERIFY(rig.hasRun(3));
        QCOMPARE(rig.steps(), 3);
        QVERIFY(recorder.isVisible());
        QTest::mouseClick(&rig.find<QToolButton>("stopRecording"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!recorder.isVisible(), 30'000);
        QCOMPARE(rig.steps(), 3);

        GameRig later;
        later.window.restoreSettings(rig.window.saveSettings());
        later.window.recorder().action()->trigger();
        QCOMPARE(later.find<QLineEdit>("command").text(), command);
    }

    void aProgramWithoutFramesIsExplained()
    {
        if (!RecordOrder::whyImpossible().isEmpty())
            QSKIP("This system cannot record.");
        GameRig rig;
        rig.window.recorder().record({{"sh", "-c", "echo no save file; exit 3"}, "game"});
        const auto* message = GameRig::awaited<QMessageBox>();
        QVERIFY(message != nullptr);
        VERIFY_CONTAINS(message->text(), "status 3");
        VERIFY_CONTAINS(message->text(), "no save file");
    }
};

LOOPSCOPE_TEST(OwnGameTest)
#include "tst_own_game.moc"
