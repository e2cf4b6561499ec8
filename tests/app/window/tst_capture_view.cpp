#include "app/graphs/channel_picker.h"
#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "app/panels/capture_dialog.h"
#include "app/panels/comparison_table.h"
#include "app/panels/findings_panel.h"
#include "app/panels/options_form.h"
#include "app/window/capture_opener.h"
#include "app/window/file_opener.h"
#include "app/window/run_exporter.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/presents.h"
#include "tests/support/program.h"

#include <QClipboard>
#include <QLineEdit>
#include <QScrollBar>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class CaptureViewTest : public QObject {
    Q_OBJECT

    struct CaptureRig : WindowRig {
        GraphPanel& graphs = window.inspectPage().graphs();

        bool acceptDialog()
        {
            const auto shownDialog = [] {
                return qobject_cast<CaptureDialog*>(QApplication::activeModalWidget());
            };
            if (!QTest::qWaitFor([&] { return shownDialog() != nullptr; }))
                return false;
            shownDialog()->accept();
            window.activateWindow();
            return QTest::qWaitForWindowActive(&window);
        }

        bool open(const QString& name, const QByteArray& bytes, bool overlay = false)
        {
            window.files().open(written(name, bytes), overlay);
            return acceptDialog();
        }

        QString verdict() { return find<QLabel>("verdict").text(); }
    };

    static QByteArray twoHitches()
    {
        return presentMonCapture(600, [](int index, Present& row) {
            row.length = index == 100 ? 40 : index == 400 ? 120 : 10;
            row.inPresent = 1 + index % 2 * 0.05;
        });
    }

