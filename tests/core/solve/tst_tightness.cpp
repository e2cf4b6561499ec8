#include "core/solve/tightness.h"
#include "tests/core/solve/replay.h"
#include "tests/support/test.h"

#include <random>
#include <set>

using namespace loopscope;
using namespace loopscope::test;

class TightnessTest : public QObject {
    Q_OBJECT

    static Level levelOf(const QStringList& rows, const Rules& rules = {})
    {
        return Level::fromPlan(rows.join('\n').toStdString(), rules);
    }

    /// Twelve cells of floor, a pit of lava, and a floor `rise` cells higher, under `sky` free rows.
    static QStringList pit(int width, int rise = 0, int sky = 10)
    {
        QStringList rows;
        for (int y = 0; y < sky + 2; ++y)
            rows << QString(12, y < sky ? '.' : '#') + QString(width, y < sky ? '.' : '+') +
                        QString(14, y < sky - rise ? '.' : '#');
        rows[sky - 1][1] = '@';
        rows[sky - rise - 1][width + 25] = 'o';
        return rows;
    }

    static Tightness measured(const Level& level, double rate)
    {
        const CheckResult result = checkLevel(level, {.rate = rate, .mostWork = 500'000'000});
        if (!result.route)
            qFatal("The level was not won: %s", result.reason.c_str());
        Tightness tightness = measureTightness(level, result.route, {.rate = rate}).value_or(Tightness());
        if (!tightness.route ||
            replayed(level, *tightness.route, rate, tightness.seconds).status != Status::Won)
            qFatal("The most forgiving route does not win.");
        return tightness;
    }

    /// Whether any keys at all bring a player who has just left the ground down beyond `x`.
    static bool canLandBeyond(const Level& level, const State& takeOff, double dt, double x)
    {
        for (std::vector<State> states{takeOff}, next; !states.empty(); states = std::exchange(next, {})) {
            std::set<std::tuple<long, double, double>> seen;
            for (const State& before : states) {
                for (const Keys keys : {Keys{}, Keys{.left = true}, Keys{.right = true}}) {
                    State state = before;
                    const bool lands = step(level, state, dt, keys) == Footing::Landed;
                    const Player& player = state.player;
                    if (lands && state.status != Status::Lost && player.position.x + player.size.x > x)
                        return true;
                    if (!lands && state.status == Status::Playing &&
                        seen.emplace(std::lround(player.position.x * 1e6), player.position.y,
                                     player.velocity.y)
                            .second)
                        next.push_back(state);
                }
            }
        }
        return false;
    }

private slots:
    void pitsMatchTheirKnownWindows_data()
    {
        QTest::addColumn<int>("width");
        QTest::addColumn<double>("rate");
        QTest::addColumn<int>("ms");
        for (const auto& [width, rate, ms] :
             {std::tuple(3, 30, 833), {3, 60, 817}, {3, 144, 819}, {8, 30, 100}, {8, 60, 117}, {8, 144, 104}})
            QTest::addRow("%d cells at %d", width, rate) << width << double(rate) << ms;
    }

    void pitsMatchTheirKnownWindows()
    {
        QFETCH(int, width);
        QFETCH(double, rate);
        QFETCH(int, ms);
        const Tightness tightness = measured(levelOf(pit(width)), rate);
        QCOMPARE(qRound(tightness.tightest()->ms), ms);
        QCOMPARE(tightness.tightest()->cell.y, 9);
        VERIFY_NEAR(tightness.tightest()->ground.position.x + tightness.tightest()->ground.size.x, 12.3,
                    0.25);
    }

    void aWindowIsWhatTryingEveryTakeOffGives()
    {
        std::mt19937 random(5);
        int compared = 0;
        for (int round = 0; round < 24; ++round) {
            const int width = 2 + static_cast<int>(random() % 6);
            const int rise = static_cast<int>(random() % 4);
            QStringList rows = pit(width, rise, 6 + static_cast<int>(random() % 5));
            if (round % 2 == 0)
                rows[static_cast<int>(random() % 2)][9 + static_cast<int>(random() % 8)] =
                    round % 4 == 0 ? '#' : '+';
            const Level level = levelOf(rows);
            const double rate = round % 3 == 0 ? 24 : 30;
            State state(level);
            int streak = 0;
            int longest = 0;
            for (bool isOnGround = true; isOnGround;) {
                State jumping = state;
                isOnGround = step(level, jumping, 1 / rate, {.right = true, .up = true}) == Footing::Jumped;
                streak = isOnGround && canLandBeyond(level, jumping, 1 / rate, 12 + width) ? streak + 1 : 0;
                longest = std::max(longest, streak);
                step(level, state, 1 / rate, {.right = true});
            }
            if (longest == 0)
                continue;
            ++compared;
            QVERIFY2(measured(level, rate).tightest()->window.steps == std::min<int>(longest, rate),
                     qPrintable(rows.join('\n')));
        }
        QVERIFY(compared > 12);
    }

