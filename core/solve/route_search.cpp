#include "core/solve/route_search.h"

#include "core/game/step.h"
#include "core/solve/coin_sets.h"

#include <cmath>
#include <map>
#include <queue>
#include <utility>

namespace loopscope {
namespace {

// In cells still to go. They make for routes that look as if a person played them.
constexpr double turnCost = 0.35;
constexpr double jumpCost = 0.9;
/// Where the guide sees no way, a state is tried only after all those where it sees one.
constexpr double lostCost = 500;

struct SearchNode {
    Vec position;
    double fallSpeed = 0;
    std::uint32_t parent = 0;
    std::uint32_t tick = 0; ///< holds since the start
    std::uint32_t coinSet = 0;
    float cost = 0;
    Keys keys; ///< held on the way here
};

/// The states with one number of coins left.
struct SearchTier {
    using Entry = std::pair<float, std::uint32_t>;

    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::int64_t tried = 0;
};

class RouteSearch {
public:
    RouteSearch(const Level& level, double rate, const Guide& guide, const SearchStyle& style,
                SearchProgress& progress)
        : m_level(level),
          m_dt(1.0 / rate),
          m_style(style),
          m_progress(progress),
          m_coinSets(level, guide, style.urgent, style.memoryBytes / 4),
          m_state(level)
    {
        for (std::size_t index = 0; index < level.movers().size(); ++index) {
            if (level.movers()[index].kind == Kind::Monster)
                m_monsterIndices.push_back(index);
        }
    }

    std::optional<Route> run(Ration& ration)
    {
        for (const Keys keys : m_style.opening)
            step(m_level, m_state, m_dt, keys);
        m_fewestLeft = m_state.coinsLeft;
        keep({.coinSet = m_coinSets.numberOf(m_state)});

        while (ration.spend(std::exchange(m_work, 0)) && bytesUsed() < m_style.memoryBytes / 4 * 3) {
            SearchTier* tier = nextTier();
            if (!tier)
                break;
            const std::uint32_t index = tier->open.top().second;
            tier->open.pop();
            ++tier->tried;
            if (auto route = expand(index))
                return route;
        }
        m_progress.foothold = routeTo(m_foothold, {}, 0);
        m_progress.leftAtFoothold = m_coinSets.remaining(m_nodes[m_foothold].coinSet);
        return std::nullopt;
    }

private:
    std::size_t bytesUsed() const
    {
        return m_nodes.size() * (sizeof(SearchNode) + 2 * sizeof(SearchTier::Entry)) +
               (m_monsters.size() + m_moversByTick.size()) * sizeof(MoverState) + m_seen.bytesUsed() +
               m_crowds.bytesUsed() + m_coinSets.bytesUsed();
    }

    /// The fewest coins left, unless that tier has had its turn: its coins may have been taken in a bad
    /// order.
    SearchTier* nextTier()
    {
        SearchTier* best = nullptr;
        std::int64_t bestScore = 0;
        std::int64_t rank = 0;
        for (auto& [coinsLeft, tier] : m_tiers) {
            const std::int64_t head = std::int64_t{coinsLeft} * m_style.patience;
            if (best && head >= bestScore)
                break;
            ++m_work;
            if (tier.open.empty())
                continue;
            ++rank;
            // In turns of many states, so that the search stays with one set of distances for a while.
            const std::int64_t score = head + tier.tried / 64 * 64 * rank * rank;
            if (!best || score < bestScore) {
                best = &tier;
                bestScore = score;
            }
        }
        return best;
    }

    std::optional<Route> expand(std::uint32_t index)
    {
        const SearchNode from = m_nodes[index];
        for (const int heading : {0, 1, -1}) {
            bool landed = false;
            for (const bool up : {false, true}) {
                if (up && !landed)
                    break;
                const Keys keys{heading < 0, heading > 0, up};
                load(index);
                const int coinsBefore = m_state.coinsLeft;
                int steps = 0;
                for (; steps < m_style.hold && m_state.status == Status::Playing; ++steps) {
                    step(m_level, m_state, m_dt, keys);
                    landed = landed || m_state.player.velocity.y == 0;
                }
                m_work += (steps + 4) * stepWork(m_level);
                if (m_state.status == Status::Won)
                    return routeTo(index, keys, steps);
                if (m_state.status == Status::Lost)
                    continue;

                const bool turns = keys.left != from.keys.left || keys.right != from.keys.right;
                const double cells = m_style.hold * m_dt * m_level.rules().runSpeed;
                const double cost =
                    from.cost + m_style.haste * (cells + (turns ? turnCost : 0) + (up ? jumpCost : 0));
                keep({.parent = index,
                      .tick = from.tick + 1,
                      .coinSet = m_state.coinsLeft == coinsBefore ? from.coinSet : noteCoins(),
                      .cost = static_cast<float>(cost),
                      .keys = keys});
            }
        }
        return std::nullopt;
    }

    std::uint32_t noteCoins()
    {
        const std::uint32_t set = m_coinSets.numberOf(m_state);
        if (set > m_newestSet) {
            m_newestSet = set;
            for (std::size_t coin = 0; coin < m_level.coins().size(); ++coin)
                m_progress.everTaken[coin] = m_progress.everTaken[coin] || m_state.isTaken(coin);
        }

        return set;
    }

    static std::uint64_t grainOf(double value, double grain)
    {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(value / grain, -1e15, 1e15)));
    }

