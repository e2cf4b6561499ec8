#include "core/game/step.h"
#include "core/random.h"
#include "core/run/key_script.h"
#include "core/time/units.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;

class GameTest : public QObject {
    Q_OBJECT

    static State played(const Level& level, int steps, Keys keys = {}, double dt = 1.0 / 60)
    {
        State state(level);
        for (int count = 0; count < steps; ++count)
            step(level, state, dt, keys);
        return state;
    }

    static bool areSame(Kinds one, Kinds other)
    {
        return std::ranges::all_of(standardLegend, [&](char character) {
            const Kind kind = *standardKind(character);
            return one.has(kind) == other.has(kind);
        });
    }

private slots:
    void matchesTheBook_data()
    {
        QTest::addColumn<QString>("file");
        for (const QString& file : QDir(dataPath("reference/game")).entryList({"*.csv"}))
            QTest::newRow(qPrintable(file)) << file;
    }

    void matchesTheBook()
    {
        QFETCH(QString, file);
        const QStringList parts = file.chopped(4).split('-');
        const QString stem = dataPath("reference/game/" + parts[0]);
        const Level level = Level::fromPlan(readBytes(stem + ".txt").toStdString());
        const auto script = KeyScript::parse(readBytes(stem + '-' + parts[1] + ".keys").toStdString());
        const double dt = 1 / parts[2].toDouble();
        const auto rows = tableRows(readBytes(dataPath("reference/game/" + file)));
        QVERIFY(rows.size() > 100);

        State state(level);
        for (const QByteArrayList& row : rows) {
            step(level, state, dt, script.at(fromSeconds((row[0].toInt() - 1) * dt)));
            VERIFY_NEAR(state.player.position.x, row[1].toDouble(), 1e-5);
            VERIFY_NEAR(state.player.position.y, row[2].toDouble(), 1e-5);
            VERIFY_NEAR(state.player.velocity.y, row[3].toDouble(), 1e-5);
            QCOMPARE(state.coinsLeft, row[4].toInt());
            QCOMPARE(statusName(state.status), row[5].toStdString());
        }
    }

    void thePlayersQuickTouchAgreesWithTheLevels()
    {
        std::mt19937_64 random(5);
        // Half of the places put an edge of the box on a grid line, or one double to either side of it.
        const auto place = [&](int cells, double size) {
            const double any = uniform(random) * (cells + 4) - 2;
            if (random() % 2 == 0)
                return any;
            const double onLine = std::floor(any) - (random() % 2 == 0 ? size : 0);
            return std::nextafter(onLine, onLine + static_cast<double>(random() % 3) - 1);
        };
        for (int round = 0; round < 200; ++round) {
            const int width = 1 + static_cast<int>(random() % 9);
            const int height = 1 + static_cast<int>(random() % 9);
            std::vector<Kind> cells(static_cast<std::size_t>(width) * height);
            for (Kind& kind : cells)
                kind = static_cast<Kind>(random() % standardLegend.size());
            std::ranges::replace(cells, Kind::Player, Kind::Empty);
            cells[random() % cells.size()] = Kind::Player;
            const Vec playerSize = round % 3 == 0 ? Mechanics().playerSize
                                                  : Vec{0.1 * (1 + round % 13), 0.25 * (1 + round % 11)};
            const Level level(width, height, cells,
                              {.lavaBelow = round % 2 == 0,
                               .mechanics = {.playerSize = playerSize, .openAbove = round % 5 == 0}});
            for (int count = 0; count < 1000; ++count) {
                const Vec at{place(width, playerSize.x), place(height, playerSize.y)};
                QVERIFY2(areSame(level.touchedByPlayerAt(at), level.touchedBy({at, playerSize})),
                         qPrintable(QString::asprintf("round %d, at %.17g, %.17g", round, at.x, at.y)));
            }
        }
    }

    void theLaterActorHasTheLastWord()
    {
        // One long step brings the player onto the last coin and the lava at once.
        const Keys right{.right = true};
        QCOMPARE(played(Level::fromPlan("##=\n...\n.@o\n###"), 1, right, 0.1).status, Status::Won);
        QCOMPARE(played(Level::fromPlan("..=#\n.@o#\n####"), 1, right, 0.1).status, Status::Won);
        QCOMPARE(played(Level::fromPlan("..o#\n.@=#\n####"), 1, right, 0.1).status, Status::Lost);
    }

    void aMonsterIsStompedFromAboveAndKillsFromTheSide()
    {
        const State stomped = played(Level::fromPlan("....o\n.@...\n.....\n.....\n.M...\n#####"), 60);
        QVERIFY(stomped.movers[0].isGone());
        QCOMPARE(stomped.status, Status::Playing);
        QCOMPARE(played(Level::fromPlan(".....o\n......\n@...M.\n######"), 60).status, Status::Lost);
    }

    void belowTheGridIsWallOrLava()
    {
        const char* plan = "..o\n@..\n...";
        QCOMPARE(played(Level::fromPlan(plan), 60).status, Status::Playing);
        QCOMPARE(played(Level::fromPlan(plan, {.lavaBelow = true}), 60).status, Status::Lost);
        QCOMPARE(played(Level::fromPlan(plan, {.lavaBelow = true}), 9, {}, 86400).status, Status::Lost);
    }

    void aLongStepCarriesLavaThroughAWall()
    {
        QCOMPARE(played(Level::fromPlan("=#...\n.....\n@...o"), 1, {}, 1).movers[0].place, 2.0);
    }

    void aStateOfABookSizedLevelLivesOffTheHeap()
    {
        const std::string row = std::string(20, '=') + std::string(100, 'o');
        QCOMPARE(State(Level::fromPlan(row + "\n.\n@")).heapBytes(), 0U);
    }

    void manyActorsSpillWithoutLoss()
    {
        const Level level = Level::fromPlan(std::string(300, '.').append("\n@").append(299, 'o'));
        const State state = played(level, 3000, {.right = true});
        QCOMPARE(state.coinsLeft, 0);
        QCOMPARE(state.status, Status::Won);
    }

    void anEditReachesAGameInProgress()
    {
        const Level before = Level::fromPlan("=.......\n........\n@o.....o\n########");
        const State state = played(before, 20, {.right = true});
        const State moved =
            carriedOver(before, state, Level::fromPlan("=......o\n........\n@o.....o\n########"));
        QCOMPARE(moved.player, state.player);
        QCOMPARE(moved.movers[0], state.movers[0]);
        QCOMPARE(moved.coinsLeft, 2);

        const Level buried = Level::fromPlan("=.......\n........\n@o##...o\n########");
        QCOMPARE(carriedOver(before, state, buried).player, State(buried).player);
    }

    void anUnplayableLevelSaysWhy()
    {
        VERIFY_CONTAINS(errorFrom([] { Level::fromPlan("..o"); }), "no player");
        VERIFY_CONTAINS(errorFrom([] { Level::fromPlan("@..\n..@"); }), "line 2, column 3");
        VERIFY_CONTAINS(errorFrom([] { Level::fromPlan(std::string(4097, '.')); }), "4096");
    }
};

LOOPSCOPE_TEST(GameTest)
#include "tst_game.moc"
