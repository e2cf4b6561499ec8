#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "app/panels/findings_panel.h"
#include "app/panels/lane_table.h"
#include "app/panels/progress_strip.h"
#include "app/panels/statistics_panel.h"
#include "app/panels/status_line.h"
#include "app/window/autoplay.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_opener.h"
#include "app/window/level_link.h"
#include "app/window/run_exporter.h"
#include "app/window/stored_settings.h"
#include "editor/view/file_controller.h"
#include "tests/app/window/window_rig.h"

#include <QMessageBox>
#include <QMimeData>
#include <QSplitter>
#include <QTabWidget>
#include <QTextBrowser>
#include <QTimer>
#include <QToolButton>
#include <QTreeWidget>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

class WindowFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedCaptureBecomesTheFrames()
    {
        WindowRig rig;
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(dataPath("reference/traces/jitter-60.txt"))});
        QDragEnterEvent enter(QPoint(), Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&rig.window, &enter);
        QCoreApplication::sendEvent(&rig.window, &drop);
        QTRY_VERIFY(rig.window.findChild<CaptureDialog*>());
        rig.find<CaptureDialog>().setEngine("bevy");
        rig.find<CaptureDialog>().accept();
        QCOMPARE(rig.session.run().trace(0).size(), 600);
        VERIFY_NEAR(rig.lead().display().hz, 60, 0.01);
        QCOMPARE(rig.window.files().recent().paths().size(), 1);

        QTest::keyClick(&rig.stage, Qt::Key_Right);
        rig.press(Qt::Key_F11);
        QCOMPARE(rig.session.run().trace(0).size(), 600);
        rig.press(Qt::Key_F11);

        rig.window.autoplay().setOn(true);
        QTRY_VERIFY_WITH_TIMEOUT(rig.session.run().log().opening.script, 60'000);
        QVERIFY(rig.session.run()
                    .at(rig.session.run().momentOf(0, 200))
                    .lanes()
                    .front()
                    .scene()
                    ->state()
                    .player.position.x > 10);

        rig.session.replayUnder(0, "steady");
        VERIFY_NEAR(*rig.session.run().now().lanes().front().totals().animationError(), 0, 0.05e-3);
    }

    void aLongCaptureIsJudgedAndTotalledWhole()
    {
        WindowRig rig;
        auto deltas = std::make_shared<Deltas>(10'000, fromSeconds(1.0 / 60));
        (*deltas)[600] = fromMs(500);
        rig.transport.play();
        rig.session.start({.frames = {.kind = Frames::Captured, .deltas = deltas}});
        const auto& findings = rig.find<FindingsPanel>().findings();
        QTRY_VERIFY(!findings.empty() && findings.back().finding.id == "hitch");
        QCOMPARE(findings.back().finding.firstFrame, 601);

        rig.transport.goTo(rig.session.run().momentOf(0, 1));
        auto& lanes = rig.find<LaneTable>();
        rig.window.inspectPage().findChild<QTabWidget*>()->setCurrentWidget(&lanes);
        QCOMPARE(lanes.findChild<QTreeWidget*>()->topLevelItem(0)->text(1),
                 QLocale().toString(qint64{rig.session.run().now().lanes().front().totals().steps()}));
    }

    void aReportAndACsvTellTheLanesApart()
    {
        WindowRig rig;
        const auto capture = [](const std::string& name, double ms) {
            return Frames{
                .kind = Frames::Captured, .deltas = std::make_shared<Deltas>(300, fromMs(ms)), .name = name};
        };
        rig.session.start({.lanes = {{"fixed:rate=50"}, {"steady", capture("after", 8)}},
                           .frames = capture("<b>&before", 16)});
        const QString path = rig.folder.filePath("run");
        rig.window.exporter().exportTo(path + ".html");
        const QString page = QString::fromUtf8(readBytes(path + ".html"));
        VERIFY_CONTAINS(page, "<th>Average, fps</th><td>62.500</td><td>125.000</td><td>+100.0%</td>");
        VERIFY_CONTAINS(page, "<h3>rate-mismatch, from 0.00 s · fixed:rate=50 · &lt;b&gt;&amp;before</h3>");
        QVERIFY(!page.contains("<b>&"));
        const QByteArray picture = page.section("base64,", 1).section('"', 0, 0).toLatin1();
        QVERIFY(!QImage::fromData(QByteArray::fromBase64(picture)).isNull());

        rig.window.exporter().exportTo(path + ".csv", 1);
        VERIFY_CONTAINS(readBytes(path + ".csv"), "\n2,16.000000,8.000000,");
    }

    void aLongReplayShowsItsProgressAndCanBeCancelled()
    {
        WindowRig rig;
        rig.session.start(
            {.frames = {.kind = Frames::Captured, .deltas = std::make_shared<Deltas>(20'000, fromMs(16))}});
        rig.session.addLane({"godot"});
        auto& strip = rig.find<ProgressStrip>("replayProgress");
        QVERIFY(strip.isVisible());
        QTest::mouseClick(strip.findChild<QToolButton*>(), Qt::LeftButton);
        QVERIFY(!strip.isVisible());
        QCOMPARE(rig.session.scenario().lanes.size(), 1U);
    }

    void whatTheLimitDroppedIsSaidBesideTheFigures()
    {
        WindowRig rig;
        rig.session.setByteLimit(2 << 20);
        rig.session.start(
            {.frames = {.kind = Frames::Captured, .deltas = std::make_shared<Deltas>(29'000, fromMs(16))}});
        QVERIFY(rig.session.run().hasDroppedTraces());
        VERIFY_CONTAINS(rig.find<FindingsPanel>().findChild<QTextBrowser*>()->toPlainText(),
                        "go back only to");
        rig.window.inspectPage().findChild<QTabWidget*>()->setCurrentWidget(&rig.find<RangeStatistics>());
        QTRY_COMPARE(rig.find<StatisticsPanel>().summary().statistics.frames, 29'000);
        rig.window.exporter().exportTo(rig.folder.filePath("run.html"));
        VERIFY_CONTAINS(readBytes(rig.folder.filePath("run.html")), "go back only to");
        rig.window.exporter().exportTo(rig.folder.filePath("run.csv"));
        QCOMPARE(tableRows(readBytes(rig.folder.filePath("run.csv"))).size(), 29'000);
    }

    void aLaneMayHaveNoLoopAndAGraphMayShowAnySeries()
    {
        WindowRig rig;
        const QByteArray text = "{\"format\": \"loopscope-setup\", \"version\": 1, \"lanes\": [{\"loop\": "
                                "null}, {\"loop\": \"fixed\"}],"
                                " \"view\": {\"graphs\": [\"dt\", \"dropped_ms\"]}}";
        rig.window.experiments().run(parseSetup(text, "f"));
        rig.runFrames(30);
        QCOMPARE(rig.session.laneName(0), "no loop");
        const GraphStack& stack = rig.window.inspectPage().graphs().stack();
        QCOMPARE(stack.shownGraphs(), QStringList({"dt", "dropped_ms"}));
        QCOMPARE(stack.source().lanesIn(stack.graphs().back().kind()), std::vector{1});
        auto* panels = rig.window.inspectPage().findChild<QTabWidget*>();
        for (int tab = 0; tab < panels->count(); ++tab) {
            panels->setCurrentIndex(tab);
            rig.window.grab();
        }
        rig.session.edit([](Scenario& scenario) { scenario.lanes.front().loop = "steady"; });
        VERIFY_NEAR(rig.lead().totals().steps(), 30, 1);
    }

    void aRecordingComesBackAsItWas()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("run.loopscope");
        State ended;
        {
            WindowRig rig;
            QTest::keyPress(&rig.stage, Qt::Key_Right);
            rig.runFrames(20);
            rig.type("rate", "90");
            rig.runFrames(20);
            ended = rig.lead().scene()->state();
            rig.window.exporter().exportTo(path);
        }
        WindowRig rig;
        rig.window.files().open(path);
        QTRY_COMPARE(rig.session.run().trace(0).size(), 40);
        QCOMPARE(rig.session.run().now().lanes().front().scene()->state(), ended);
    }

    void aBadFileIsExplainedInTheWindow()
    {
        WindowRig rig;
        rig.window.files().open(rig.written("frames.txt", "16\n17\n-3\n16\n"));
        QTRY_VERIFY(rig.window.findChild<QMessageBox*>());
        VERIFY_CONTAINS(rig.find<QMessageBox>().text(), "frames.txt:3:1");
    }

    void settingsPersistAndCanBeReset()
    {
        WindowRig rig;
        const QString path = rig.folder.filePath("settings.ini");
        const StoredSettings sample =
            StoredSettings::read(rig.written("sample.ini", readBytes(dataPath("formats/settings-1.ini"))));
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
        QCOMPARE(rig.window.files().recent().paths(), QStringList("levels.js"));
        rig.window.restoreSettings({});
    }

    void anyStoredValueMayBeNonsense()
    {
        WindowRig rig;
        const auto isUsable = [&] {
            QCoreApplication::processEvents();
            const auto splitters = rig.window.findChildren<QSplitter*>();
            return rig.window.width() <= 4096 && rig.window.height() <= 4096 &&
                   std::ranges::all_of(
                       splitters, [](const QSplitter* splitter) { return splitter->handleWidth() < 20; });
        };
        const QByteArray bad = readBytes(dataPath("cases/settings-bad-layout.ini"));
        rig.window.restoreSettings(StoredSettings::read(rig.written("bad.ini", bad)).values);
        QVERIFY(isUsable());

        std::mt19937 random(12);
        const auto damaged = [&](QByteArray bytes) {
            for (int count = 0; count < 2; ++count)
                bytes[random() % bytes.size()] = static_cast<char>(random() % 2 ? 0x7F : random());
            return bytes;
        };
        rig.window.restoreSettings({});
        const QVariantMap good = rig.window.saveSettings();
        for (int round = 0; round < 60; ++round) {
            QVariantMap inspect = good["inspect"].toMap();
            for (const char* key : {"columns", "middle"})
                inspect[key] = damaged(inspect[key].toByteArray());
            rig.window.restoreSettings({{"geometry", damaged(good["geometry"].toByteArray())},
                                        {"editor", damaged(good["editor"].toByteArray())},
                                        {"inspect", inspect}});
            QVERIFY2(isUsable(), qPrintable(QString("round %1").arg(round)));
        }
        const QByteArray hugeList =
            "[General]\nversion=1\nrecent=@Variant(\\0\\0\\0\\t\\x7f\\xff\\xff\\xff)\n";
        const QString path = rig.written("huge.ini", hugeList);
        rig.window.restoreSettings(StoredSettings::read(path).values);
        StoredSettings::write(good, path);
        QCOMPARE(StoredSettings::read(path).values["theme"], "system");
    }

    void anExportNeverReplacesAFileThatWasOpened()
    {
        WindowRig rig;
        const QString capture = rig.written("frames.csv", "16\n17\n");
        const QString levels = rig.written("levels.json", "[\".....\",\".@.o.\",\"#####\"]");
        const QString setup = rig.written("setup.json", readBytes(dataPath("formats/setup-1.json")));
        for (const QString& path : {levels, setup, capture})
            rig.window.files().open(path);
        for (const QString& path : {levels, setup, capture}) {
            const QByteArray before = readBytes(path);
            VERIFY_CONTAINS(errorFrom([&] { rig.window.exporter().exportTo(path); }), "would destroy it");
            QCOMPARE(readBytes(path), before);
        }
    }

    void levelsAreNeverWrittenOverACaptureOrAnImport()
    {
        WindowRig rig;
        const QString capture = rig.written("frames.txt", "16\n17\n");
        const QString imported = rig.written("more.txt", ".....\n.@.o.\n#####\n");
        QVERIFY(rig.window.levelFiles().importFrom(imported));
        rig.window.files().open(capture);
        QTimer dismisser;
        connect(&dismisser, &QTimer::timeout, this, [] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
        });
        dismisser.start(0);
        for (const QString& path : {capture, imported}) {
            const QByteArray before = readBytes(path);
            QVERIFY(!rig.window.levelFiles().exportTo(path));
            QVERIFY(!rig.window.levelFiles().saveTo(path));
            QCOMPARE(readBytes(path), before);
        }
    }

    void theStatusShowsTheLastFrameOfABurst()
    {
        WindowRig rig;
        rig.window.captures().follow(rig.written("burst.txt", QByteArray("16\n").repeated(50)), {});
        QTRY_VERIFY((rig.time.advance(std::chrono::milliseconds(60)),
                     rig.find<StatusLine>().accessibleDescription().contains("frame 50 ")));
    }

    void unusableSettingsGetAMessage()
    {
        const WindowRig rig;
        VERIFY_CONTAINS(StoredSettings::read(rig.written("damaged.ini", "\x01\xff[[[\nnonsense")).problem,
                        "damaged");
        const QString newer = rig.written("newer.ini", "[General]\nversion=2\n");
        VERIFY_CONTAINS(StoredSettings::read(newer).problem, "newer");
        StoredSettings::write({{"theme", "dark"}}, newer);
        QCOMPARE(readBytes(newer), "[General]\nversion=2\n");
    }
};

LOOPSCOPE_TEST(WindowFilesTest)
#include "tst_window_files.moc"
