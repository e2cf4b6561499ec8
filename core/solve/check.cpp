#include "core/solve/check.h"

#include "core/solve/obstacle.h"
#include "core/solve/random_play.h"
#include "core/solve/reach.h"
#include "core/solve/reasons.h"
#include "core/solve/route_finder.h"
#include "core/solve/targets.h"

namespace loopscope {
namespace {

/// Takes turns between looking for a route and looking for a proof, with more work for each every round.
class LevelCheck {
public:
    LevelCheck(const Level& level, const CheckOptions& options)
        : m_level(level),
          m_options(options),
          m_dt(1.0 / options.rate),
          m_counter([this] {
              return m_counter.spent() >= m_options.mostWork ||
                     (m_options.shouldStop && m_options.shouldStop());
          }),
          m_finder(level, options.rate, options.memoryBytes, m_counter),
          m_randomPlay(level, options.rate)
    {
    }

    CheckResult run()
    {
        if (m_level.has(Kind::Unsimulated)) {
            const auto index = static_cast<int>(std::ranges::find(m_level.cells(), Kind::Unsimulated) -
                                                m_level.cells().begin());
            return {Verdict::Unknown,
                    reasons::unsimulated({index % m_level.width(), index / m_level.width()})};
        }
        if (targetCount(m_level) == 0)
            return {Verdict::Unwinnable, reasons::noCoins()};
        if (needsExit(m_level.mechanics().goal) && !m_level.has(Kind::Exit))
            return {Verdict::Unwinnable, reasons::noExit()};
        if (m_options.previousRoute && accept(m_options.previousRoute)) {
            sweep(coarseSlices, firstSweepWork);
            return finish();
        }
        // A player who starts in reach of the last column has won, even inside a wall.
        if (m_level.mechanics().goal == Goal::RightEdge &&
            accept(std::make_shared<KeyScript>(scriptOf({Keys{}}, m_options.rate))))
            return finish();
        if (proveByWalls() || sweep(coarseSlices, firstSweepWork))
            return finish();
        for (int round = 0; m_counter.spend(1); ++round) {
            if (attempt() || playAtRandom(round) || proveInRound(round))
                return finish();
        }
        return unknown();
    }

private:
    static constexpr int coarseSlices = 8;
    static constexpr std::int64_t firstSweepWork = 60'000'000;

    CheckResult finish()
    {
        if (m_result.verdict == Verdict::Winnable && m_reach)
            m_result.reached = std::move(m_reach->touched);
        return std::move(m_result);
    }

    /// Gives the verdict Winnable if the script wins when it is played. Nothing else gives that verdict.
    bool accept(const std::shared_ptr<const KeyScript>& script)
    {
        const auto steps = playToWin(m_level, *script, m_options.rate, m_counter);
        if (!steps)
            return false;
        const double seconds = static_cast<double>(steps->size()) / m_options.rate;
        m_result = {Verdict::Winnable, reasons::route(m_level, seconds), script, seconds};
        return true;
    }

    /// Gives the verdict Unwinnable, and returns true. Every proof ends here.
    bool refute(std::string reason, const std::vector<std::size_t>& targets, Area reached)
    {
        m_result = {
            .verdict = Verdict::Unwinnable, .reason = std::move(reason), .reached = std::move(reached)};
        for (const std::size_t target : targets) {
            if (target < m_level.coins().size())
                m_result.missedCoins.push_back(m_level.coins()[target].cell);
            else if (needsExit(m_level.mechanics().goal))
                m_result.missedExit = exitToBlame();
        }
        return true;
    }

    /// Of several, one that walls do not shut in.
    Cell exitToBlame()
    {
        const std::vector<Cell> exits = finishCells(m_level);
        const Area room = exits.size() > 1 ? findRoom(m_level, m_counter) : Area();
        const auto open =
            std::find_if(exits.rbegin(), exits.rend(), [&](Cell cell) { return room.contains(cell); });
        return open == exits.rend() ? exits.back() : *open;
    }

    Cell cellOf(std::size_t target)
    {
        return target < m_level.coins().size() ? m_level.coins()[target].cell : exitToBlame();
    }

    /// The finish, if that is among them.
    std::size_t targetToName(const std::vector<std::size_t>& missed) const
    {
        return missed.back() == m_level.coins().size() ? missed.back() : missed.front();
    }

    int lastColumnOf(const Area& reached) const
    {
        int last = m_level.playerCell().x;
        for (int y = 0; y < reached.height(); ++y) {
            for (int x = last + 1; x < reached.width(); ++x)
                last = reached.contains({x, y}) ? x : last;
        }
        return last;
    }

    /// Without an `obstacle`, it is worked out from the level's shape and the length of a step.
    bool refuteByMissed(const std::vector<std::size_t>& missed, const Area& reached,
                        std::optional<Obstacle> obstacle = {})
    {
        if (missed.empty())
            return false;
        if (m_level.mechanics().goal == Goal::RightEdge)
            return refute(reasons::missedEdge(lastColumnOf(reached)), missed, reached);
        const std::size_t named = targetToName(missed);
        const Cell cell = cellOf(named);
        if (!obstacle)
            obstacle = findObstacle(m_level, m_dt, named, cell, reached, m_counter);
        if (m_counter.isStopped())
            obstacle = Obstacle::Unknown;
        return refute(reasons::missedTarget(m_level, cell, *obstacle, missed.size() - 1), missed, reached);
    }