    /// Only movers in sight tell states apart. That lets the player wait for one, and nowhere else.
    std::uint64_t moversKey() const
    {
        const Vec centre = m_state.player.box().centre();
        std::uint64_t key = 0;
        for (std::size_t index = 0; index < m_level.movers().size(); ++index) {
            const MoverState mover = m_state.movers[index];
            const Vec apart = m_level.movers()[index].boxAt(mover.place).centre() - centre;
            if (mover.isGone())
                key = mixedKey(key, index);
            else if (std::abs(apart.x) < m_style.sight && std::abs(apart.y) < m_style.sight + 1)
                key = mixedKey(key, grainOf(mover.place, 0.1) * 2 + (mover.velocity < 0 ? 1 : 0));
        }
        return key;
    }

    /// Keeps m_state as `node`, unless one like it is known.
    void keep(SearchNode node)
    {
        node.position = m_state.player.position;
        node.fallSpeed = m_state.player.velocity.y;
        const auto keyAt = [&](double grainX, double grainY, double grainSpeed) {
            std::uint64_t key = mixedKey(0, node.coinSet);
            key = mixedKey(key, grainOf(node.position.x, grainX));
            key = mixedKey(key, grainOf(node.position.y, grainY));
            const std::uint64_t motion = node.fallSpeed < 0 ? 1 : node.fallSpeed > 0 ? 2 : 0;
            return mixedKey(key, grainOf(node.fallSpeed, grainSpeed) * 3 + motion);
        };
        const Rules& rules = m_level.rules();
        const double speedGrain = rules.gravity * m_dt * m_style.hold;
        if (m_seen[mixedKey(keyAt(m_style.grainX, m_style.grainY, speedGrain), moversKey())]++ != 0)
            return;

        const int distance = m_coinSets.distance(node.coinSet, node.position);
        double priority = node.cost + (distance == Guide::noWay ? lostCost : distance);
        // Steeply, so that the search soon climbs out of a dead end however far the way round it is.
        const double crowd = m_crowds[keyAt(1, 1, rules.jumpSpeed / 2)]++ * m_style.crowding;
        priority += crowd + crowd * crowd * crowd;
        if (m_style.shuffle != 0)
            priority += static_cast<double>(mixedKey(m_style.shuffle, m_nodes.size()) >> 56) / 128;
        // A lost state waits among those that have taken nothing, or a doomed tier would hold the search up.
        const int tier =
            distance == Guide::noWay ? static_cast<int>(m_level.coins().size()) : m_state.coinsLeft;
        m_tiers[tier].open.emplace(static_cast<float>(priority), static_cast<std::uint32_t>(m_nodes.size()));
        m_progress.touched.add(m_state.player.box());
        m_work += 25;
        // At rest twice running, since a bump on a ceiling also leaves no speed.
        if (tier < m_fewestLeft && node.fallSpeed == 0 &&
            m_nodes[node.parent].position.y == node.position.y) {
            m_fewestLeft = tier;
            m_foothold = static_cast<std::uint32_t>(m_nodes.size());
        }

        // Moving lava and the wobble depend on time alone, so only monsters are kept with each node.
        m_nodes.push_back(node);
        for (const std::size_t monster : m_monsterIndices)
            m_monsters.push_back(m_state.movers[monster]);
        if (node.tick == m_wobbleByTick.size()) {
            m_wobbleByTick.push_back(m_state.wobble);
            m_moversByTick.insert(m_moversByTick.end(), m_state.movers.data(),
                                  m_state.movers.data() + m_level.movers().size());
        }
    }

    void load(std::uint32_t index)
    {
        const SearchNode& node = m_nodes[index];
        m_state.player = {node.position, {0, node.fallSpeed}};
        m_state.status = Status::Playing;
        m_state.wobble = m_wobbleByTick[node.tick];
        m_coinSets.load(node.coinSet, m_state);
        const auto count = std::ssize(m_level.movers());
        std::copy_n(m_moversByTick.begin() + node.tick * count, count, m_state.movers.data());
        std::size_t stored = index * m_monsterIndices.size();
        for (const std::size_t monster : m_monsterIndices)
            m_state.movers[monster] = m_monsters[stored++];
    }

    Route routeTo(std::uint32_t index, Keys lastKeys, int lastSteps) const
    {
        Route route(lastSteps, lastKeys);
        for (; index != 0; index = m_nodes[index].parent)
            route.insert(route.end(), m_style.hold, m_nodes[index].keys);
        std::ranges::reverse(route);
        route.insert(route.begin(), m_style.opening.begin(), m_style.opening.end());
        return route;
    }

    const Level& m_level;
    double m_dt;
    const SearchStyle& m_style;
    SearchProgress& m_progress;
    CoinSets m_coinSets;
    State m_state;
    std::vector<std::size_t> m_monsterIndices;

    std::deque<SearchNode> m_nodes;
    std::deque<MoverState> m_monsters;
    std::deque<MoverState> m_moversByTick;
    std::vector<double> m_wobbleByTick;
    std::map<int, SearchTier> m_tiers; ///< by coins left
    KeyTable m_seen;
    KeyTable m_crowds;
    std::uint32_t m_newestSet = 0;
    std::uint32_t m_foothold = 0;
    int m_fewestLeft = 0;
    std::int64_t m_work = 0;
};

} // namespace

SearchProgress::SearchProgress(const Level& level)
    : touched(level.width(), level.height()), everTaken(level.coins().size())
{
}

std::optional<Route> searchRoute(const Level& level, double rate, const Guide& guide,
                                 const SearchStyle& style, SearchProgress& progress, Ration& ration)
{
    return RouteSearch(level, rate, guide, style, progress).run(ration);
}

} // namespace loopscope
