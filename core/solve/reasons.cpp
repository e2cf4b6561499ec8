#include "core/solve/reasons.h"

#include "core/text/phrase.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope::reasons {
namespace {

std::string placeInWords(Cell cell)
{
    return Phrase::tr("row %1, column %2", cell.y + 1, cell.x + 1);
}

std::string describeObstacle(Obstacle obstacle, const std::string& target)
{
    switch (obstacle) {
    case Obstacle::StuckAtStart:
        return Phrase::tr("%1 cannot be reached, because the player starts stuck in a wall", target);
    case Obstacle::Sealed:
        return Phrase::tr("%1 is sealed off by walls", target);
    case Obstacle::NarrowGap:
        return Phrase::tr("%1 is behind a gap too narrow for the player", target);
    case Obstacle::Lava:
        return Phrase::tr("%1 is cut off by lava", target);
    case Obstacle::FarOverLava:
        return Phrase::tr("%1 is too far over lava", target);
    case Obstacle::TooHigh:
        return Phrase::tr("%1 is too high to reach", target);
    case Obstacle::ImpassableGap:
        return Phrase::tr("%1 is past a gap that no jump or fall gets through", target);
    case Obstacle::HighWall:
        return Phrase::tr("%1 is behind a wall that no jump gets over", target);
    case Obstacle::UnderPlatform:
        return Phrase::tr("%1 is under a one-way platform, with no way down", target);
    case Obstacle::BetweenStrides:
        return Phrase::tr("%1 is stepped over: at this rate no stride of the player ends on it", target);
    case Obstacle::LongSteps:
        return Phrase::tr("%1 cannot be reached, because each step moves the player too far at this rate",
                          target);
    case Obstacle::Guarded:
        return Phrase::tr("%1 is guarded: every way there ends in moving lava or an enemy", target);
    case Obstacle::Deadly:
        return Phrase::tr("%1 is not reached alive by any sequence of keys", target);
    case Obstacle::Unknown:
        break;
    }
    return Phrase::tr("%1 cannot be reached", target);
}

} // namespace

std::string noCoins()
{
    return Phrase::tr("the level has no coins, and only taking the last coin wins");
}

std::string noExit()
{
    return Phrase::tr("the level has no exit, and its goal asks for one");
}

std::string unsimulated(Cell cell)
{
    return Phrase::tr(
        "the cell at %1 is not simulated, so the real game may differ from what can be tried here",
        placeInWords(cell));
}

std::string route(const Level& level, double seconds)
{
    const std::string time = formatFixed(seconds, 1);
    const Goal goal = level.mechanics().goal;
    const std::size_t coins = needsCoins(goal) ? level.coins().size() : 0;
    if (goal == Goal::RightEdge)
        return Phrase::tr("a route reaches the right edge in %1 s", time);
    if (coins == 0)
        return Phrase::tr("a route reaches the exit in %1 s", time);
    if (goal == Goal::CoinsThenExit)
        return coins == 1 ? Phrase::tr("a route takes 1 coin and reaches the exit in %1 s", time)
                          : Phrase::tr("a route takes %1 coins and reaches the exit in %2 s", coins, time);
    return coins == 1 ? Phrase::tr("a route takes 1 coin in %1 s", time)
                      : Phrase::tr("a route takes %1 coins in %2 s", coins, time);
}

std::string missedEdge(int column)
{
    return Phrase::tr(
        "the right edge cannot be reached: the player gets no further than column %1, even in a fall",
        column + 1);
}

std::string coinWithNoWayOut(Cell coin)
{
    return Phrase::tr("the exit cannot be reached once the coin at %1 is taken", placeInWords(coin));
}

std::string missedTarget(const Level& level, Cell cell, Obstacle obstacle, std::size_t others)
{
    const bool isExit = level.at(cell.x, cell.y) == Kind::Exit;
    std::string first = describeObstacle(obstacle, isExit ? Phrase::tr("the exit at %1", placeInWords(cell))
                                                          : Phrase::tr("the coin at %1", placeInWords(cell)));
    if (isExit && others > 0)
        return others == 1 ? Phrase::tr("%1; 1 coin cannot be reached either", first)
                           : Phrase::tr("%1; %2 coins cannot be reached either", first, others);
    if (others == 0)
        return first;
    return others == 1 ? Phrase::tr("%1; 1 more coin cannot be reached either", first)
                       : Phrase::tr("%1; %2 more coins cannot be reached either", first, others);
}

std::string exclusiveCoins(Cell one, Cell other)
{
    return Phrase::tr(
        "the coins at %1 and at %2 cannot both be taken: from either there is no way back to the other",
        placeInWords(one), placeInWords(other));
}

std::string outOfTime(const Level& level, std::span<const Cell> unreached)
{
    if (unreached.empty() && level.mechanics().goal == Goal::RightEdge)
        return Phrase::tr("no route and no proof found in time; no attempt reached the right edge");
    if (unreached.empty() && level.coins().empty())
        return Phrase::tr("no route and no proof found in time; no attempt reached the exit");
    if (unreached.empty() && level.mechanics().goal == Goal::CoinsThenExit)
        return Phrase::tr("no route and no proof found in time; every coin was reached, but no attempt took "
                          "all and reached the exit");
    if (unreached.empty())
        return Phrase::tr(
            "no route and no proof found in time; every coin was reached, but not all in one attempt");
    std::vector<std::string> places(std::min<std::size_t>(unreached.size(), 3));
    std::ranges::transform(unreached.first(places.size()), places.begin(), placeInWords);
    if (unreached.size() == 1)
        return Phrase::tr("no route and no proof found in time; no attempt reached the coin at %1",
                          places.front());
    if (unreached.size() == places.size())
        return Phrase::tr("no route and no proof found in time; no attempt reached the coins at %1",
                          joinedByOr(places));
    return Phrase::tr("no route and no proof found in time; no attempt reached the coins at %1, or %2 more",
                      joinedByOr(places), unreached.size() - places.size());
}

} // namespace loopscope::reasons
