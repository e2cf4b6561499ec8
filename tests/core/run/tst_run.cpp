#include "core/run/run.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class RunTest : public QObject {
    Q_OBJECT

    static PlaylistPtr playlistOf(const std::vector<std::string>& plans)
    {
        Playlist levels;
        for (const std::string& plan : plans)
            levels.push_back(plan.empty() ? nullptr : std::make_shared<const Level>(Level::fromPlan(plan)));
        return std::make_shared<const Playlist>(levels);
    }

    static PlaylistPtr yard()
    {
        return playlistOf({readBytes(dataPath("reference/game/yard.txt")).toStdString()});
    }

    static void advanceFor(Run& run, int frames)
    {
        for (const Nanoseconds delta : simulatedFrames("hz=50", frames))
            run.advance(delta);
    }

    static bool areAlike(const World& a, const World& b)
    {
        const auto sameLane = [](const Lane& x, const Lane& y) {
            return x.scene()->state() == y.scene()->state() &&
                   x.scene()->drawnFrom() == y.scene()->drawnFrom() &&
                   x.lastFrame().time == y.lastFrame().time && x.lastFrame().shown == y.lastFrame().shown;
        };
        return std::ranges::equal(a.lanes(), b.lanes(), sameLane) &&
               a.campaign().lives() == b.campaign().lives() &&
               a.camera().view().position == b.camera().view().position;
    }

    /// Three lanes, one with frames of its own, under random keys and changes. `seen` gets every frame's
    /// world.
    static Run eventfulRun(std::vector<World>& seen)
    {
        Run run({.lanes = {{"fixed"}, {"godot"}, {"steady", Frames{}}}}, {.levels = yard()});
        const auto growing = std::make_shared<Deltas>();
        run.setOwnFeed(2, Frames{.kind = Frames::Followed, .deltas = growing}.makeFeed());
        std::mt19937 random(3);
        seen = {run.now()};
        for (const Nanoseconds delta : simulatedFrames("noise=1,hitch-chance=1", 2000)) {
            for (auto count = random() % 4; count > 0; --count)
                growing->emplace_back(11ms);
            if (random() % 12 == 0)
                run.post(event::KeysChanged{{random() % 3 == 0, random() % 2 == 0, random() % 2 == 0}});
            if (random() % 300 == 0)
                run.post(event::LoopChanged{1, random() % 2 == 0 ? "variable" : "phaser"});
            run.advance(delta);
            seen.push_back(run.now());
        }
        return run;
    }