    void aSafeWayRoundCounts()
    {
        // The way over the top is longer, and its jumps are wide.
        QStringList rows = pit(8, 0, 12);
        const double direct = measured(levelOf(rows), 60).tightest()->ms;
        rows[8].replace(2, 5, "#####");
        rows[4].replace(8, 16, QString(16, '#'));
        QVERIFY(direct < 150);
        QVERIFY(measured(levelOf(rows), 60).tightest()->ms > 400);
    }

    void aWalkHasNoJumpAndAnEasyJumpHasASecond()
    {
        QVERIFY(measured(levelOf({".....", "@...o", "#####"}), 60).jumps.empty());
        QStringList rows = pit(0);
        rows[9][25] = '.';
        rows[6][12] = 'o';
        QCOMPARE(measured(levelOf(rows), 60).tightest()->ms, 1000);
    }

    void aBounceNeedsOneExactStep()
    {
        const Level level =
            Level::fromPlan(readBytes(dataPath("reference/game/seventh-cell.txt")).toStdString());
        QCOMPARE(measured(level, 144).tightest()->window.steps, 1);
    }

    void anAirJumpWidensAPitUntilItsOwnTimingIsTheLimit()
    {
        const Rules rules{.mechanics = {.airJumps = 1}};
        QVERIFY(measured(levelOf(pit(8), rules), 30).tightest()->ms > 500);
        // Only an air jump at the very top of the first reaches this ledge.
        const Jump jump = *measured(levelOf(pit(0, 9, 14), rules), 30).tightest();
        QCOMPARE(jump.window.limit, JumpWindow::AirJump);
        QVERIFY(jump.ms < 200);
    }

    void aHopOverAWalkerIsAJumpThatTheWalkerNarrows()
    {
        const QString air(30, '.');
        const Jump jump =
            *measured(levelOf({air, air, air, "@.............w..............o", QString(30, '#')}), 60)
                 .tightest();
        QCOMPARE(jump.window.limit, JumpWindow::Hazard);
        QVERIFY2(jump.ms > 100 && jump.ms < 600, QByteArray::number(jump.ms));
    }

    void aSpringEndsAStretchOfGround()
    {
        // The spring throws whoever touches it into the lava, so it must be jumped over.
        const QString air(30, '.');
        QStringList rows{"..........+++++++++++.........",
                         air,
                         air,
                         air,
                         air,
                         air,
                         air,
                         air,
                         air,
                         "@............sssss...........o",
                         QString(30, '#')};
        const Jump jump = *measured(levelOf(rows), 60).tightest();
        QVERIFY2(jump.ms < 700, QByteArray::number(jump.ms));
    }

    void aCoinAboveAWalkerDoesNotWidenTheHopOverIt()
    {
        const QString air(30, '.');
        QStringList rows{air, air, air, "@.............w..............o", QString(30, '#')};
        const double plain = measured(levelOf(rows), 60).tightest()->ms;
        rows[0][10] = 'o';
        QVERIFY(measured(levelOf(rows), 60).tightest()->ms < plain + 100);
    }

    void aLongWalkPastManyEnemiesNeedsNoExactStep()
    {
        const QString ground = "@..." + QString("......w..w.w.......#").repeated(12) + "...o";
        QStringList rows(8, QString(ground.size(), '.'));
        rows << ground << QString(ground.size(), '#');
        QVERIFY(measured(levelOf(rows), 30).tightest()->window.steps > 2);
    }

    void aSearchThatIsStoppedSaysSo()
    {
        const Level level = levelOf(pit(8));
        const auto route = checkLevel(level, {}).route;
        int polls = 0;
        QVERIFY(!measureTightness(level, route, {.shouldStop = [&] { return ++polls < 0; }})
                     .value_or(Tightness{.wasCutShort = true})
                     .wasCutShort);
        const auto cut = measureTightness(level, route, {.shouldStop = [&] { return --polls < 2; }});
        QVERIFY(cut && cut->wasCutShort);
    }

    void aMeasureThatIsStoppedGivesNoFigure()
    {
        const Level level = levelOf(pit(3));
        QVERIFY(!measureTightness(level, checkLevel(level, {}).route, {.shouldStop = [] { return true; }}));
    }

    void muchTighterIsHalfAndMoreThanAStep()
    {
        const auto tighter = [](double at30, double at144) {
            const Jump one{.ms = at30};
            const Jump other{.ms = at144};
            return muchTighterRate({{30, &one}, {144, &other}}).value_or(0);
        };
        QCOMPARE(tighter(100, 300), 30);
        QCOMPARE(tighter(300, 100), 144);
        QCOMPARE(tighter(200, 300), 0);
        QCOMPARE(tighter(33, 7), 0);
        const Jump crowded{.window = {.limit = JumpWindow::Hazard}, .ms = 100};
        QVERIFY(!muchTighterRate({{30, &crowded}, {144, nullptr}}));
    }
};

LOOPSCOPE_TEST(TightnessTest)
#include "tst_tightness.moc"
