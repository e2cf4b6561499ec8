#include "app/captures/capture_follower.h"
#include "app/panels/capture_dialog.h"
#include "app/panels/capture_guide.h"
#include "app/store/loader.h"
#include "app/store/recording.h"
#include "core/run/run.h"
#include "tests/support/test.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QRadioButton>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTextBrowser>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class OpeningCapturesTest : public QObject {
    Q_OBJECT

    QString file(const QString& name, const QByteArray& bytes) const
    {
        writeBytes(m_folder.filePath(name), bytes);
        return m_folder.filePath(name);
    }

    /// Empty where there are no named pipes.
    QString namedPipe([[maybe_unused]] const QString& name) const
    {
#ifdef Q_OS_UNIX
        if (mkfifo(qPrintable(m_folder.filePath(name)), 0600) == 0)
            return m_folder.filePath(name);
#endif
        return {};
    }

    static void append(const QString& path, const QByteArray& bytes)
    {
        QFile out(path);
        QVERIFY(out.open(QIODevice::Append));
        out.write(bytes);
    }

    static LoadedFile loadNow(const QString& path)
    {
        LoadedFile loaded{.path = path, .options = {.namesFlags = false}};
        loadFile(loaded);
        return loaded;
    }

    static QPushButton* openButton(const QDialog& dialog)
    {
        return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
    }

    QTemporaryDir m_folder;