private slots:
    void aLaneThatIsAddedHasWhatAReplayWouldGiveIt()
    {
        // Busy stretches, with keys and deaths, take turns with ones in which nothing happens.
        Run run({.lanes = {{"fixed"}, {"variable"}}}, {.levels = yard()});
        std::mt19937 random(4);
        for (const Nanoseconds delta : simulatedFrames("noise=1,hitch-chance=1", 9000)) {
            const std::int64_t frame = run.now().moment().sharedFrames;
            if (frame % 3000 < 600 && random() % 12 == 0)
                run.post(event::KeysChanged{{random() % 3 == 0, random() % 2 == 0, random() % 2 == 0}});
            if (frame == 4000)
                run.post(event::LoopChanged{1, "phaser"});
            run.advance(delta);
        }
        run.post(event::Restarted{});
        RunLog log = run.log();
        log.addLane({"godot"});
        Run whole = Run::replayed(log);
        QVERIFY(run.canTake({"godot"}) && !run.canTake({"godot", Frames{}}));
        Run longer = Run::withLane(run, {"godot"}).value_or(run);
        QVERIFY(whole.now().attempt() > 2);
        advanceFor(whole, 100);
        advanceFor(longer, 100);
        QVERIFY(areAlike(longer.now(), whole.now()));
        for (std::int64_t frame = 1; frame < 9100; frame += 97) {
            QVERIFY(areAlike(longer.at(whole.momentOf(0, frame)), whole.at(whole.momentOf(0, frame))));
            for (int lane = 0; lane < 3; ++lane)
                QCOMPARE(longer.trace(lane)[seriesName::lag][frame],
                         whole.trace(lane)[seriesName::lag][frame]);
        }
        QVERIFY(!Run::withLane(run, {"fixed:rate=10000,max=1000"}));
    }

    void underFixedAScriptPlaysTheSameGameOnAnyDisplay()
    {
        const auto script = std::make_shared<const KeyScript>(
            KeyScript::parse(readBytes(dataPath("reference/game/yard-win.keys")).toStdString()));
        const Opening opening{.levels = yard(), .mode = PlayMode::OneLife, .script = script};
        std::map<std::int64_t, State> afterSteps;
        std::mt19937 random(1);
        int compared = 0;
        for (int display = 0; display < 40; ++display) {
            Run run({}, opening);
            const Lane& lane = run.now().lanes().front();
            const auto settings =
                QString("hz=%1,noise=%2,hitch-chance=1").arg(20 + random() % 300).arg(random() % 5);
            for (const Nanoseconds delta : simulatedFrames(settings, 5000)) {
                run.advance(delta);
                const auto [known, isNew] =
                    afterSteps.try_emplace(lane.totals().steps(), lane.scene()->state());
                QVERIFY(known->second == lane.scene()->state());
                compared += isNew ? 0 : 1;
            }
            QCOMPARE(lane.scene()->state().status, Status::Won);
        }
        QVERIFY(compared > 100'000);
    }

    void anyFrameComesBackExactly()
    {
        std::vector<World> seen;
        const Run run = eventfulRun(seen);
        for (std::size_t frame = 0; frame < seen.size(); frame += 37)
            QVERIFY(areAlike(run.at(run.momentOf(0, frame)), seen[frame]));
        QVERIFY(areAlike(Run::replayed(run.log()).now(), run.now()));
    }

    void aRewoundRunGoesOnAsIfTheRestNeverWas()
    {
        std::vector<World> seen;
        Run run = eventfulRun(seen);
        run.rewind(run.momentOf(0, 700));
        QVERIFY(areAlike(run.now(), seen[700]));
        advanceFor(run, 900);
        QCOMPARE(run.trace(0).size(), 1600);
        QVERIFY(areAlike(Run::replayed(run.log()).at(run.momentOf(0, 1500)), run.at(run.momentOf(0, 1500))));
    }

    void rewindingGivesBackTheMemoryOfEdits()
    {
        Run run({}, {.levels = yard()});
        advanceFor(run, 12);
        const std::int64_t before = run.bytesUsed();
        run.post(event::LevelsEdited{yard()});
        QVERIFY(run.bytesUsed() > before);
        run.rewind(run.momentOf(0, 10));
        QCOMPARE(run.bytesUsed(), before);
    }

    void lanesComeAndGoWithoutDisturbingTheOthers()
    {
        std::vector<World> seen;
        const Run run = eventfulRun(seen);
        RunLog log = run.log();
        log.removeLane(1);
        log.addLane({"fixed"});
        const Run changed = Run::replayed(log);
        QCOMPARE(changed.now().lanes().front().scene()->state(), run.now().lanes().front().scene()->state());
        QCOMPARE(changed.now().lanes()[1].scene()->state(), run.now().lanes()[2].scene()->state());
        QCOMPARE(changed.now().lanes()[2].totals().steps(), run.now().lanes().front().totals().steps());
    }

    void aFrameCanBeSeenOneStepAtATime()
    {
        Run run({.lanes = {{"fixed:rate=200,max=10"}}}, {.levels = yard()});
        run.post(event::KeysChanged{{.right = true}});
        advanceFor(run, 3);
        const auto x = [&](int steps) {
            return run.partWay(run.momentOf(0, 3), 0, steps)
                .lanes()
                .front()
                .scene()
                ->drawnPlayer()
                .position.x;
        };
        QCOMPARE(x(0), run.at(run.momentOf(0, 2)).lanes().front().scene()->state().player.position.x);
        VERIFY_NEAR(x(2) - x(1), 7.0 / 200, 1e-12);
        QCOMPARE(x(run.now().lanes().front().lastFrame().stepping.steps),
                 run.now().lanes().front().scene()->state().player.position.x);
    }

    void theCampaignMovesOnAfterASecond()
    {
        const std::string instantWin = ".o.\n.@.\n###";
        const std::string instantLoss = "o+.\n.@.\n###";
        Run run({.lanes = {{"per-frame:rate=50"}}}, {.levels = playlistOf({instantWin, "", instantLoss})});
        const Campaign& campaign = run.now().campaign();
        advanceFor(run, 50);
        QCOMPARE(campaign.index(), 0);
        advanceFor(run, 1);
        QCOMPARE(campaign.index(), 2);
        advanceFor(run, 2 * 51);
        QCOMPARE(campaign.lives(), 1);
        advanceFor(run, 51);
        QCOMPARE(campaign.index(), 0);
        QCOMPARE(campaign.lives(), 3);

        run.post(event::Restarted{.level = 2, .mode = PlayMode::Practice});
        advanceFor(run, 500);
        QCOMPARE(campaign.index(), 2);
    }

    void anotherLaneWaitsWhereItEnds()
    {
        Run run({.lanes = {{"per-frame:rate=1000"}, {"raw"}}},
                {.levels = playlistOf({".........\n.@.o.....\n#########"})});
        run.post(event::KeysChanged{{.right = true}});
        advanceFor(run, 50);
        QCOMPARE(run.now().lanes()[1].scene()->state().status, Status::Won);
        QVERIFY(run.now().lanes()[1].scene()->state().player.position.x < 3);
        QCOMPARE(run.now().attempt(), 1);
    }

    void theCameraMovesOnlyNearAnEdge()
    {
        Camera camera;
        const Vec level{100, 10};
        camera.centreOn({50, 5}, level);
        camera.follow({55, 5}, level);
        QCOMPARE(camera.view().position, (Vec{35, -6.25}));
        camera.follow({57, 5}, level);
        QCOMPARE(camera.view().position.x, 37.0);
        camera.follow({99, 5}, level);
        QCOMPARE(camera.view().position.x, 70.0);
    }

    void memoryStaysUnderAHundredBytesAFrameAndLane()
    {
        Run run({}, {.levels = yard()});
        advanceFor(run, 100'000);
        QVERIFY2(run.bytesUsed() < 100 * run.trace(0).size(), qPrintable(QString::number(run.bytesUsed())));
    }

    void pastItsLimitARunDropsItsTracesAndThenItsLog()
    {
        Run run({}, {.levels = yard()});
        Run whole({}, {.levels = yard()});
        run.setByteLimit(3 << 20);
        const auto advanceBoth = [&](int frames) {
            for (Run* each : {&run, &whole}) {
                each->post(event::KeysChanged{{.right = true}});
                advanceFor(*each, frames);
            }
        };
        advanceBoth(60'000);
        QVERIFY(run.earliest().sharedFrames > 30'000 && run.log().isWhole);
        QVERIFY(areAlike(Run::replayed(run.log()).now(), whole.now()));
        VERIFY_CONTAINS(whatWasDropped(run).c_str(), "still cover the whole run");
        QCOMPARE(whatWasDropped(whole), "");

        advanceBoth(100'000);
        QVERIFY(run.bytesUsed() < 3 << 20);
        const Moment early = run.momentOf(0, run.earliest().sharedFrames + 5);
        QVERIFY(areAlike(run.at(early), whole.at(early)));
        VERIFY_CONTAINS(errorFrom([&] { Run::replayed(run.log()); }), "dropped");
    }

    void editsWithFewFramesKeepToTheLimit_data()
    {
        QTest::addColumn<int>("framesBetween");
        QTest::newRow("paused") << 0;
        QTest::newRow("stepping") << 1;
    }

    void editsWithFewFramesKeepToTheLimit()
    {
        QFETCH(int, framesBetween);
        std::string plan = "@o" + std::string(298, '.');
        for (int row = 0; row < 300; ++row)
            plan += '\n' + std::string(300, '#');
        Run run({}, {.levels = playlistOf({plan})});
        run.setByteLimit(4 << 20);
        advanceFor(run, 10);
        for (int stroke = 0; stroke < 100; ++stroke) {
            run.post(event::LevelsEdited{playlistOf({plan})});
            advanceFor(run, framesBetween);
            QVERIFY(run.bytesUsed() < 4 << 20);
        }
        QCOMPARE(run.log().isWhole, framesBetween == 0);
        advanceFor(run, 1);
        QVERIFY(areAlike(run.at(run.now().moment()), run.now()));
    }

    void anEventKeepsItsPlaceAmongFramesOfNoLength()
    {
        Run run({.lanes = {{"per-frame"}}}, {.levels = yard()});
        for (int frame = 0; frame < 30; ++frame) {
            if (frame == 20)
                run.post(event::KeysChanged{{.right = true}});
            run.advance(frame == 0 ? 5ms : 0ms);
        }
        const auto x = [](const World& world) { return world.leadScene()->state().player.position.x; };
        VERIFY_NEAR(x(run.now()) - x(run.beginning()), 10 * 7.0 / 60, 1e-9);
        QCOMPARE(x(run.at(run.momentOf(0, 20))), x(run.beginning()));
        QVERIFY(areAlike(Run::replayed(run.log()).now(), run.now()));
    }

    void everyStopOfLanesOfAnyLengthComesBack()
    {
        std::mt19937 random(13);
        const auto someFrames = [&] {
            Deltas deltas(1 + random() % 900);
            std::ranges::generate(deltas, [&] { return 4ms * (random() % 6); });
            return Frames{.kind = Frames::Captured, .deltas = std::make_shared<const Deltas>(deltas)};
        };
        for (int round = 0; round < 20; ++round) {
            const Scenario scenario{.lanes = {{"fixed"}, {"raw", someFrames()}, {"godot", someFrames()}},
                                    .frames = someFrames()};
            Run run(scenario, {.levels = yard()});
            std::map<Moment, World> seen;
            const auto note = [&] {
                seen.try_emplace(run.now().moment(), run.now());
                if (random() % 20 == 0)
                    run.post(event::KeysChanged{{random() % 3 == 0, random() % 2 == 0, random() % 2 == 0}});
            };
            for (const Nanoseconds delta : *scenario.frames.deltas) {
                run.advance(delta);
                note();
            }
            while (const auto wait = run.untilOwnFrame()) {
                run.wait(*wait);
                note();
            }
            for (int lane = 0; lane < 3; ++lane)
                QCOMPARE(run.trace(lane).size(), std::ssize(*scenario.framesOf(lane).deltas));
            const Run again = Run::replayed(run.log());
            const Timeline timeline = run.timeline();
            QCOMPARE(timeline[timeline.size() - 1].end, run.now().moment());
            for (std::int64_t stop = 0; stop < timeline.size(); stop += 29)
                QVERIFY(areAlike(again.at(timeline[stop].end), seen.at(timeline[stop].end)));
        }
    }

    void stepsThatWereGivenPlayAsTheStepperThatTookThem()
    {
        const Deltas deltas = simulatedFrames("hz=144,noise=1,hitch-chance=1", 600);
        const auto given = std::make_shared<GivenSteps>();
        Stepper stepper("steady");
        for (const Nanoseconds delta : deltas)
            given->frames.append({stepper.advance(delta)});
        Run run({.lanes = {{""},
                           {"steady"},
                           {.loop = "", .givenSteps = given},
                           {.loop = "steady", .hasScene = false}}},
                {.levels = yard(), .mode = PlayMode::OneLife});
        run.post(event::KeysChanged{{.right = true}});
        for (const Nanoseconds delta : std::span(deltas).first(30))
            run.advance(delta);
        const std::vector<Lane>& lanes = run.now().lanes();
        QCOMPARE(run.now().leadLane(), 1);
        QCOMPARE(lanes[2].scene()->state(), lanes[1].scene()->state());
        QCOMPARE(lanes[2].totals().animationError(), lanes[3].totals().animationError());
        QVERIFY(!lanes[0].scene() && !lanes[3].scene());
        QVERIFY(run.trace(0)[seriesName::rawDt].size() == 30 &&
                run.trace(0).find(seriesName::steps) == nullptr);
    }

    void keyScriptsReadAsPeopleWriteThem()
    {
        const auto script = KeyScript::parse("# run\r\n  0\tR\r\n\r\n412,5 ru # jump\r\n900 -");
        QCOMPARE(script.toText(), "0 R\n412.5 RU\n900 -\n");
        QCOMPARE(script.at(412'499'999ns), (Keys{.right = true}));
        QCOMPARE(script.at(412'500'000ns), (Keys{.right = true, .up = true}));
        VERIFY_CONTAINS(errorFrom([] { KeyScript::parse("0 R\n5 RX", "a.keys"); }), "a.keys:2:4: 'RX'");
        VERIFY_CONTAINS(errorFrom([] { KeyScript::parse("9 R\n5 L", "a.keys"); }),
                        "a.keys:2:1: '5' is earlier");
        VERIFY_CONTAINS(errorFrom([] { KeyScript::parse("soon R"); }), "not a time");
    }
};

LOOPSCOPE_TEST(RunTest)
#include "tst_run.moc"