private slots:
    void aCaptureHasNoLoopUntilOneIsAdded()
    {
        CaptureRig rig;
        const QVariantMap settings = rig.window.saveSettings()["inspect"].toMap();
        QVERIFY(rig.open("game.csv", twoHitches()));
        QVERIFY(!rig.lead().hasLoop() && !rig.stage.isVisible());
        QCOMPARE(rig.graphs.shownGraphs(),
                 (QStringList{"frames", "never-shown", "work", "latency", "error"}));
        const QString verdict =
            runProgram({"stats", "-", "--json"}, twoHitches()).json()["verdict"].toString();
        QTRY_VERIFY(rig.verdict().contains(verdict));
        QCOMPARE(rig.window.saveSettings()["inspect"].toMap()["graphs"], settings["graphs"]);

        QTest::mouseClick(&rig.find<QToolButton>("captureLoop"), Qt::LeftButton, {}, {5, 5});
        QVERIFY(rig.lead().hasLoop() && rig.stage.isVisible());
        QCOMPARE(rig.graphs.shownGraphs(), (QStringList{"dt", "accumulator", "steps"}));
        QTRY_VERIFY(rig.verdict().contains(verdict));
        const QJsonValue scored =
            runProgram({"compare", "--loop", "fixed", "--trace", "-", "--json"}, twoHitches()).json()[0];
        VERIFY_NEAR(*rig.session.run().now().lanes()[0].totals().animationError() * 1000,
                    scored["animation_error_ms"].toDouble(), 1e-5);

        QTest::mouseClick(&rig.find<QToolButton>("captureLoop"), Qt::LeftButton, {}, {5, 5});
        QVERIFY(!rig.lead().hasLoop() && !rig.stage.isVisible());
    }

    void theKeysGoThroughTheFindingsWorstFirst()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        QTRY_COMPARE(rig.find<FindingsPanel>().findings().size(), 2U);
        for (const auto& [key, frame] : {std::pair(QKeyCombination(Qt::Key_F3), 401),
                                         {Qt::Key_F3, 101},
                                         {Qt::Key_F3, 401},
                                         {Qt::SHIFT | Qt::Key_F3, 101}}) {
            rig.press(key);
            QCOMPARE(rig.lead().lastFrame().number, frame);
        }
    }

    void aSelectedRangeIsJudgedAlone()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        rig.graphs.setSelection(TimeRange{1200ms, 3900ms});
        QTRY_VERIFY(rig.verdict().contains("From 1.20 to 3.90 s: <b>Nothing wrong"));
        rig.graphs.setSelection(TimeRange{3s, 6s});
        QTRY_COMPARE(rig.find<FindingsPanel>().findings().size(), 1U);
        QCOMPARE(rig.find<FindingsPanel>().findings()[0].from, 4030ms);
    }

    void aLoopKeepsTheRangeAndTheChannels()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        rig.graphs.setSelection(TimeRange{1200ms, 3900ms});
        rig.graphs.setShownGraphs(rig.graphs.shownGraphs() << "channel:GPUTemperature");
        for (const bool hasLoop : {true, false}) {
            QTest::mouseClick(&rig.find<QToolButton>("captureLoop"), Qt::LeftButton, {}, {5, 5});
            QCOMPARE(rig.lead().hasLoop(), hasLoop);
            QTRY_VERIFY(rig.verdict().contains("From 1.20 to 3.90 s"));
            QVERIFY(rig.graphs.shownGraphs().contains("channel:GPUTemperature"));
        }
        QVERIFY(rig.open("other.csv", twoHitches()));
        QVERIFY(!rig.graphs.selection());
    }

    void aPlayTestDoesNotCutTheCaptureShort()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        rig.press(Qt::CTRL | Qt::Key_2);
        rig.press(Qt::Key_F5);
        rig.time.advance(500ms);
        QVERIFY(rig.lead().hasLoop() && rig.session.run().trace(0).size() < 100);

        rig.press(Qt::CTRL | Qt::Key_1);
        QCOMPARE(rig.session.run().trace(0).size(), 600);
        QTRY_VERIFY(rig.verdict().contains("2 hitches"));
    }

    void aChannelIsFoundByTyping()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        rig.graphs.channelsAction()->trigger();
        auto* search = rig.find<ChannelPicker>().findChild<QLineEdit*>();
        QTest::keyClicks(search, "temp gpu");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(rig.graphs.shownGraphs().last(), "channel:GPUTemperature");
        QCOMPARE(rig.session.run().trace(0)["channel:GPUTemperature"][599], 61.0F);
        rig.find<ChannelPicker>().reject();
        rig.session.start(Session::firstScenario());
        QCOMPARE(rig.graphs.shownGraphs(), (QStringList{"dt", "accumulator", "steps"}));
    }

    void graphsThatDoNotFitAreScrolled()
    {
        constexpr int channels = 30;
        const auto nameOf = [](int channel) { return QString("part%1").arg(channel + 10); };
        QString csv = "frametime_ms";
        for (int channel = 0; channel < channels; ++channel)
            csv += ',' + nameOf(channel);
        for (int frame = 0; frame < 100; ++frame)
            csv += "\n10" + QString(",0.0%1").arg(frame % 7).repeated(channels);
        CaptureRig rig;
        QVERIFY(rig.open("wide.csv", csv.toUtf8() + '\n'));
        const auto inView = [&] {
            QStringList keys;
            for (const Graph& graph : rig.graphs.stack().graphs()) {
                const bool isReadable = graph.plot().height() > rig.graphs.stack().style().line * 3 / 2;
                if (graph.isInView())
                    keys << (isReadable && rig.graphs.rect().contains(graph.area()) ? graph.kind().key
                                                                                    : "squeezed");
            }
            return keys;
        };
        auto* bar = rig.graphs.findChild<QScrollBar*>();
        QVERIFY(!bar->isVisible());

        rig.graphs.channelsAction()->trigger();
        auto* search = rig.find<ChannelPicker>().findChild<QLineEdit*>();
        for (int channel = 0; channel < channels; ++channel) {
            search->setText(nameOf(channel));
            QTest::keyClick(search, Qt::Key_Return);
            QCOMPARE(inView().last(), "channel:" + nameOf(channel));
            QVERIFY(!inView().contains("squeezed"));
        }
        rig.find<ChannelPicker>().reject();
        const QStringList shown = rig.graphs.shownGraphs();
        QVERIFY(bar->isVisible() && shown.size() > channels);

        QCOMPARE(inView().first(), shown[0]);

        const auto turnWheel = [&](QPoint at, int turn) {
            const QPoint global = rig.graphs.mapToGlobal(at);
            QTest::mouseMove(rig.window.windowHandle(), rig.window.mapFromGlobal(global));
            QWheelEvent wheel(rig.window.mapFromGlobal(global), global, {}, {0, turn}, {}, {},
                              Qt::NoScrollPhase, false);
            QSpontaneKeyEvent::setSpontaneous(&wheel); // or Qt would not pass an ignored one on
            qApp->notify(rig.window.windowHandle(), &wheel);
        };
        rig.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&rig.window));
        rig.graphs.setFocus();
        for (int tab = 0; tab < 8 && !bar->hasFocus(); ++tab)
            QTest::keyClick(rig.window.windowHandle(), Qt::Key_Tab);
        QTest::keyClick(rig.window.windowHandle(), Qt::Key_Home);
        QCOMPARE(inView().first(2), shown.first(2));

        // This graph is shorter than the rest, so its scrolling away moves the headers from under the
        // pointer.
        rig.graphs.setShownGraphs(QStringList(shown) << "never-shown");
        const TimeRange before = rig.graphs.view().range();
        turnWheel({bar->geometry().center().x(), rig.graphs.stack().plots().bottom() - 5}, 120);
        const Graph* middle = rig.graphs.stack().graphAt(rig.graphs.stack().plots().center().y());
        const QPoint header = middle->header().topRight() + QPoint(-20, 1);
        for (int half = 0; half < 2 * channels + 10; ++half)
            turnWheel(header, -60);
        QCOMPARE(inView().last(), shown.last());
        QVERIFY(rig.graphs.view().range() == before);

        const Graph* last = rig.graphs.stack().graphAt(rig.graphs.stack().plots().bottom());
        QCOMPARE(last->kind().key, shown.last());
        QVERIFY(last->axis().high > 0.06 && last->axis().high < 0.1);

        QContextMenuEvent menuKey(QContextMenuEvent::Keyboard, header, {});
        QApplication::sendEvent(&rig.graphs, &menuKey);
        QStringList offered;
        for (const QAction* action : QApplication::activePopupWidget()->actions())
            offered << action->text();
        QApplication::activePopupWidget()->close();
        QVERIFY(offered.contains(nameOf(channels - 1)) && !offered.contains(nameOf(0)));

        const QString picture = rig.written("graphs.png", {});
        rig.find<RunExporter>().exportTo(picture, 0);
        QVERIFY(QImage(picture).height() > 60 * channels);

        rig.graphs.setShownGraphs(shown.last(2));
        QCOMPARE(inView(), shown.last(2));
        QVERIFY(!bar->isVisible());
    }

    void aMeasuredRateFitsItsBox()
    {
        NumberBox box(1, 1000, "Hz", "rate");
        box.present(144.0092);
        box.resize(box.sizeHint());
        box.show();
        const auto* field = box.findChild<QLineEdit*>();
        constexpr int marginsOfText = 4;
        QVERIFY(field->fontMetrics().horizontalAdvance(field->text()) + marginsOfText <= field->width());
    }

    void aSecondCaptureIsCompared()
    {
        CaptureRig rig;
        QVERIFY(rig.open("before.csv", twoHitches()));
        QVERIFY(rig.open("after.csv", presentMonCapture(900), true));
        auto& table = rig.find<ComparisonTable>();
        QTRY_VERIFY(table.isVisible() && table.topLevelItemCount() > 0);
        const QTreeWidgetItem* hitches = table.findItems("Hitches", Qt::MatchExactly).at(0);
        QCOMPARE((QStringList{hitches->text(1), hitches->text(2), hitches->text(3), hitches->text(4)}),
                 (QStringList{"2", "0", "-100.0%", "better"}));
        QTest::mouseClick(&rig.find<QToolButton>("captureCompare"), Qt::LeftButton);
        QCOMPARE(rig.session.run().laneCount(), 1);
    }

    void aLogsOwnStepsAreItsLane()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.log", readBytes(dataPath("cases/frames/own-loop.log"))));
        QCOMPARE(rig.lead().loopName(), "measured");
        const auto isNamed = [&] {
            return std::ranges::any_of(rig.find<FindingsPanel>().findings(), [](const LaneFinding& found) {
                return found.finding.id == "wrong-speed";
            });
        };
        QTRY_VERIFY(isNamed());
        const QString path = rig.folder.filePath("kept.loopscope");
        rig.window.exporter().exportTo(path);
        rig.session.start(Session::firstScenario());
        rig.window.files().open(path);
        QTRY_COMPARE(rig.lead().loopName(), "measured");
        rig.graphs.setSelection(TimeRange{4s, 12s});
        QTRY_VERIFY(rig.verdict().contains("From 4.00") && isNamed());
    }

    void pastedNumbersOpen()
    {
        CaptureRig rig;
        QGuiApplication::clipboard()->setText("16.5, 17, 33, 16");
        rig.press(Qt::CTRL | Qt::Key_V);
        QVERIFY(rig.acceptDialog());
        QCOMPARE(rig.session.run().now().time(), 82'500us);
        QTRY_VERIFY(!rig.verdict().contains("Looking") && !rig.verdict().contains("Nothing wrong"));
    }

    void aFollowedCaptureGetsTheSameView()
    {
        CaptureRig rig;
        rig.window.captures().follow(rig.written("live.csv", twoHitches()), {});
        const auto hasRun = [&] {
            rig.time.advance(20ms);
            return rig.session.run().trace(0).size() == 600;
        };
        QTRY_VERIFY(hasRun());
        rig.transport.pause();
        QTRY_VERIFY(rig.verdict().contains("2 hitches"));
        QVERIFY(!rig.stage.isVisible() && rig.graphs.shownGraphs().contains("latency"));
        QCOMPARE(rig.lead().display().basis, LaneDisplay::Measured);
    }

    void aRecordingKeepsAllOfTheCapture()
    {
        CaptureRig rig;
        QVERIFY(rig.open("game.csv", twoHitches()));
        const auto errorOfALoop = [&] {
            rig.session.addLane({"raw"});
            return rig.session.run().now().lanes().at(0).totals().animationError();
        };
        const QString path = rig.folder.filePath("kept.loopscope");
        rig.window.exporter().exportTo(path);
        const std::optional<double> error = errorOfALoop();

        rig.window.files().open(path);
        QTRY_VERIFY(!rig.lead().hasLoop());
        QCOMPARE(rig.session.run().trace(0)["channel:GPUTemperature"][599], 61.0F);
        QCOMPARE(rig.session.run().trace(0)[seriesName::shown][400], 120.0F);
        QCOMPARE(errorOfALoop(), error);
    }
};

LOOPSCOPE_TEST(CaptureViewTest)
#include "tst_capture_view.moc"
