#include "app/store/chrome_trace.h"
#include "app/store/loader.h"
#include "app/store/recording.h"
#include "app/store/setup.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "tests/fuzz/recording_content.h"
#include "tests/support/presents.h"
#include "tests/support/test.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <random>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class RecordingTest : public QObject {
    Q_OBJECT

    static constexpr const char* awkwardText = "a \"note\"\n<b>\\";

    /// Every kind of event, on three lanes, one of them with frames of its own.
    static Run busyRun(int frames, bool isOfVersion1 = false)
    {
        const char* plan = "..........\n.o..=...o.\n.@....M...\n####++####";
        const auto level = std::make_shared<const Level>(Level::fromPlan(plan, {.gravity = 25.5}, ~0ULL));
        const auto edited = std::make_shared<const Level>(
            isOfVersion1 ? Level::fromPlan(plan)
                         : Level::fromPlan(
                               "..........\n.o--=...E.\n...s..w.u.\n####++####",
                               {.mechanics = {{0.7, 0.9}, Cell{1, 2}, Goal::CoinsThenExit, true, 2, 20, 3}}));
        const auto script = std::make_shared<const KeyScript>(KeyScript::parse("0 R\n412.5 RU\n900 -"));
        const Frames fast{.kind = Frames::Listed,
                          .deltas = std::make_shared<const Deltas>(5 * frames, 6944444ns),
                          .name = "144 Hz",
                          .givenDisplayHz = 144};
        Run run(
            {.lanes = {{"fixed"}, {"godot"}, {"steady", fast}},
             .frames =
                 {.kind = Frames::Captured, .name = "noisy", .givenDisplayHz = 59.94, .recordedHz = 60}},
            {.levels = std::make_shared<const Playlist>(Playlist{level, nullptr, level}), .script = script});
        const std::vector<Event> events{
            event::ScriptEnded{},
            event::KeysChanged{{.right = true, .up = true}},
            event::LoopChanged{1, "bevy:rate=30"},
            event::FramesChanged{
                2, std::make_shared<const Frames>(Frames{.kind = Frames::Captured, .name = "other"})},
            event::LevelsEdited{std::make_shared<const Playlist>(Playlist{edited, level}), 0},
            event::ViewResized{{8, 3.5}},
            event::Refocused{},
            event::Noted{awkwardText},
            event::Restarted{1, PlayMode::Practice, Cell{2, 1}, script,
                             isOfVersion1 ? std::nullopt : std::optional(event::HeadStart{50, 100ms})}};
        static_assert(std::variant_size_v<Event> == 9, "add the new kind of event above");
        std::mt19937_64 random(3);
        for (int frame = 0; frame < frames; ++frame) {
            if (frame % 20 == 19)
                run.post(events[frame / 20 % events.size()]);
            run.advance(Nanoseconds(frame % 97 == 96 ? 0 : 15000000 + random() % 3000000));
        }
        return run;
    }

    /// What version 2 adds: lanes with no loop, with given steps and with no scene; all that a capture holds;
    /// and time after the shared frames.
    static Run runOfEveryKindOfLane()
    {
        const auto given = std::make_shared<GivenSteps>(GivenSteps{"measured"});
        given->traitsSoFar.append({.step = 0.01, .accumulates = true});
        for (int frame = 0; frame < 20; ++frame)
            given->frames.append(
                {{.dt = 0.016, .steps = frame % 3, .step = 0.01, .lastStep = 0.01},
                 {.alpha = true},
                 frame % 4 - 2,
                 frame == 5 ? std::make_shared<const std::vector<double>>(std::vector{0.01, 0.02, 0.03})
                            : nullptr});
        const QByteArray capture =
            presentMonCapture(60, [](int index, Present& row) { row.untilShown = index % 3 * 4; });
        const auto measured = std::make_shared<Measurements>(parseCapture(viewOf(capture), "f").stream());
        measured->loop.set(2, {.steps = 1, .simTime = 1e12});
        measured->marks = {{3, "Level 2"}};
        measured->printed = {{4, "saving"}};
        const Frames longer = Frames::of(Frames::Captured, "game", measured);
        Run run({.lanes = {{""},
                           {.loop = "", .givenSteps = given},
                           {.loop = "godot", .hasScene = false},
                           {"fixed", longer}}},
                {.levels = std::make_shared<const Playlist>(
                     1, std::make_shared<const Level>(Level::fromPlan("......\n@....o\n######")))});
        for (int frame = 0; frame < 20; ++frame)
            run.advance(16ms);
        run.wait(180ms);
        run.post(event::KeysChanged{{.right = true}});
        run.wait(100ms);
        return run;
    }

    static std::vector<double> everyState(const Run& run)
    {
        std::vector<double> values;
        run.replay([&](const World& world, int index) {
            const Lane& lane = world.lanes()[index];
            const Vec drawn = lane.scene() ? lane.scene()->drawnPlayer().position : Vec();
            values.insert(values.end(), {toSeconds(lane.lastFrame().time), lane.lastFrame().shown,
                                         lane.totals().animationError().value_or(0), drawn.x, drawn.y});
        });
        return values;
    }

    static QString errorReading(const QByteArray& bytes)
    {
        return errorFrom([&] { Run::replayed(parseRecording(viewOf(bytes), "f")); });
    }

