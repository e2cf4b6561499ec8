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
            return x.state() == y.state() && x.previous() == y.previous() &&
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
        Run run({.lanes = {{"fixed"}, {"godot"}, {"steady", FramesInfo{}}}, .levels = yard()});
        const auto growing = std::make_shared<Deltas>();
        run.setOwnFeed(2, std::make_shared<ListedFrames>(growing));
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
    void underFixedAScriptPlaysTheSameGameOnAnyDisplay()
    {
        const auto script = std::make_shared<const KeyScript>(
            KeyScript::parse(readBytes(dataPath("reference/game/yard-win.keys")).toStdString()));
        const Setup setup{
            .lanes = {{"fixed"}}, .levels = yard(), .mode = PlayMode::OneLife, .script = script};
        std::map<std::int64_t, State> afterSteps;
        std::mt19937 random(1);
        int compared = 0;
        for (int display = 0; display < 40; ++display) {
            Run run(setup);
            const Lane& lane = run.now().lead();
            const auto settings =
                QString("hz=%1,noise=%2,hitch-chance=1").arg(20 + random() % 300).arg(random() % 5);
            for (const Nanoseconds delta : simulatedFrames(settings, 5000)) {
                run.advance(delta);
                const auto [known, isNew] = afterSteps.try_emplace(lane.totals().steps(), lane.state());
                QVERIFY(known->second == lane.state());
                compared += isNew ? 0 : 1;
            }
            QCOMPARE(lane.state().status, Status::Won);
        }
        QVERIFY(compared > 100'000);
    }

    void anyFrameComesBackExactly()
    {
        std::vector<World> seen;
        const Run run = eventfulRun(seen);
        for (std::size_t frame = 0; frame < seen.size(); frame += 37)
            QVERIFY(areAlike(run.at(frame), seen[frame]));
        QVERIFY(areAlike(Run(run.log()).now(), run.now()));
    }

    void aRewoundRunGoesOnAsIfTheRestNeverWas()
    {
        std::vector<World> seen;
        Run run = eventfulRun(seen);
        run.rewind(700);
        QVERIFY(areAlike(run.now(), seen[700]));
        advanceFor(run, 900);
        QCOMPARE(run.trace(0).size(), 1600);
        QVERIFY(areAlike(Run(run.log()).at(1500), run.at(1500)));
    }

    void rewindingGivesBackTheMemoryOfEdits()
    {
        Run run({.levels = yard()});
        advanceFor(run, 12);
        const std::int64_t before = run.bytesUsed();
        run.post(event::LevelsEdited{yard()});
        QVERIFY(run.bytesUsed() > before);
        run.rewind(10);
        QCOMPARE(run.bytesUsed(), before);
    }

    void lanesComeAndGoWithoutDisturbingTheOthers()
    {
        std::vector<World> seen;
        const Run run = eventfulRun(seen);
        RunLog log = run.log();
        log.removeLane(1);
        log.addLane({"fixed"});
        const Run changed(log);
        QCOMPARE(changed.now().lead().state(), run.now().lead().state());
        QCOMPARE(changed.now().lanes()[1].state(), run.now().lanes()[2].state());
        QCOMPARE(changed.now().lanes()[2].totals().steps(), run.now().lead().totals().steps());
    }

    void aFrameCanBeSeenOneStepAtATime()
    {
        Run run({.lanes = {{"fixed:rate=200,max=10"}}, .levels = yard()});
        run.post(event::KeysChanged{{.right = true}});
        advanceFor(run, 3);
        const auto x = [&](int steps) { return run.partWay(3, 0, steps).lead().drawnPlayer().position.x; };
        QCOMPARE(x(0), run.at(2).lead().state().player.position.x);
        VERIFY_NEAR(x(2) - x(1), 7.0 / 200, 1e-12);
        QCOMPARE(x(run.now().lead().lastFrame().stepping.steps), run.now().lead().state().player.position.x);
    }

    void theCampaignMovesOnAfterASecond()
    {
        const std::string instantWin = ".o.\n.@.\n###";
        const std::string instantLoss = "o+.\n.@.\n###";
        Run run({.lanes = {{"per-frame:rate=50"}}, .levels = playlistOf({instantWin, "", instantLoss})});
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
        Run run({.lanes = {{"per-frame:rate=1000"}, {"raw"}},
                 .levels = playlistOf({".........\n.@.o.....\n#########"})});
        run.post(event::KeysChanged{{.right = true}});
        advanceFor(run, 50);
        QCOMPARE(run.now().lanes()[1].state().status, Status::Won);
        QVERIFY(run.now().lanes()[1].state().player.position.x < 3);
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
        Run run({.levels = yard()});
        advanceFor(run, 100'000);
        QVERIFY2(run.bytesUsed() < 100 * run.lastFrame(), qPrintable(QString::number(run.bytesUsed())));
    }

    void pastItsLimitARunDropsItsOldestFrames()
    {
        Run run({.levels = yard()});
        Run whole({.levels = yard()});
        run.setByteLimit(1 << 20);
        for (Run* each : {&run, &whole}) {
            each->post(event::KeysChanged{{.right = true}});
            advanceFor(*each, 60'000);
        }
        QVERIFY(run.firstFrame() > 30'000);
        QVERIFY(run.bytesUsed() < 1'300'000);
        QVERIFY(areAlike(run.at(run.firstFrame() + 5), whole.at(run.firstFrame() + 5)));
        VERIFY_CONTAINS(errorFrom([&] { return Run(run.log()).lastFrame(); }), "dropped");
    }

    void keyScriptsReadAsPeopleWriteThem()
    {
        const auto script = KeyScript::parse("\xEF\xBB\xBF# run\r\n  0\tR\r\n\r\n412,5 ru # jump\r\n900 -");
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
