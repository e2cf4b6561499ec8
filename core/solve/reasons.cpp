#include "core/solve/reasons.h"

#include "core/text/phrase.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope::reasons {
namespace {

std::string coinPlace(Cell cell)
{
    return Phrase::tr("row %1, column %2", cell.y + 1, cell.x + 1);
}

std::string describeObstacle(Obstacle obstacle, const std::string& place)
{
    switch (obstacle) {
    case Obstacle::StuckAtStart:
        return Phrase::tr(
            "the coin at %1 cannot be reached, because the player starts stuck in the wall above it", place);
    case Obstacle::Sealed:
        return Phrase::tr("the coin at %1 is sealed off by walls", place);
    case Obstacle::NarrowGap:
        return Phrase::tr("the coin at %1 is behind a gap too narrow for the player", place);
    case Obstacle::Lava:
        return Phrase::tr("the coin at %1 is cut off by lava", place);
    case Obstacle::FarOverLava:
        return Phrase::tr("the coin at %1 is too far over lava", place);
    case Obstacle::TooHigh:
        return Phrase::tr("the coin at %1 is too high to reach", place);
    case Obstacle::ImpassableGap:
        return Phrase::tr("the coin at %1 is past a gap that no jump or fall gets through", place);
    case Obstacle::HighWall:
        return Phrase::tr("the coin at %1 is behind a wall too high to jump", place);
    case Obstacle::BetweenStrides:
        return Phrase::tr("the coin at %1 is stepped over: at this rate no stride of the player ends on it",
                          place);
    case Obstacle::LongSteps:
        return Phrase::tr(
            "the coin at %1 cannot be reached, because each step moves the player too far at this rate",
            place);
    case Obstacle::Guarded:
        return Phrase::tr("the coin at %1 is guarded: every way there ends in moving lava or a monster",
                          place);
    case Obstacle::Deadly:
        return Phrase::tr("the coin at %1 is not reached alive by any sequence of keys", place);
    case Obstacle::Unknown:
        break;
    }
    return Phrase::tr("the coin at %1 cannot be reached", place);
}

} // namespace

std::string noCoins()
{
    return Phrase::tr("the level has no coins, and only taking the last coin wins");
}

std::string route(std::size_t coins, double seconds)
{
    const std::string time = formatFixed(seconds, 1);
    return coins == 1 ? Phrase::tr("a route takes 1 coin in %1 s", time)
                      : Phrase::tr("a route takes %1 coins in %2 s", coins, time);
}

std::string missedCoin(Cell coin, Obstacle obstacle, std::size_t others)
{
    std::string first = describeObstacle(obstacle, coinPlace(coin));
    if (others == 0)
        return first;
    return others == 1 ? Phrase::tr("%1; 1 more coin cannot be reached either", first)
                       : Phrase::tr("%1; %2 more coins cannot be reached either", first, others);
}

std::string exclusiveCoins(Cell one, Cell other)
{
    return Phrase::tr(
        "the coins at %1 and at %2 cannot both be taken: from either there is no way back to the other",
        coinPlace(one), coinPlace(other));
}

std::string outOfTime(std::span<const Cell> unreached)
{
    if (unreached.empty())
        return Phrase::tr(
            "no route and no proof found in time; every coin was reached, but not all in one attempt");
    std::vector<std::string> places(std::min<std::size_t>(unreached.size(), 3));
    std::ranges::transform(unreached.first(places.size()), places.begin(), coinPlace);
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
