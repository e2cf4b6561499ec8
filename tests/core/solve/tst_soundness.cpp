#include "core/solve/check.h"
#include "core/solve/obstacle.h"
#include "core/solve/reach.h"
#include "core/solve/route.h"
#include "core/solve/targets.h"
#include "tests/core/solve/replay.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;
using namespace loopscope::test;

/// Generated levels, rules and rates, chosen to be awkward: thin floors, shallow lava, long steps.
/// LOOPSCOPE_SOAK=N tries N times as many.
class SoundnessTest : public QObject {
    Q_OBJECT

    struct Case {
        explicit Case(int seed) : random(seed)
        {
            width = 4 + below(14);
            height = 4 + (below(4) == 0 ? below(40) : below(12));
            cells.resize(static_cast<std::size_t>(width) * height);
            for (int count = below(width * height / 7 + 1); count > 0; --count) {
                const Kind kind = below(4) == 0 ? Kind::Lava : Kind::Wall;
                const bool flat = below(3) != 0;
                Cell cell{below(width), below(height)};
                for (int length = 1 + below(below(5) == 0 ? width : 3); length > 0; --length) {
                    put(cell, kind);
                    ++(flat ? cell.x : cell.y);
                }
            }
            for (int count = below(2) * below(4); count > 0; --count)
                put({below(width), below(height)},
                    static_cast<Kind>(static_cast<int>(Kind::SidewaysLava) + below(4)));
            put({below(width), below(height)}, Kind::Player);
            rate = pick({1, 3, 5, 7, 10, 14, 20, 30, 35, 59.94, 60, 70, 144});
            if (below(2) == 0)
                rules = {pick({0.7, 3, 6, 7, 12, 30}), pick({2, 10, 30, 60, 200}), pick({1, 8, 17, 30, 60})};
            rules.lavaBelow = below(3) == 0;
            if (seed % 3 != 0)
                addMechanics();
        }

        void addMechanics()
        {
            Mechanics& mechanics = rules.mechanics;
            if (below(2) == 0)
                mechanics.playerSize = {pick({0.1, 0.5, 0.75, 1, 1.0000000000001, 1.3, 2}),
                                        pick({0.1, 0.9, 1, 1.6, 2, 2.0000000000001, 3.3})};
            mechanics.openAbove = below(2) == 0;
            mechanics.airJumps = static_cast<int>(pick({0, 0, 0, 1, 1, 2, 100}));
            mechanics.springSpeed = pick({0.1, 5, 25, 25, 60, 1000});
            mechanics.walkerSpeed = pick({0.1, 2, 2, 9, 1000});
            for (int count = below(width * height / 8 + 1); count > 0; --count) {
                Kind& cell = cells[below(width * height)];
                if (cell != Kind::Player)
                    cell = std::array{Kind::Platform, Kind::Platform, Kind::Platform,
                                      Kind::Platform, Kind::Spring,   Kind::Walker}[below(6)];
            }
            if (below(5) == 0) {
                std::ranges::replace(cells, Kind::Player, Kind::Empty);
                mechanics.start = Cell{below(width), below(height)};
            }
        }

        /// Gives it a goal with a finish, which is at one of the cells that `state` has taken.
        void addFinish(const Level& full, const State& state)
        {
            rules.mechanics.goal = static_cast<Goal>(1 + below(3));
            for (int tries = 0; tries < 30 && !full.coins().empty(); ++tries) {
                if (const int coin = below(static_cast<int>(full.coins().size())); state.isTaken(coin)) {
                    put(full.coins()[coin].cell, Kind::Exit);
                    return;
                }
            }
        }

        int below(int limit) { return static_cast<int>(random() % limit); }
        double pick(std::initializer_list<double> values)
        {
            return values.begin()[below(static_cast<int>(values.size()))];
        }
        void put(Cell cell, Kind kind)
        {
            if (cell.x < width && cell.y < height)
                cells[cell.y * width + cell.x] = kind;
        }
        Level level(std::uint64_t seed = 0) const { return {width, height, cells, rules, seed}; }

        /// With a coin in every empty cell, so that a bound is tested everywhere.
        Level levelFullOfCoins(std::uint64_t seed) const
        {
            auto full = cells;
            std::ranges::replace(full, Kind::Empty, Kind::Coin);
            return {width, height, full, rules, seed};
        }

        /// Random keys for as long as the player lives.
        Route wander(const Level& level, State& state)
        {
            Route route;
            const int longestHold = 1 + below(static_cast<int>(rate));
            while (state.status == Status::Playing && static_cast<double>(route.size()) < 30 + 12 * rate) {
                const Keys keys{below(2) == 0, below(2) == 0, below(3) != 0};
                for (int hold = below(longestHold); hold >= 0 && state.status == Status::Playing; --hold) {
                    step(level, state, 1 / rate, keys);
                    route.push_back(keys);
                }
            }
            return route;
        }

        std::mt19937 random;
        int width = 0;
        int height = 0;
        std::vector<Kind> cells;
        Rules rules;
        double rate = 0;
    };