private slots:
    void replaysBitForBit()
    {
        const QTemporaryDir folder;
        const Run run = busyRun(70000);
        writeRecording(folder.filePath("a"), run.log());
        const Run again = Run::replayed(readRecording(folder.filePath("a")));
        QVERIFY(everyState(again) == everyState(run));
        QCOMPARE(recordingBytes(again.log()), readBytes(folder.filePath("a")));
        const Playlist& levels = *again.log().opening.levels;
        QVERIFY(levels[0] == levels[2] && levels[0]->seed() == ~0ULL);
        QVERIFY(QFileInfo(folder.filePath("a")).size() < 5 * 70000);

        const Capture capture = readCapture(folder.filePath("a"));
        QCOMPARE(capture.format, "recording");
        QVERIFY(capture.deltas() == deltasOf(run.log().clocks[0], 0, 70000));
    }

    void version1StillOpens()
    {
        QVERIFY(everyState(Run::replayed(readRecording(dataPath("formats/recording-1.loopscope")))) ==
                everyState(busyRun(200, true)));
    }

    void aSetUpKeepsItsLevelsMechanics()
    {
        const Setup setup = readSetup(dataPath("formats/setup-2-level.json"));
        QVERIFY(setup.level->has(Kind::Spring) && setup.level->mechanics().airJumps == 1);
        const Setup again = parseSetup(setupToJson(setup), "f");
        QVERIFY(again.level->rules() == setup.level->rules() &&
                std::ranges::equal(again.level->cells(), setup.level->cells()));
        VERIFY_CONTAINS(setupToJson(setup), "\"version\": 2");
    }

    void version2StillOpens()
    {
        QVERIFY(everyState(Run::replayed(readRecording(dataPath("formats/recording-2-level.loopscope")))) ==
                everyState(busyRun(200)));
        const Run sample = Run::replayed(readRecording(dataPath("formats/recording-2.loopscope")));
        QVERIFY(everyState(sample) == everyState(runOfEveryKindOfLane()));
        QCOMPARE(sample.log().events.back().moment, (Moment{500ms, 20}));
        QCOMPARE(sample.now().lanes()[1].loopName(), "measured");
        QCOMPARE(sample.trace(3)["channel:GPUTemperature"][1], 61.0F);
        const Measurements& log = *sample.trace(3).capture();
        QVERIFY(log.loop[2].simTime == 1e12 && std::isnan(log.loop[2].alpha) &&
                std::isnan(log.loop[1].steps));
        QCOMPARE(textsIn(log.marks, 3, 4).front().text, "Level 2");
        QCOMPARE(textsIn(log.printed, 4, 5).front().text, "saving");
        QVERIFY(sample.at({16ms, 1}).lanes()[1].lastFrame().unlogged.alpha);
    }

    void anEmptyRunAndTheBoxAreKept()
    {
        const RunLog log = parseRecording(viewOf(recordingBytes(Run({.boxSpeed = 600}).log())), "f");
        QCOMPARE(log.scenario.boxSpeed, 600.0);
        QCOMPARE(Run::replayed(log).trace(0).size(), 0);
    }

    void everyCutAndChangedByteIsNoticed()
    {
        const QByteArray whole = recordingBytes(busyRun(200).log());
        for (qsizetype at = 0; at < whole.size(); ++at) {
            QByteArray changed = whole;
            changed[at] = static_cast<char>(changed[at] ^ 0x41);
            QVERIFY(errorReading(whole.left(at)).startsWith("f: "));
            // A few bits of zstd's tables are unused, and change nothing.
            QVERIFY(!errorReading(changed).isEmpty() ||
                    recordingBytes(parseRecording(viewOf(changed), "f")) == whole);
            QVERIFY(!errorFrom([&] { parseCapture(viewOf(whole.left(at)), "f"); }).isEmpty());
        }
        VERIFY_CONTAINS(errorReading(whole + "x"), "bytes follow its end");
        VERIFY_CONTAINS(errorReading(QByteArray(whole).replace(14, 1, "\x03")), "version 3");
    }

    void falseContentUnderAGoodChecksumIsReadOrRefused()
    {
        const QByteArray whole = recordingBytes(busyRun(200).log());
        const std::string content = fuzz::contentOfRecording(whole);
        int refused = 0;
        for (std::size_t at = content.find("fixed") - 2; at < content.size();
             at += content[at] == 0 ? 7 : 1) {
            for (const char value : {'\x01', '\x7E', '\xFF'})
                refused +=
                    errorReading(fuzz::packedAsRecording(std::string(content).replace(at, 1, 1, value)))
                            .isEmpty()
                        ? 0
                        : 1;
        }
        QVERIFY(refused > 300);
        VERIFY_CONTAINS(errorReading(fuzz::packedAsRecording("\xFE\xFF\xFF\xFF\x0F")),
                        "the limit is 20 million");
        VERIFY_CONTAINS(errorReading(fuzz::packedAsRecording("\x02\x01")), "0 to 24 hours");
    }

    void aRunThatPacksLikeABombStillOpens()
    {
        RunLog log = Run(Scenario{}).log();
        log.events.assign(300, {Moment(), event::Noted{std::string(1 << 20, 'x')}});
        const QByteArray file = recordingBytes(log);
        log = {};
        QVERIFY(file.size() < 200'000);
        QCOMPARE(parseRecording(viewOf(file), "f").events.size(), 300U);
    }

    void aReplayReportsItsProgressAndCanBeCancelled()
    {
        const QTemporaryDir folder;
        writeRecording(folder.filePath("a"), busyRun(2000).log());
        LoadedFile file{.path = folder.filePath("a")};
        qint64 percent = 0;
        const auto untilHalfway = [&](qint64 done, qint64 total) {
            percent = 100 * done / total;
            return percent < 50;
        };
        QVERIFY_THROWS_EXCEPTION(ReadCancelled, loadFile(file, untilHalfway));
        QVERIFY(file.recording && !file.run);
        QVERIFY(percent >= 50 && percent < 55);
    }

    void aRunThatLostItsStartIsNotSaved()
    {
        Run run(Scenario{});
        run.setByteLimit(1);
        for (int frame = 0; frame < 5000; ++frame)
            run.advance(16ms);
        VERIFY_CONTAINS(errorFrom([&] { recordingBytes(run.log()); }), "oldest frames");
    }

    void theChromeTraceKeepsPerfettosRules()
    {
        Run run = busyRun(200);
        run.measure(0, seriesName::updateCost, "ms", 1.5F);
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        writeChromeTrace(buffer, run);
        std::map<int, qint64> endNs;
        std::map<QString, int> counts;
        for (const auto& value : QJsonDocument::fromJson(buffer.data())["traceEvents"].toArray()) {
            const QJsonObject entry = value.toObject();
            QVERIFY(entry["pid"].toInt() > 0 && entry["tid"].toInt() > 0 && entry["ts"].isDouble());
            ++counts[entry["ph"].toString() + entry["name"].toString()];
            if (entry["ph"] == "X") {
                QCOMPARE(std::llround(entry["ts"].toDouble() * 1000), endNs[entry["tid"].toInt()]);
                endNs[entry["tid"].toInt()] += std::llround(entry["dur"].toDouble(-1) * 1000);
            } else if (entry["ph"] == "C") {
                QVERIFY(entry["args"].toObject().size() == 1 && entry["args"].toObject().begin()->isDouble());
            }
        }
        QCOMPARE(endNs[1], run.momentOf(0, 200).time.count());
        QCOMPARE(counts["Xframe"], 400 + run.trace(2).size());
        QCOMPARE(counts["Mprocess_name"], 3);
        QCOMPARE(counts["Cupdate"], 1);
        QCOMPARE(counts[QString("i") + awkwardText], 1);
    }
};

LOOPSCOPE_TEST(RecordingTest)
#include "tst_recording.moc"