private slots:
    void anUnchangedFileIsNotReadAgain()
    {
        CaptureLoader loader;
        std::vector<LoadedFile> files;
        connect(&loader, &CaptureLoader::loaded, this, [&](const LoadedFile& one) { files.push_back(one); });
        const QString path = file("same", "16\n17\n");
        loader.load(path);
        loader.load(path);
        QVERIFY(files.empty());
        QTRY_VERIFY(loader.pending().isEmpty());
        loader.load(path);
        QTRY_COMPARE(files.size(), 2U);
        QCOMPARE(files[1].capture, files[0].capture);
        loader.load(path, {.unit = TimeUnit::Second});
        QTRY_COMPARE(files.size(), 3U);
        QCOMPARE(files[2].capture->deltas().front(), 16s);
        append(path, "18\n");
        loader.load(path);
        QTRY_COMPARE(files.size(), 4U);
        QCOMPARE(files[3].capture->deltas().size(), 3U);
    }

    void aRecordingComesReplayedAndABadFileFails()
    {
        Run run(Scenario{});
        run.advance(20ms);
        CaptureLoader loader;
        LoadedFile result;
        connect(&loader, &CaptureLoader::loaded, this, [&](const LoadedFile& one) { result = one; });
        QSignalSpy failed(&loader, &CaptureLoader::failed);
        loader.load(file("recorded", recordingBytes(run.log())));
        loader.load(file("bad", "16\nx\n"));
        QTRY_VERIFY(result.run && failed.size() == 1);
        QCOMPARE(result.run->momentOf(0, 1).time, 20ms);
        VERIFY_CONTAINS(failed[0][1].toString(), "bad:2:1");
    }

    void fiveLoadAtOnceAndCanBeCancelled()
    {
        CaptureLoader loader;
        QSignalSpy loaded(&loader, &CaptureLoader::loaded);

        for (int index = 0; index < CaptureLoader::mostAtOnce; ++index) {
            const QString silent = namedPipe("silent" + QString::number(index));
            if (silent.isEmpty())
                QSKIP("no named pipes");
            loader.load(silent);
        }
        loader.load(file("sixth", "16\n"));
        QVERIFY(!loaded.wait(150));
        loader.cancel(loader.pending().first());
        QTRY_VERIFY(loaded.size() == 1);
        QCOMPARE(loader.pending().size(), 4);
    }

    void followingSkipsOtherOutput()
    {
        FollowedCapture capture("f", {});
        capture.feed("{\"engine\": 4}\nStarting 3 threads\n16.5\n-1\nnan\n1");
        QCOMPARE(capture.takeFrames().deltas, Deltas{16500us});
        capture.feed("7\r\n" + std::string(3 << 20, 'x'));
        capture.feed("5\n18,5 ms\n");
        QCOMPARE(capture.takeFrames().deltas, (Deltas{17ms, 18500us}));
        QCOMPARE(capture.takeWarnings(), QStringList());
    }

    void followingWaitsForTheGamesStream()
    {
        FollowedCapture capture("f", {});
        capture.feed("Application,ProcessID,SwapChainAddress,FrameTime\ndwm.exe,1,0,5\n");
        QCOMPARE(capture.takeFrames().deltas, Deltas());
        capture.feed("game,2,0,6\nwarning: slow\ndwm.exe,1,0,7\ngame,2,0,8\n");
        QCOMPARE(capture.takeFrames().deltas, (Deltas{6ms, 8ms}));
        VERIFY_CONTAINS(capture.takeWarnings().join(' '), "following game");
    }

    void followingGoesOnWhenTheGameChangesItsStream_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("stream");
        QTest::addColumn<int>("frames");
        QTest::addColumn<QString>("warning");
        const auto rows = [](const char* text, int count) { return QByteArray(text).repeated(count); };
        const QByteArray first = rows("game.exe,1,0xA,16\ndwm.exe,9,0,8\n", 20);
        QTest::newRow("new swap chain")
            << first + rows("game.exe,1,0xB,16\n", 30) << "" << 50 << "now following game.exe (1:0xB)";
        QTest::newRow("two restarts")
            << first + rows("game.exe,2,0xA,16\n", 30) + rows("game.exe,3,0xC,16\n", 10) << "" << 60
            << "(3:0xC)";
        QTest::newRow("a second window")
            << first + rows("game.exe,1,0xA,16\ngame.exe,1,0xB,8\ngame.exe,1,0xB,8\n", 9) +
                   rows("game.exe,1,0xB,8\n", 40) + "game.exe,1,0xA,16\n"
            << "" << 30 << "";
        QTest::newRow("which outlives the first")
            << first + rows("game.exe,1,0xB,16\ngame.exe,1,0xA,16\n", 5) + rows("game.exe,1,0xB,16\n", 200)
            << "" << 225 << "now following";
        QTest::newRow("another program") << first + rows("tool.exe,5,0xA,16\n", 300) << "" << 20 << "";
        QTest::newRow("one stream was asked for")
            << first + rows("game.exe,1,0xB,16\n", 30) << "1:0xA" << 20 << "without --stream";
    }

    void followingGoesOnWhenTheGameChangesItsStream()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QString, stream);
        QFETCH(int, frames);
        QFETCH(QString, warning);
        const std::string text = "Application,ProcessID,SwapChainAddress,FrameTime\n" + rows.toStdString();
        for (const std::size_t pieceSize : {text.size(), std::size_t{50}}) {
            FollowedCapture capture("f", {.process = "game", .stream = stream});
            Deltas seen;
            for (std::size_t at = 0; at < text.size(); at += pieceSize) {
                capture.feed(text.substr(at, pieceSize));
                std::ranges::copy(capture.takeFrames().deltas, std::back_inserter(seen));
            }
            QCOMPARE(seen, Deltas(frames, 16ms));
            const QString warnings = capture.takeWarnings().join(' ');
            QCOMPARE(warnings.isEmpty(), warning.isEmpty());
            VERIFY_CONTAINS(warnings, warning);
        }
    }

    void aRotatedFileIsReadToItsEnd()
    {
        const QString path = file("rotated", "10\n");
        CaptureFollower follower(path, {});
        Deltas seen;
        connect(&follower, &CaptureFollower::framesArrived, this, [&](const Measurements& more) {
            seen.insert(seen.end(), more.deltas.begin(), more.deltas.end());
        });
        QTRY_COMPARE(seen.size(), 1U);
        QVERIFY(QFile::rename(path, path + ".1"));
        file("rotated", "");
        append(path + ".1", "11\n12");
        append(path, "10\n20\n");
        QTRY_COMPARE(seen, (Deltas{10ms, 11ms, 12ms, 10ms, 20ms}));
    }

    void neitherALongerCopyNorACutLineAddsAFrame()
    {
        const QString path = file("copied", "10\n11\n");
        CaptureFollower follower(path, {});
        Deltas seen;
        connect(&follower, &CaptureFollower::framesArrived, this, [&](const Measurements& more) {
            seen.insert(seen.end(), more.deltas.begin(), more.deltas.end());
        });
        QTRY_COMPARE(seen.size(), 2U);
        QCOMPARE(std::rename(qPrintable(file("copy", "10\n11\n12\n1")), qPrintable(path)), 0);
        QTRY_COMPARE(seen, (Deltas{10ms, 11ms, 12ms}));
        file("copied", "20\n");
        QTRY_COMPARE(seen, (Deltas{10ms, 11ms, 12ms, 20ms}));
    }

    void aLevelIsNotTakenForAnotherKindOfFile()
    {
        QCOMPARE(kindOfFile(dataPath("cases/runs.json")), FileKind::Levels);
        for (const QByteArray name : {"Info", "MsBetweenPresents", "traceEvents", "loopscope-setup"})
            QCOMPARE(kindOfBytes("{\"" + name + "\": [\"#####\", \"#@.o#\", \"#####\"]}"), FileKind::Levels);
        QCOMPARE(kindOfBytes("{\"Runs\": [{\"CaptureData\": {\"MsBetweenPresents\": [16"), FileKind::Capture);
        QCOMPARE(kindOfBytes("{\"traceEvents\": [{\"ph\": \"X\""), FileKind::Capture);
    }

    void followingSaysWhatIsAmiss()
    {
        const auto warningsFor = [](const QByteArray& line) {
            FollowedCapture capture("f", {});
            capture.feed(line.repeated(400).toStdString());
            capture.takeFrames();
            return capture.takeWarnings().join(' ');
        };
        VERIFY_CONTAINS(warningsFor("0.0167\n"), "--unit s");
        VERIFY_CONTAINS(warningsFor("score=16\n"), "no frame times so far");
    }

    void aGrowingFileSurvivesBeingRewritten()
    {
        const QString path = file("growing", "10\n");
        CaptureFollower follower(path, {});
        Deltas seen;
        connect(&follower, &CaptureFollower::framesArrived, this, [&](const Measurements& more) {
            seen.insert(seen.end(), more.deltas.begin(), more.deltas.end());
        });
        QSignalSpy warned(&follower, &CaptureFollower::warned);
        QTRY_COMPARE(seen, Deltas{10ms});
        append(path, "11\n");
        QTRY_COMPARE(seen.size(), 2U);
        file("growing", "1\n");
        QTRY_COMPARE(seen.size(), 3U);
        QVERIFY(QFile::remove(path));
        file("growing", "20\n21\n");
        QTRY_COMPARE(seen, (Deltas{10ms, 11ms, 1ms, 20ms, 21ms}));
        QCOMPARE(warned.size(), 2);
    }

    void aLongFileIsFollowedInBoundedBatches()
    {
        constexpr std::size_t frames = 400'000;
        CaptureFollower follower(file("long", QByteArray("16.5\n").repeated(frames)), {});
        std::size_t seen = 0;
        std::size_t largest = 0;
        connect(&follower, &CaptureFollower::framesArrived, this, [&](const Measurements& more) {
            seen += more.deltas.size();
            largest = std::max(largest, more.deltas.size());
        });
        QTRY_COMPARE_WITH_TIMEOUT(seen, frames, 20'000);
        QVERIFY(largest < frames / 2);
    }

    void aPipeEndsAndASilentOneCanBeLeft()
    {
        const QString path = namedPipe("game");
        if (path.isEmpty())
            QSKIP("no named pipes");
        const CaptureFollower silent(namedPipe("mute"), {});
        CaptureFollower follower(path, {});
        QSignalSpy ended(&follower, &CaptureFollower::ended);
        std::size_t frames = 0;
        connect(&follower, &CaptureFollower::framesArrived, this,
                [&](const Measurements& more) { frames += more.deltas.size(); });
        writeBytes(path, "hello\n16\n17");
        QTRY_COMPARE(ended.size(), 1);
        QCOMPARE(frames, 2U);

        CaptureFollower missing(m_folder.filePath("missing"), {});
        QVERIFY(QSignalSpy(&missing, &CaptureFollower::failed).wait());
    }

    void theDialogProposesStreamAndDisplay()
    {
        QByteArray text = "Application,ProcessID,SwapChainAddress,FrameTime\n<b>game,2,0,NA\n";
        for (int frame = 0; frame < 300; ++frame)
            text += "dwm.exe,1,0," + QByteArray::number(5 + frame * frame % 17) + "\n<b>game,2,0,20\n";
        CaptureDialog dialog(loadNow(file("two.csv", text)), true);
        dialog.show();
        VERIFY_CONTAINS(dialog.findChild<QLabel*>("notes")->text(), "Skipped 1 row");
        QVERIFY(!dialog.findChild<QComboBox*>("column")->isVisible());
        QCOMPARE(dialog.choice().frames.label(), "two.csv, <b>game (2:0)");
        QCOMPARE(dialog.choice().frames.displayHz(), 50.0);
        QVERIFY(dialog.choice().loop.empty() && !dialog.choice().overlay);

        QTest::keyClick(dialog.findChild<QDoubleSpinBox*>("rate"), Qt::Key_Up);
        QTest::keyClicks(dialog.findChild<QComboBox*>("engine"), "god");
        QTest::keyClick(dialog.findChild<QRadioButton*>("overlay"), Qt::Key_Space);
        QCOMPARE(dialog.choice().frames.displayHz(), 51.0);
        QVERIFY(dialog.choice().loop == "godot" && dialog.choice().overlay);
        QTest::keyClick(dialog.findChild<QComboBox*>("refresh"), Qt::Key_Down);
        QCOMPARE(dialog.choice().frames.displayHz(), 0.0);
        QTest::keyClick(dialog.findChild<QComboBox*>("stream"), Qt::Key_Up);
        QCOMPARE(dialog.choice().frames.deltas->front(), 5ms);
    }

    void theDialogAsksForColumnAndUnit()
    {
        CaptureDialog dialog(loadNow(file("table.csv", "name,cost_us,wait_us\na,16000,1\nb,17000,1\n")),
                             false);
        dialog.show();
        auto* column = dialog.findChild<QComboBox*>("column");
        QVERIFY(column->isVisible() && !openButton(dialog)->isEnabled());
        QTest::keyClick(column, Qt::Key_Down);
        QTRY_VERIFY(dialog.findChild<QLabel*>("notes")->text().contains("no row has a frame time"));
        QTest::keyClick(column, Qt::Key_Down);
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QCOMPARE(*dialog.choice().frames.deltas, (Deltas{16ms, 17ms}));
        QTest::keyClick(dialog.findChild<QComboBox*>("unit"), Qt::Key_Down);
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QTest::mouseClick(openButton(dialog), Qt::LeftButton);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(*dialog.choice().frames.deltas, (Deltas{16us, 17us}));
    }

    void theDialogStartsOnTheLikelyUnitAndHoldsStill_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("list") << QByteArray("0.016\n").repeated(60);
        QTest::newRow("table") << "frame,deltaTime\n" + QByteArray("1,0.016\n").repeated(60);
    }

    void theDialogStartsOnTheLikelyUnitAndHoldsStill()
    {
        QFETCH(QByteArray, bytes);
        CaptureDialog dialog(loadNow(file("seconds.txt", bytes)), false);
        dialog.show();
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QCOMPARE(dialog.choice().frames.deltas->front(), 16ms);
        QVERIFY(dialog.choice().frames.measured->warnings.empty());
        const auto places = [&] {
            QCoreApplication::processEvents();
            QList<QRect> rects{dialog.findChild<QDialogButtonBox*>()->geometry()};
            for (const QComboBox* box : dialog.findChildren<QComboBox*>())
                rects << box->geometry();
            return rects;
        };
        const QList<QRect> before = places();

        QTest::keyClick(dialog.findChild<QComboBox*>("unit"), Qt::Key_Down);
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QCOMPARE(dialog.choice().frames.deltas->front(), 16us);
        const QString notes = dialog.findChild<QLabel*>("notes")->text();
        VERIFY_CONTAINS(notes, "look like seconds");
        QVERIFY(!notes.contains("--") && !notes.contains("fps"));
        QTest::keyClick(dialog.findChild<QComboBox*>("engine"), Qt::Key_Down);
        QCOMPARE(places(), before);
    }

    void theDialogTakesRisingNumbersForTimestamps_data()
    {
        QTest::addColumn<qint64>("first");
        QTest::newRow("since the start") << qint64{5000};
        QTest::newRow("since 1970") << qint64{1'700'000'000'000};
    }

    void theDialogTakesRisingNumbersForTimestamps()
    {
        QFETCH(qint64, first);
        QByteArray text;
        for (int frame = 0; frame <= 100; ++frame)
            text += QByteArray::number(first + qint64{20} * frame) + '\n';
        CaptureDialog dialog(loadNow(file(QString::number(first), text)), false);
        dialog.show();
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QVERIFY(dialog.findChild<QCheckBox*>("timestamps")->isChecked());
        QCOMPARE(*dialog.choice().frames.deltas, Deltas(100, 20ms));

        QTest::keyClick(dialog.findChild<QDoubleSpinBox*>("skip"), Qt::Key_Up);
        QTRY_VERIFY(openButton(dialog)->isEnabled());
        QCOMPARE(dialog.choice().frames.deltas->size(), 50U);
    }

    void messagesForTheWindowNameNoFlags()
    {
        QByteArray rising;
        for (int frame = 1; frame < 99; ++frame)
            rising += QByteArray::number(frame * 16) + '\n';
        CaptureLoader loader;
        QStringList messages;
        connect(&loader, &CaptureLoader::loaded, this,
                [&](const LoadedFile& one) { messages << one.capture->warnings(); });
        connect(&loader, &CaptureLoader::failed, this,
                [&](const QString&, const QString& why) { messages << why; });
        loader.load(file("rising", rising));
        loader.load(file("micro", "16667\n"));
        loader.load(file("long", "86400001\n"));
        loader.load(file("empty", "fps,frametime\n1,NA\n"));
        loader.load(file("nameless", "16\n"), {.process = "game"});
        QTRY_COMPARE(messages.size(), 5);
        QCOMPARE(messages.filter("--"), QStringList());
    }

    void theGuideCopiesItsSnippets()
    {
        CaptureGuide guide;
        guide.show();
        auto* browser = guide.findChild<QTextBrowser*>();
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Return})
            QTest::keyClick(browser, key);
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("#include <loopscope/log.h>"));
    }
};

LOOPSCOPE_TEST(OpeningCapturesTest)
#include "tst_opening_captures.moc"
