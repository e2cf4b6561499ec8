#include "core/run/run.h"
#include "core/solve/check.h"
#include "tests/core/solve/replay.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;

class CheckTest : public QObject {
    Q_OBJECT

    /// Rows may be separated by slashes.
    static Level levelOf(QString plan, Rules rules = {})
    {
        return Level::fromPlan(plan.replace('/', '\n').toStdString(), rules);
    }

    static Level referenceLevel(const QString& name)
    {
        return levelOf(readBytes(dataPath("reference/game/" + name)));
    }

    static QStringList starterPlans()
    {
        return QString(readBytes(sourcePath("resources/levels/starter.txt"))).split("\n\n");
    }

    static CheckResult checked(const Level& level, double rate)
    {
        return checkLevel(level, {.rate = rate, .mostWork = 1'000'000'000});
    }

    static QString summaryOf(const CheckResult& result)
    {
        return QString::fromStdString(std::string(verdictName(result.verdict)) + ": " + result.reason);
    }

    static void verifyWinnable(const Level& level, double rate)
    {
        const CheckResult result = checked(level, rate);
        QVERIFY2(result.verdict == Verdict::Winnable,
                 qPrintable(summaryOf(result) + QString(" at %1").arg(rate)));
        const KeyScript saved = KeyScript::parse(result.route->toText());
        QCOMPARE(replayed(level, saved, rate, result.seconds).status, Status::Won);
        QCOMPARE(replayed(level, saved, rate, result.seconds - 1 / rate).status, Status::Playing);
    }

    static QString sky(int rows, int width) { return (QString(width, '.') + '/').repeated(rows); }

private slots:
    void findsRoutes_data()
    {
        QTest::addColumn<QString>("plan");
        int number = 0;
        for (const QString& plan : starterPlans())
            QTest::addRow("starter %d", ++number) << plan;
        QCOMPARE(number, 8);

        QTest::newRow("waiting for lava") << "###v#####|####v###/###.#####.####.###/###.#####.####.###/"
                                             "................../@................o/##################";
        const QString rock(24, '#');
        QTest::newRow("waiting long for lava far below") << "......" + rock + "/.@...." + rock + '/' +
                                                                ("####.." + rock + '/').repeated(14) +
                                                                sky(1, 30) + "....................=........o";
        QTest::newRow("stomping a monster")
            << "........######/........######/........######/........######/........######/"
               "............../@..........M.o/##############";
        const QString shaft = "#..##################/";
        QTest::newRow("the far coin before the drop")
            << "...................../....@...............o/" + shaft.repeated(7) +
                   "...................../.o.o.o.o.o.o.o.o.o.o./#####################";
        QTest::newRow("the near coins lie past a drop") << sky(1, 40) + "..@" + QString(36, '.') + "o/" +
                                                               (".." + QString(38, '#') + '/').repeated(7) +
                                                               "oo" + QString(38, '#');
    }

    void findsRoutes()
    {
        QFETCH(QString, plan);
        for (const double rate : {30.0, 60.0, 144.0})
            verifyWinnable(levelOf(plan), rate);
    }

    void findsRoutesThroughTheBooksLevels()
    {
        if (!QFile::exists(publicPath("levels/book-levels.js")))
            QSKIP("The book's levels are not here");
        const QStringList parts = QString(readBytes(publicPath("levels/book-levels.js"))).split('`');
        QCOMPARE(parts.size(), 11);
        for (int index = 1; index < parts.size(); index += 2) {
            for (const double rate : {30.0, 60.0, 144.0})
                verifyWinnable(levelOf(parts[index]), rate);
        }
    }

    void provesLevelsUnwinnable_data()
    {
        QTest::addColumn<QString>("plan");
        QTest::addColumn<QString>("reason");
        QTest::newRow("no coins") << "../@./##" << "no coins";
        QTest::newRow("sealed") << QString(readBytes(dataPath("reference/game/sealed.txt")))
                                << "the coin at row 4, column 12 is sealed off by walls";
        QTest::newRow("stuck") << "#../@.o/###" << "starts stuck in a wall";
        QTest::newRow("narrow") << "..#../..#../@...o/#####" << "row 3, column 5 is behind a gap too narrow";
        QTest::newRow("high") << "..o../" + sky(6, 5) + "@..../#####" << "row 1, column 3 is too high";
        QTest::newRow("a tall wall") << sky(3, 7) + QString("...#.../").repeated(5) + "@..#..o/#######"
                                     << "is behind a wall that no jump";
        QTest::newRow("far") << sky(7, 18) + "@................o/###++++++++++++###/###++++++++++++###"
                             << "row 8, column 18 is too far over lava";
        QTest::newRow("a curtain of lava") << "..++../..++../@.++.o/######" << "is cut off by lava";
        QTest::newRow("two one-way drops")
            << "......./...@.../" + QString("..###../").repeated(7) + "o.###.o/#######"
            << "the coins at row 10, column 1 and at row 10, column 7 cannot both be taken";
        QTest::newRow("a drip that never falls") << "..v../@.v.o/#####" << "is guarded";
    }

    void provesLevelsUnwinnable()
    {
        QFETCH(QString, plan);
        QFETCH(QString, reason);
        for (const double rate : {30.0, 60.0, 144.0}) {
            if (rate > 30 && reason == "is guarded")
                continue; // too many states
            const CheckResult result = checked(levelOf(plan), rate);
            VERIFY_CONTAINS(summaryOf(result), "unwinnable: ");
            VERIFY_CONTAINS(summaryOf(result), reason);
            QVERIFY(!result.route);
        }
    }

    void theSeventhCellDependsOnTheRate()
    {
        const Level level = referenceLevel("seventh-cell.txt");
        for (const double rate : {30.0, 60.0}) {
            const CheckResult result = checked(level, rate);
            VERIFY_CONTAINS(summaryOf(result), "unwinnable: the coin at row 4, column 5 is too high");
            QCOMPARE(result.missedCoins, (std::vector<Cell>{{4, 3}}));
            QVERIFY(result.reached.contains({4, 4}));
            QVERIFY(!result.reached.contains({4, 2}));
        }
        verifyWinnable(level, 144);
    }

    void aFastFallPassesThroughAThinFloor()
    {
        int fallsThrough = 0;
        for (int drop = 36; drop < 42; ++drop) {
            const Level level = levelOf(".../.@./" + sky(drop, 3) + "###/" + sky(8, 3) + ".o./###");
            QCOMPARE(checked(level, 60).verdict, Verdict::Unwinnable);
            if (replayed(level, {}, 10, 20).status == Status::Won) {
                verifyWinnable(level, 10);
                ++fallsThrough;
            }
        }
        QVERIFY(fallsThrough > 0);
    }

    void theFloorUnderShallowLavaCanBeJumpedFrom()
    {
        const Level level = levelOf(sky(7, 18) + "@................o/###++++++++++++###/##################");
        verifyWinnable(level, 8);
        QCOMPARE(checked(level, 60).verdict, Verdict::Unwinnable);
    }

    void oneLongStepLeavesTheLavaThatThePlayerStartsIn()
    {
        const Level level = levelOf("+../@../.../.o./###");
        verifyWinnable(level, 5);
        QCOMPARE(checked(level, 60).verdict, Verdict::Unwinnable);
    }

    void aCoinOnTheFloorIsWonOrSteppedOver()
    {
        for (const double rate : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 10.0}) {
            for (int column = 1; column < 16; ++column) {
                QString floor = '@' + QString(24, '.');
                floor[column] = 'o';
                const Level level = levelOf(sky(3, 25) + floor + '/' + QString(25, '#'));
                if (replayed(level, KeyScript::parse("0 R"), rate, 6).status == Status::Won) {
                    verifyWinnable(level, rate);
                } else if (const CheckResult result = checked(level, rate); result.route) {
                    // Going to and fro rounds the player's place, and so can turn a graze into a touch.
                    QCOMPARE(rate, 5.0);
                    verifyWinnable(level, rate);
                } else {
                    VERIFY_CONTAINS(
                        summaryOf(result),
                        QString("unwinnable: the coin at row 4, column %1 is stepped over").arg(column + 1));
                }
            }
        }
    }

    void longStepsGetTheirOwnReasons_data()
    {
        QTest::addColumn<QString>("plan");
        QTest::addColumn<double>("rate");
        QTest::addColumn<QString>("reason");
        const char* steps = "each step moves the player too far";
        QTest::newRow("a fall that never starts") << "../@./../../o./##" << 1.0 << steps;
        QTest::newRow("a stride that ends in a post") << sky(6, 9) + "@..#...o./#########" << 1.0 << "";
        QTest::newRow("a stride that ends in lava")
            << sky(6, 16) + "@......+......o./################" << 1.0 << steps;
        QTest::newRow("no jump at all") << "../o./../@./##" << 1.0 << "is too high";
        QTest::newRow("a wall at any rate")
            << sky(3, 16) + QString(".......#......../").repeated(8) + "@......#......o./################"
            << 1.0 << "is behind a wall that no jump";
        QTest::newRow("sealed") << "...###/...#.#/@..#o#/######" << 2.0 << "is sealed off";
    }

    void longStepsGetTheirOwnReasons()
    {
        QFETCH(QString, plan);
        QFETCH(double, rate);
        QFETCH(QString, reason);
        const CheckResult result = checked(levelOf(plan), rate);
        QCOMPARE(result.verdict, reason.isEmpty() ? Verdict::Winnable : Verdict::Unwinnable);
        VERIFY_CONTAINS(summaryOf(result), reason);
    }

    void aCoinThatAFallSkipsIsNotTooHigh()
    {
        int skipped = 0;
        for (int drop = 60; drop < 70; ++drop) {
            const Level level = levelOf("./@/" + sky(drop, 1) + "o/" + sky(12, 1) + '#');
            if (const CheckResult result = checked(level, 15); result.verdict != Verdict::Winnable) {
                VERIFY_CONTAINS(summaryOf(result), "each step moves the player too far");
                ++skipped;
            }
        }
        QVERIFY(skipped > 0);
    }

    void reasonsSpeakOfTheGoal_data()
    {
        QTest::addColumn<QString>("plan");
        QTest::addColumn<int>("goal");
        QTest::addColumn<QString>("summary");
        const auto row = [](const char* name, const QString& plan, Goal goal, const char* summary) {
            QTest::newRow(name) << plan << int(goal) << summary;
        };
        row("idle coin", "...#./@.E#o/#####", Goal::Exit, "winnable: a route reaches the exit");
        row("sealed exit", "..#../@o#.E/#####", Goal::CoinsThenExit,
            "unwinnable: the exit at row 2, column 5 is sealed off");
        row("high exit", "E../" + sky(8, 3) + "@../###", Goal::Exit,
            "unwinnable: the exit at row 1, column 1 is too high");
        row("spring", "E../" + sky(8, 3) + "@.s/###", Goal::Exit, "winnable");
        row("no exit", ".../@.o/###", Goal::Exit, "unwinnable: the level has no exit");
        row("under a platform", ".../@../---/.../..E/###", Goal::Exit,
            "the exit at row 5, column 3 is under a one-way platform");
        row("no way out", "...../@E.../###../" + QString("###../").repeated(9) + "###.o/#####",
            Goal::CoinsThenExit,
            "unwinnable: the exit cannot be reached once the coin at row 13, column 5 is taken");
        row("edge", "...#../@..#../######", Goal::RightEdge, "the player gets no further than column 3");
        row("starts at the edge", "..#/..@/###", Goal::RightEdge, "winnable: a route reaches the right edge");
        row("unsimulated", "..../@uo./####", Goal::Coins,
            "unknown: the cell at row 2, column 2 is not simulated");
    }

    void reasonsSpeakOfTheGoal()
    {
        QFETCH(QString, plan);
        QFETCH(int, goal);
        QFETCH(QString, summary);
        VERIFY_CONTAINS(summaryOf(checked(levelOf(plan, {.mechanics = {.goal = Goal(goal)}}), 60)), summary);
    }

    void airJumpsAndAnOpenTopAreUsedAndBounded()
    {
        const QString high = "o../" + sky(9, 3) + "@../###";
        verifyWinnable(levelOf(high, {.mechanics = {.airJumps = 1}}), 60);
        VERIFY_CONTAINS(
            summaryOf(checked(levelOf("o../" + sky(12, 3) + "@../###", {.mechanics = {.airJumps = 1}}), 60)),
            "too high");
        verifyWinnable(levelOf("..#../@.#.o/#####", {.mechanics = {.openAbove = true}}), 60);
        verifyWinnable(levelOf("..#../@...o/#####", {.mechanics = {.playerSize = {0.8, 0.9}}}), 60);
    }

    void usesTheLevelsOwnRules()
    {
        const QString high = sky(3, 5) + "..o../" + sky(8, 5) + "@..../#####";
        QCOMPARE(checked(levelOf(high), 60).verdict, Verdict::Unwinnable);
        verifyWinnable(levelOf(high, {.jumpSpeed = 25}), 60);
        verifyWinnable(levelOf(high, {.gravity = 3}), 60);

        const QString pit = sky(7, 16) + "@..............o/##............##";
        verifyWinnable(levelOf(pit), 60);
        VERIFY_CONTAINS(summaryOf(checked(levelOf(pit, {.lavaBelow = true}), 60)), "too far over lava");
        verifyWinnable(levelOf(pit, {.runSpeed = 14, .lavaBelow = true}), 60);
        verifyWinnable(levelOf(pit, {.runSpeed = 0.5}), 60);
    }

    void copesWithExtremeRulesAndRates()
    {
        const QString plan = sky(3, 6) + "@....o/######";
        for (const double rate : {1.0, 59.94, 10'000.0}) {
            for (const double value : {1e-300, 1e-6, 1e6, 1e300}) {
                for (const Rules& rules :
                     {Rules{.runSpeed = value}, Rules{.gravity = value}, Rules{.jumpSpeed = value}}) {
                    const Level level = levelOf(plan, rules);
                    const CheckResult result = checkLevel(level, {.rate = rate, .mostWork = 1'000'000});
                    // Walking wins whatever the gravity and the jump, given strides that cannot miss the
                    // coin.
                    if (rules.runSpeed == 7 && rate > 1)
                        QVERIFY2(result.verdict != Verdict::Unwinnable, result.reason.c_str());
                    if (result.route)
                        QCOMPARE(replayed(level, *result.route, rate, result.seconds).status, Status::Won);
                }
            }
        }
        verifyWinnable(levelOf(plan), 10'000);
    }

    void aSearchThatRunsOutOfTimeOrMemoryNamesTheCoinsNotReached()
    {
        // Lava patrols the only way in, and the rest of the level has too many states to try them all.
        const Level level =
            levelOf("=..............#####/................v.../.o.@............v..o/####################");
        for (const std::size_t bytes : {std::size_t{1} << 18, std::size_t{1} << 26}) {
            const CheckResult result = checkLevel(level, {.mostWork = 20'000'000, .memoryBytes = bytes});
            VERIFY_CONTAINS(summaryOf(result), "unknown: ");
            VERIFY_CONTAINS(summaryOf(result), "no attempt reached the coin at row 3, column 20");
            QCOMPARE(result.missedCoins, (std::vector<Cell>{{19, 2}}));
            QVERIFY(result.reached.contains({10, 2}));
            QVERIFY(!result.reached.contains({18, 2}));
        }
    }

    void stopsWhenAsked()
    {
        const Level level = levelOf(starterPlans().last());
        for (const int allowed : {0, 1, 3, 10}) {
            int asked = 0;
            const CheckResult result = checkLevel(level, {.shouldStop = [&] { return ++asked > allowed; }});
            QCOMPARE(result.verdict, Verdict::Unknown);
            QCOMPARE(asked, allowed + 1);
        }
    }

    void triesThePreviousRouteFirst()
    {
        const auto dawdle = std::make_shared<const KeyScript>(KeyScript::parse("5000 R\n7000 -"));
        const CheckResult kept = checkLevel(levelOf(sky(5, 6) + "@....o/######"), {.previousRoute = dawdle});
        QCOMPARE(kept.route, dawdle);
        QVERIFY(kept.reached.contains({3, 2}));

        const CheckResult replaced =
            checkLevel(levelOf(sky(5, 6) + "@.+..o/######"), {.previousRoute = dawdle});
        QCOMPARE(replaced.verdict, Verdict::Winnable);
        QVERIFY(*replaced.route != *dawdle);
    }

    void givesTheSameRouteEveryTime()
    {
        const Level level = levelOf(starterPlans()[3]);
        const CheckResult first = checked(level, 60);
        const CheckResult second = checked(level, 60);
        QCOMPARE(first.route->toText(), second.route->toText());
        QVERIFY(first.reached == second.reached);
    }

    void aHitchCanSpoilARouteOnlyUnderAVariableStep()
    {
        const auto level = std::make_shared<const Level>(levelOf(starterPlans().first()));
        const CheckResult result = checked(*level, 60);
        QCOMPARE(result.verdict, Verdict::Winnable);
        const auto endOf = [&](const char* loop, const Deltas& deltas) {
            Run run({.lanes = {{loop}}},
                    {.levels = std::make_shared<const Playlist>(Playlist{level}),
                     .mode = PlayMode::OneLife,
                     .script = result.route},
                    Run::History::None);
            for (const Nanoseconds delta : deltas)
                run.advance(delta);
            return run.now().leadScene()->state().status;
        };
        const int frames = static_cast<int>(result.seconds * 60);
        const Deltas calm = simulatedFrames("hz=60", frames + 120);
        QCOMPARE(endOf("variable", calm), Status::Won);

        int spoiled = 0;
        for (int at = 0; at < frames; at += 10) {
            Deltas hitched = calm;
            hitched[at] = fromMs(250);
            QCOMPARE(endOf("fixed:rate=60", hitched), Status::Won);
            spoiled += endOf("variable", hitched) == Status::Won ? 0 : 1;
        }
        QVERIFY(spoiled > 0);
    }

    void routesLookPlayed()
    {
        QCOMPARE(checked(levelOf(sky(6, 30) + "@" + QString(28, '.') + 'o'), 60).route->lines.size(), 2U);

        const CheckResult opening = checked(levelOf(starterPlans().first()), 60);
        QVERIFY(opening.seconds > 8 && opening.seconds < 15);
        QVERIFY(static_cast<double>(opening.route->lines.size()) < 3 * opening.seconds);
    }
};

LOOPSCOPE_TEST(CheckTest)
#include "tst_check.moc"
