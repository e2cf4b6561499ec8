#include "core/game/jump_shape.h"
#include "core/game/step.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;

class MechanicsTest : public QObject {
    Q_OBJECT

    struct Game {
        explicit Game(QString plan, const Mechanics& mechanics = {}, const Rules& rules = {})
            : level(Level::fromPlan(plan.replace('/', '\n').toStdString(),
                                    {rules.runSpeed, rules.gravity, rules.jumpSpeed, false, mechanics})),
              state(level)
        {
        }

        /// Returns the least y that the player had.
        double play(int steps, Keys keys = {}, double dt = 1.0 / 60)
        {
            double top = state.player.position.y;
            for (; steps > 0; --steps) {
                step(level, state, dt, keys);
                top = std::min(top, state.player.position.y);
            }
            return top;
        }
        double feet() const { return state.player.position.y + state.player.size.y; }

        Level level;
        State state;
    };

private slots:
    void everyKindHasItsOwnKeywordAndLetter()
    {
        QVERIFY(allKinds().size() <= Kinds::capacity);
        for (const Kind kind : allKinds()) {
            QCOMPARE(kindOfLetter(infoOf(kind).letter), kind);
            QCOMPARE(std::ranges::count(allKinds(), infoOf(kind).keyword,
                                        [](Kind one) { return infoOf(one).keyword; }),
                     1);
            QCOMPARE(infoOf(kind).picture.empty(), isOfTheBook(kind));
        }
        QCOMPARE(infoOf(Kind::Unsimulated).keyword, "unsimulated");
    }

    void aPlatformIsPassedFromBelowAndStopsAnyFall()
    {
        Game game("./././././-/././@/#");
        game.play(1, {.up = true});
        game.play(200);
        VERIFY_NEAR(game.feet(), 5, 0.01);
        Game fast("./@/././-/./././././././././#", {}, {.gravity = 1000});
        fast.play(5, {}, 0.1);
        QVERIFY(fast.feet() <= 4);
    }

    void eachGoalWinsInItsOwnWay_data()
    {
        QTest::addColumn<int>("goal");
        QTest::addColumn<double>("x");
        QTest::newRow("coins") << int(Goal::Coins) << 3.4;
        QTest::newRow("exit") << int(Goal::Exit) << 1.2;
        QTest::newRow("coins, then the exit") << int(Goal::CoinsThenExit) << 5.2;
        QTest::newRow("the right edge") << int(Goal::RightEdge) << 8.2;
    }

    void eachGoalWinsInItsOwnWay()
    {
        QFETCH(int, goal);
        QFETCH(double, x);
        Game game("........../@.E.o.E.../##########", {.goal = Goal(goal)});
        for (int steps = 0; steps < 200 && game.state.status == Status::Playing; ++steps)
            game.play(1, {.right = true});
        QCOMPARE(game.state.status, Status::Won);
        VERIFY_NEAR(game.state.player.position.x, x + 0.06, 0.061);
    }

    void anAirJumpNeedsAFreshPressAndIsGivenBackOnLanding()
    {
        Game game("./@/#", {.openAbove = true, .airJumps = 1});
        const double floor = game.state.player.position.y;
        VERIFY_NEAR(floor - game.play(35, {.up = true}), 4.675, 0.001);
        game.play(1);
        QVERIFY(floor - game.play(30, {.up = true}) > 9);
        game.play(1);
        game.play(1, {.up = true});
        QVERIFY(game.state.player.velocity.y > -2);
        game.play(200);
        QCOMPARE(game.state.player.airJumpsUsed, 0);
    }

    void aWalkerKeepsToItsLedgeAndCanBeStomped()
    {
        Game game("@......./#..w..../#.--#.../########", {.playerSize = {0.5, 0.5}});
        double least = 3;
        double most = 3;
        for (int steps = 0; steps < 600; ++steps) {
            game.play(1);
            least = std::min(least, game.state.movers[0].place);
            most = std::max(most, game.state.movers[0].place);
        }
        VERIFY_NEAR(least, 2, 0.04);
        VERIFY_NEAR(most, 4, 0.04);
        Game stomp("./@/./w/#");
        stomp.play(60);
        QVERIFY(stomp.state.movers[0].isGone() && stomp.state.status == Status::Playing);
        Game bump("..../@..w/####");
        bump.play(120);
        QCOMPARE(bump.state.status, Status::Lost);
    }

    void theStartCellIsOnlyForALevelWithNoPlayer()
    {
        const Mechanics mechanics{.playerSize = {0.7, 0.9}, .start = Cell{2, 0}};
        QVERIFY(Game("..o/###", mechanics).state.player.position == (Vec{2, 1 - 0.9}));
        QCOMPARE(Game("..o/###", mechanics).state.coinsLeft, 1);
        QCOMPARE(Game("@.o/###", mechanics).state.player.position.x, 0);
        VERIFY_CONTAINS(errorFrom([&] { const Game narrow("../##", mechanics); }),
                        "row 1, column 3, is outside it");
    }

    void aJumpHasTheShapeThatWasAskedFor()
    {
        Game game("@" + QString(20, '.') + '/' + QString(21, '#'), {.openAbove = true},
                  JumpShape{4, 0.4, 6}.appliedTo({}));
        const double floor = game.state.player.position.y;
        game.play(1, {.up = true});
        VERIFY_NEAR(floor - game.play(24, {.right = true}), 4, 1e-9);
        game.play(23, {.right = true});
        VERIFY_NEAR(game.state.player.position.x, 6, 1e-9);
        VERIFY_NEAR(game.state.player.position.y, floor, 0.34);
        VERIFY_NEAR(JumpShape::of({}).height, 4.675, 1e-9);
    }
};

LOOPSCOPE_TEST(MechanicsTest)
#include "tst_mechanics.moc"