    static int scaled(int count)
    {
        return count * std::max(1, qEnvironmentVariableIntValue("LOOPSCOPE_SOAK"));
    }

private slots:
    void noBoundMissesACoinThatRandomPlayTakes()
    {
        int bounds = 0;
        int exclusions = 0;
        for (int seed = 0; seed < scaled(500); ++seed) {
            Case sample(seed);
            const Level level = sample.levelFullOfCoins(seed);
            std::vector<bool> taken(level.coins().size());
            for (int walk = 0; walk < 40; ++walk) {
                State state(level);
                sample.wander(level, state);
                for (std::size_t coin = 0; coin < taken.size(); ++coin)
                    taken[coin] = taken[coin] || state.isTaken(coin);
            }

            WorkCounter counter;
            const double dt = 1 / sample.rate;
            std::vector<std::optional<Reach>> reaches;
            for (const int slices : {4, 64, exactHeights}) {
                WorkBudget budget(counter, 300'000);
                reaches.push_back(findReach(level, dt, {slices}, budget));
            }
            WorkBudget budget(counter, 300'000);
            reaches.push_back(exhaustStates(level, dt, 1 << 24, budget));
            std::erase_if(reaches, [](const auto& reach) { return !reach; });
            for (const auto& reach : reaches) {
                ++bounds;
                exclusions += reach->missed.empty() ? 0 : 1;
                for (const std::size_t coin : reach->missed)
                    QVERIFY2(!taken[coin], qPrintable(QString("seed %1").arg(seed)));
            }

            const bool stuck = startsStuck(level, dt);
            Area room = stuck ? Area(level.width(), level.height()) : findRoom(level, counter);
            room.add(level.playerStart());
            const bool held = stuck || holdsPlayer(level, room, dt);
            for (std::size_t coin = 0; coin < taken.size(); ++coin) {
                const bool excluded = held && !room.contains(level.coins()[coin].cell);
                QVERIFY2(!excluded || !taken[coin], qPrintable(QString("walls, seed %1").arg(seed)));
            }
        }
        QVERIFY2(bounds > 800 && exclusions > 500, "too few bounds were finished for this test to say much");
    }

    void everySweepHoldsAllThatAnExactSearchFinds()
    {
        int compared = 0;
        for (int seed = 0; seed < scaled(400); ++seed) {
            Case sample(1'000'000 + seed);
            sample.rate = std::min(sample.rate, 20.0);
            sample.rules.mechanics.goal = static_cast<Goal>(seed % 4);
            if (Kind& cell = sample.cells[sample.below(sample.width * sample.height)]; cell == Kind::Empty)
                cell = Kind::Exit;
            const Level level = sample.levelFullOfCoins(0);
            WorkCounter counter;
            WorkBudget budget(counter, 1'000'000);
            const auto exact = exhaustStates(level, 1 / sample.rate, 1 << 24, budget);
            for (const int slices : {8, exactHeights}) {
                WorkBudget own(counter, exact ? 1'000'000 : 0);
                const auto reach = findReach(level, 1 / sample.rate, {slices}, own);
                if (!exact || !reach)
                    continue;
                ++compared;
                QVERIFY2(std::ranges::includes(exact->missed, reach->missed),
                         qPrintable(QString("seed %1").arg(seed)));
            }
        }
        QVERIFY(compared > 200);
    }

    void noLevelWithAKnownRouteIsCalledUnwinnable()
    {
        int known = 0;
        int found = 0;
        for (int seed = 0; seed < scaled(600); ++seed) {
            // A few of the coins that a random walk took make a level that the walk wins.
            Case sample(2'000'000 + seed);
            const Level full = sample.levelFullOfCoins(0);
            State state(full);
            const KeyScript script = scriptOf(sample.wander(full, state), sample.rate);
            const int taken = static_cast<int>(full.coins().size()) - state.coinsLeft;
            for (std::size_t coin = 0; coin < full.coins().size(); ++coin) {
                if (state.isTaken(coin) && sample.below(taken) < 4)
                    sample.put(full.coins()[coin].cell, Kind::Coin);
            }
            if (seed % 2 == 0)
                sample.addFinish(full, state);
            const Level level = sample.level();
            if (replayed(level, script, sample.rate, 50).status != Status::Won)
                continue;
            ++known;

            const CheckResult result = checkLevel(level, {.rate = sample.rate, .mostWork = 200'000'000});
            const QByteArray where = QByteArray::number(seed) + ": " + result.reason.c_str();
            QVERIFY2(result.verdict != Verdict::Unwinnable, where);
            if (result.verdict == Verdict::Winnable) {
                ++found;
                QVERIFY2(replayed(level, *result.route, sample.rate, result.seconds).status == Status::Won,
                         where);
            }
            // A check that finds its route at once never gets to this proof.
            WorkCounter counter;
            WorkBudget budget(counter, 1'000'000);
            QVERIFY2(!findExclusiveCoins(withoutIdleCoins(level), 1 / sample.rate, {}, budget), where);
            WorkBudget more(counter, 300'000);
            QVERIFY2(!exhaustStates(withoutIdleCoins(level), 1 / sample.rate, 1 << 24, more), where);
        }
        QVERIFY(known > 200);
        QVERIFY2(found >= known * 99 / 100, qPrintable(QString("%1 of %2").arg(found).arg(known)));
    }
};

LOOPSCOPE_TEST(SoundnessTest)
#include "tst_soundness.moc"