    bool proveByWalls()
    {
        const bool stuck = startsStuck(m_level, m_dt);
        Area room = stuck ? Area(m_level.width(), m_level.height()) : findRoom(m_level, m_counter);
        room.add(m_level.playerStart());
        const std::vector<std::size_t> missed = targetsOutside(m_level, room);
        if (stuck)
            return refuteByMissed(missed, room, Obstacle::StuckAtStart);
        if (missed.empty() || m_counter.isStopped() || !holdsPlayer(m_level, room, m_dt))
            return false;
        // The sweep allows for gravity, so it shows better where the player can get. It is used if it is
        // quick.
        return sweep(coarseSlices, firstSweepWork / 10) || refuteByMissed(missed, room);
    }

    bool sweep(int slices, std::int64_t work)
    {
        WorkBudget budget(m_counter, work);
        auto reach = findReach(m_level, m_dt, {slices, m_options.memoryBytes}, budget);
        if (!reach)
            return false;
        m_reach = std::move(reach);
        m_finishedSlices = slices;
        return m_result.verdict != Verdict::Winnable && refuteByMissed(m_reach->missed, m_reach->touched);
    }

    bool proveByExclusiveCoins(int slices, std::int64_t work)
    {
        WorkBudget budget(m_counter, work);
        const auto exclusive =
            m_reach ? findExclusiveCoins(m_level, m_dt, {slices, m_options.memoryBytes}, budget)
                    : std::nullopt;
        if (!exclusive)
            return false;
        const auto [coin, other] = *exclusive;
        return refute(other == m_level.coins().size() ? reasons::coinWithNoWayOut(cellOf(coin))
                                                      : reasons::exclusiveCoins(cellOf(coin), cellOf(other)),
                      {coin, other}, m_reach->touched);
    }

    bool proveByExhaustion(std::int64_t work)
    {
        WorkBudget budget(m_counter, work);
        const auto reach = exhaustStates(m_level, m_dt, m_options.memoryBytes, budget);
        if (!reach)
            return false;
        // A sweep counts a coin as touched even if the player only meets its edge. So a coin that is missed
        // here, but not there, need not be missed because of moving actors.
        if (m_level.movers().empty() || m_level.mechanics().goal == Goal::RightEdge ||
            liesBetweenStrides(m_level, m_dt, cellOf(targetToName(reach->missed))))
            return refuteByMissed(reach->missed, reach->touched);
        return refuteByMissed(reach->missed, reach->touched,
                              m_finishedSlices == exactHeights ? Obstacle::Guarded : Obstacle::Deadly);
    }

    bool proveInRound(int round)
    {
        // No bound can rule out a coin that the search has taken.
        const std::vector<bool>& taken = m_finder.progress().everTaken;
        const bool anyMissed = hasFinish(m_level) || std::ranges::find(taken, false) != taken.end();
        const auto refine = [&](int slices, std::int64_t work) {
            const bool isFiner =
                m_finishedSlices != exactHeights && (slices == exactHeights || slices > m_finishedSlices);
            return anyMissed && isFiner && sweep(slices, work);
        };
        switch (round) {
        case 0:
            return refine(64, 3'000'000) || refine(exactHeights, 3'000'000) ||
                   ((!anyMissed || hasFinish(m_level)) && proveByExclusiveCoins(coarseSlices, 10'000'000));
        case 2:
            return refine(64, 15'000'000) || refine(exactHeights, 10'000'000) ||
                   (anyMissed && proveByExhaustion(5'000'000));
        case 7:
            return refine(coarseSlices, 300'000'000) || refine(256, 60'000'000) ||
                   proveByExclusiveCoins(coarseSlices, 60'000'000);
        case 11:
            return refine(exactHeights, 60'000'000) || (anyMissed && proveByExhaustion(100'000'000));
        case 16:
            return proveByExclusiveCoins(64, 200'000'000);
        case 24:
            return refine(exactHeights, 1'000'000'000) || (anyMissed && proveByExhaustion(500'000'000));
        default:
            return false;
        }
    }

    bool attempt()
    {
        const auto route = m_finder.attempt(m_reach ? &*m_reach : nullptr);
        return route && accept(std::make_shared<KeyScript>(scriptOf(*route, m_options.rate)));
    }

    /// Finds the odd ways that a guided search does not think of. It gets a fifth of the work so far.
    bool playAtRandom(int round)
    {
        WorkBudget budget(m_counter, round == 0 ? 3'000'000 : (m_counter.spent() - m_spentAtLastPlay) / 4);
        auto route = m_randomPlay.run(budget);
        m_spentAtLastPlay = m_counter.spent();
        return route && accept(std::make_shared<KeyScript>(scriptOf(
                            tidied(m_level, std::move(*route), m_options.rate, m_counter), m_options.rate)));
    }

    CheckResult unknown()
    {
        CheckResult result{.reached = m_finder.progress().touched};
        for (std::size_t coin = 0; coin < m_level.coins().size(); ++coin) {
            if (!m_finder.progress().everTaken[coin])
                result.missedCoins.push_back(m_level.coins()[coin].cell);
        }
        result.reason = reasons::outOfTime(m_level, result.missedCoins);
        return result;
    }

    const Level& m_level;
    const CheckOptions& m_options;
    double m_dt;
    WorkCounter m_counter;
    RouteFinder m_finder;
    RandomPlay m_randomPlay;
    std::optional<Reach> m_reach; ///< the finest that has been finished
    int m_finishedSlices = -1;
    std::int64_t m_spentAtLastPlay = 0;
    CheckResult m_result;
};

} // namespace

std::string_view verdictName(Verdict verdict)
{
    return verdict == Verdict::Winnable     ? "winnable"
           : verdict == Verdict::Unwinnable ? "unwinnable"
                                            : "unknown";
}

CheckResult checkLevel(const Level& level, const CheckOptions& options)
{
    if (needsCoins(level.mechanics().goal))
        return LevelCheck(level, options).run();
    return LevelCheck(withoutIdleCoins(level), options).run();
}

} // namespace loopscope
