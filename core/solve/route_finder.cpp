#include "core/solve/route_finder.h"

#include "core/game/state.h"
#include "core/game/step.h"
#include "core/solve/guide.h"
#include "core/solve/key_table.h"
#include "core/solve/targets.h"

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <queue>
#include <utility>

namespace loopscope {
namespace {

/// Numbers the sets of taken coins that a search meets, and keeps the distances that each is guided by.
class CoinSets {
public:
    /// Distances are forgotten, and worked out again when needed, rather than outgrow `distanceBytes`.
    CoinSets(const Level& level, const Guide& guide, std::vector<bool> urgent, std::size_t distanceBytes);

    std::uint32_t numberOf(const State& state);
    void load(std::uint32_t set, State& state) const;
    std::vector<std::size_t> remaining(std::uint32_t set) const;

    /// The distance to the next target, or Guide::noWay where the guide sees no way to one.
    int distance(std::uint32_t set, Vec playerPosition);

    /// Does not count the distances, which have their own limit.
    std::size_t bytesUsed() const;

private:
    struct Entry {
        decltype(State::takenCoins) taken;
        int coinsLeft = 0;
        Guide::Distances distances;
    };

    const Level& m_level;
    const Guide& m_guide;
    std::vector<bool> m_urgent;
    std::size_t m_distanceBytes;
    std::deque<Entry> m_entries;
    KeyTable m_numbers;
    std::deque<std::uint32_t> m_guided; ///< the sets that have distances, oldest first
};

CoinSets::CoinSets(const Level& level, const Guide& guide, std::vector<bool> urgent,
                   std::size_t distanceBytes)
    : m_level(level), m_guide(guide), m_urgent(std::move(urgent)), m_distanceBytes(distanceBytes)
{
    m_urgent.resize(level.coins().size());
}

std::uint32_t CoinSets::numberOf(const State& state)
{
    std::uint64_t key = 0;
    for (std::size_t word = 0; word * 64 < m_level.coins().size(); ++word)
        key = mixedKey(key, state.takenCoins[word]);
    while (m_numbers[key] != 0 && m_entries[m_numbers[key] - 1].taken != state.takenCoins)
        key = mixedKey(key, 1);
    std::uint32_t& number = m_numbers[key];
    if (number == 0) {
        m_entries.push_back({state.takenCoins, state.coinsLeft, {}});
        number = static_cast<std::uint32_t>(m_entries.size());
    }
    return number - 1;
}

void CoinSets::load(std::uint32_t set, State& state) const
{
    state.takenCoins = m_entries[set].taken;
    state.coinsLeft = m_entries[set].coinsLeft;
}

std::vector<std::size_t> CoinSets::remaining(std::uint32_t set) const
{
    const std::uint64_t* taken = m_entries[set].taken.data();
    std::vector<std::size_t> coins;
    for (std::size_t coin = 0; coin < m_level.coins().size(); ++coin) {
        if ((taken[coin / 64] >> coin % 64 & 1U) == 0)
            coins.push_back(coin);
    }
    return coins;
}

int CoinSets::distance(std::uint32_t set, Vec playerPosition)
{
    Guide::Distances& distances = m_entries[set].distances;
    if (distances.empty()) {
        const auto coins = remaining(set);
        auto needed = coins;
        if (hasFinish(m_level))
            needed.push_back(m_level.coins().size());
        auto urgent = coins;
        std::erase_if(urgent, [&](std::size_t coin) { return !m_urgent[coin]; });
        distances = m_guide.distancesTo(coins.empty() ? needed : urgent.empty() ? coins : urgent, needed);
        if (!urgent.empty() && distances[m_guide.placeOf(playerPosition)] == Guide::noWay)
            distances = m_guide.distancesTo(coins, needed);

        const std::size_t bytesEach = distances.size() * sizeof(std::uint16_t);
        while (!m_guided.empty() && (m_guided.size() + 1) * bytesEach > m_distanceBytes) {
            m_entries[m_guided.front()].distances = Guide::Distances();
            m_guided.pop_front();
        }
        m_guided.push_back(set);
    }
    return distances[m_guide.placeOf(playerPosition)];
}

std::size_t CoinSets::bytesUsed() const
{
    return m_entries.size() * (sizeof(Entry) + m_level.coins().size() / 8) + m_numbers.bytesUsed();
}

// Costs are measured in cells of distance. Charging for turns and jumps gives routes that look as if a person
// played them.
constexpr double turnCost = 0.35;
constexpr double jumpCost = 0.9;
/// Where the guide sees no way, a state is tried only after all those where it sees one.
constexpr double noWayCost = 500;

struct SearchNode {
    Vec position;
    double fallSpeed = 0;
    std::uint32_t parent = 0;
    std::uint32_t tick = 0; ///< holds since the start
    std::uint32_t coinSet = 0;
    float cost = 0;
    std::uint32_t takeOff = 0; ///< while a jump is being watched, its number from 1
    Keys keys;                 ///< held on the way here
    std::uint8_t airJumpsUsed = 0;
    bool heldUp = false;
};

/// The states with one number of coins left.
struct SearchTier {
    using Entry = std::pair<float, std::uint32_t>;

    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::int64_t tried = 0;
};

/// A best-first search over real steps of the game. It merges nearby states, so its failure proves nothing.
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
            if (level.movers()[index].motion.canBeStomped)
                m_stompable.push_back(index);
        }
    }

    std::optional<Route> run(WorkBudget& budget)
    {
        for (const Keys keys : m_style.opening)
            step(m_level, m_state, m_dt, keys);
        m_best = {m_state.coinsLeft, m_state.coinsLeft == 0 ? Guide::noWay : 0};
        keep({.coinSet = m_coinSets.numberOf(m_state)});

        while (budget.spend(std::exchange(m_work, 0)) && bytesUsed() < m_style.memoryBytes / 4 * 3) {
            SearchTier* tier = nextTier();
            if (!tier)
                break;
            const std::uint32_t index = tier->open.top().second;
            tier->open.pop();
            ++tier->tried;
            if (auto route = expand(index))
                return route;
        }
        m_progress.checkpoint = routeTo(m_checkpoint, {}, 0);
        m_progress.leftAtCheckpoint = m_coinSets.remaining(m_nodes[m_checkpoint].coinSet);
        return std::nullopt;
    }

private:
    std::size_t bytesUsed() const
    {
        return m_nodes.size() * (sizeof(SearchNode) + 2 * sizeof(SearchTier::Entry)) +
               (m_stompableStates.size() + m_moversByTick.size()) * sizeof(MoverState) + m_seen.bytesUsed() +
               m_visits.bytesUsed() + m_coinSets.bytesUsed();
    }

    /// Prefers the tier with the fewest coins left. Once that has been tried for long, the others get a turn,
    /// because its coins may have been taken in a bad order.
    SearchTier* nextTier()
    {
        SearchTier* best = nullptr;
        std::int64_t bestScore = 0;
        std::int64_t rank = 0;
        for (auto& [coinsLeft, tier] : m_tiers) {
            const std::int64_t head = std::int64_t{coinsLeft} * m_style.statesPerTurn;
            if (best && head >= bestScore)
                break;
            ++m_work;
            if (tier.open.empty())
                continue;
            ++rank;
            // The count is rounded down, so that the search stays with one set of distances for 64 states.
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
            bool upMatters = from.airJumpsUsed < m_level.mechanics().airJumps;
            for (const bool up : {false, true}) {
                if (up && !upMatters)
                    break;
                const Keys keys{heading < 0, heading > 0, up};
                load(index);
                const int coinsBefore = m_state.coinsLeft;
                std::uint32_t takeOff = from.takeOff;
                int steps = 0;
                for (; steps < m_style.hold && m_state.status == Status::Playing; ++steps) {
                    const Footing footing = step(m_level, m_state, m_dt, keys);
                    upMatters = upMatters || footing == Footing::Landed;
                    if (m_style.jumpWatch != nullptr && !m_style.jumpWatch->allows(takeOff, m_state, footing))
                        m_state.status = Status::Lost;
                }
                m_work += (steps + 4) * stepWork(m_level);
                if (m_state.status == Status::Won)
                    return routeTo(index, keys, steps);
                if (m_state.status == Status::Lost)
                    continue;

                const bool turns = keys.left != from.keys.left || keys.right != from.keys.right;
                const double cells = m_style.hold * m_dt * m_level.rules().runSpeed;
                const double cost =
                    from.cost + m_style.timeCost * (cells + (turns ? turnCost : 0) + (up ? jumpCost : 0));
                keep({.parent = index,
                      .tick = from.tick + 1,
                      .coinSet = m_state.coinsLeft == coinsBefore ? from.coinSet : noteCoins(),
                      .cost = static_cast<float>(cost),
                      .takeOff = takeOff,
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

    /// Only nearby movers tell two states apart. So waiting gives a new state beside a mover, where it can
    /// help, and nowhere else.
    std::uint64_t moversKey() const
    {
        const Vec centre = m_state.player.box().centre();
        std::uint64_t key = 0;
        for (std::size_t index = 0; index < m_level.movers().size(); ++index) {
            const MoverState mover = m_state.movers[index];
            const Vec apart = m_level.movers()[index].boxAt(mover.place).centre() - centre;
            const bool isNear =
                std::abs(apart.x) < m_style.moverRange && std::abs(apart.y) < m_style.moverRange + 1;
            if (mover.isGone() && (isNear || m_level.movers()[index].motion.chasesPlayer))
                key = mixedKey(key, index);
            else if (isNear)
                key = mixedKey(key, grainOf(mover.place, 0.1) * 2 + (mover.velocity < 0 ? 1 : 0));
        }
        return key;
    }

    /// Keeps m_state as `node`, unless one like it is known.
    void keep(SearchNode node)
    {
        node.position = m_state.player.position;
        node.fallSpeed = m_state.player.velocity.y;
        node.airJumpsUsed = static_cast<std::uint8_t>(m_state.player.airJumpsUsed);
        node.heldUp = m_state.player.heldUp;
        const auto keyAt = [&](double grainX, double grainY, double grainSpeed) {
            std::uint64_t key = mixedKey(std::uint64_t{node.airJumpsUsed} << 32U, node.coinSet);
            key = mixedKey(key, grainOf(node.position.x, grainX));
            key = mixedKey(key, grainOf(node.position.y, grainY));
            const std::uint64_t motion = node.fallSpeed < 0 ? 1 : node.fallSpeed > 0 ? 2 : 0;
            return mixedKey(key, grainOf(node.fallSpeed, grainSpeed) * 3 + motion);
        };
        const Rules& rules = m_level.rules();
        const double speedGrain = rules.gravity * m_dt * m_style.hold;
        const std::uint64_t flight = 2 * std::uint64_t{node.takeOff} + (node.heldUp ? 1 : 0);
        if (m_seen[mixedKey(keyAt(m_style.grainX, m_style.grainY, speedGrain), moversKey() + flight)]++ != 0)
            return;

        const int distance = m_coinSets.distance(node.coinSet, node.position);
        double priority = node.cost + (distance == Guide::noWay ? noWayCost : distance);
        // The cost of revisiting a cell rises steeply, so that the search soon leaves a dead end, however
        // long the way round is.
        const double revisits = m_visits[keyAt(1, 1, rules.jumpSpeed / 2)]++ * m_style.revisitCost;
        priority += revisits + revisits * revisits * revisits;
        if (m_style.shuffle != 0)
            priority += static_cast<double>(mixedKey(m_style.shuffle, m_nodes.size()) >> 56) / 128;
        // A state with no way to a coin is ranked with those that have taken none. Otherwise a tier of such
        // states would be tried first, and hold the search up.
        const int tier =
            distance == Guide::noWay ? static_cast<int>(m_level.coins().size()) : m_state.coinsLeft;
        m_tiers[tier].open.emplace(static_cast<float>(priority), static_cast<std::uint32_t>(m_nodes.size()));
        m_progress.touched.add(m_state.player.box());
        m_work += 25;
        // A checkpoint must be on the ground. Bumping a ceiling also leaves no speed, so the height must be
        // unchanged too.
        const std::pair rank(tier, m_state.coinsLeft == 0 ? distance : 0);
        if (!m_nodes.empty() && rank < m_best && node.fallSpeed == 0 &&
            m_nodes[node.parent].position.y == node.position.y) {
            m_best = rank;
            m_checkpoint = static_cast<std::uint32_t>(m_nodes.size());
        }

        // Moving lava and the wobble depend on time alone, so only what can be stomped is kept with each
        // node.
        m_nodes.push_back(node);
        for (const std::size_t monster : m_stompable)
            m_stompableStates.push_back(m_state.movers[monster]);
        if (node.tick == m_wobbleByTick.size()) {
            m_wobbleByTick.push_back(m_state.wobble);
            m_moversByTick.insert(m_moversByTick.end(), m_state.movers.data(),
                                  m_state.movers.data() + m_level.movers().size());
        }
    }

    void load(std::uint32_t index)
    {
        const SearchNode& node = m_nodes[index];
        m_state.player = {
            node.position, {0, node.fallSpeed}, m_level.playerSize(), node.airJumpsUsed, node.heldUp};
        m_state.status = Status::Playing;
        m_state.wobble = m_wobbleByTick[node.tick];
        m_coinSets.load(node.coinSet, m_state);
        const auto count = std::ssize(m_level.movers());
        std::copy_n(m_moversByTick.begin() + node.tick * count, count, m_state.movers.data());
        std::size_t stored = index * m_stompable.size();
        for (const std::size_t monster : m_stompable)
            m_state.movers[monster] = m_stompableStates[stored++];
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
    std::vector<std::size_t> m_stompable;

    std::deque<SearchNode> m_nodes;
    std::deque<MoverState> m_stompableStates;
    std::deque<MoverState> m_moversByTick;
    std::vector<double> m_wobbleByTick;
    std::map<int, SearchTier> m_tiers; ///< by coins left
    KeyTable m_seen;
    KeyTable m_visits;
    std::uint32_t m_newestSet = 0;
    std::uint32_t m_checkpoint = 0;
    std::pair<int, int>
        m_best; ///< at the checkpoint: the coins left and, with none, the distance to the finish
    std::int64_t m_work = 0;
};

struct SearchPreset {
    bool resumes; ///< from the last attempt's checkpoint, not from the start
    double holdsPerSecond;
    double grainX;
    double grainY;
    double timeCost;
    double revisitCost;
    double moverRange;
};

constexpr std::array<SearchPreset, 9> searchPresets{{
    {false, 15, 1.0 / 3, 1.0 / 3, 0.5, 0.25, 5},
    {true, 15, 1.0 / 3, 1.0 / 4, 0.05, 0.5, 5},
    {true, 30, 1.0 / 5, 1.0 / 16, 0.2, 0.25, 5},
    {false, 15, 1.0 / 3, 1.0 / 4, 0.1, 0.5, 5},
    {true, 8, 1.0 / 2, 1.0 / 2, 0.05, 0.03, 1e4},
    {true, 60, 1.0 / 10, 1.0 / 64, 0.05, 0.1, 5},
    {true, 10'000, 1.0 / 32, 1.0 / 512, 0.02, 0.02, 5},
    {false, 30, 1.0 / 5, 1.0 / 8, 0.1, 0.1, 5},
    {true, 20, 1.0 / 4, 1.0 / 8, 0.02, 0.02, 1e4},
}};

/// Ranks routes for someone who watches them: the seconds that one takes, plus a tenth for each change of
/// keys.
double routeCost(const Route& route, double rate)
{
    return static_cast<double>(route.size()) / rate +
           0.1 * static_cast<double>(scriptOf(route, rate).lines.size());
}

} // namespace

SearchProgress::SearchProgress(const Level& level)
    : touched(level.width(), level.height()), everTaken(level.coins().size())
{
}

RouteFinder::RouteFinder(const Level& level, double rate, std::size_t memoryBytes, WorkCounter& counter)
    : m_level(level), m_rate(rate), m_memoryBytes(memoryBytes), m_counter(counter), m_progress(level)
{
}

SearchStyle RouteFinder::nextStyle() const
{
    const SearchPreset& preset = searchPresets[m_preset % searchPresets.size()];
    const std::size_t cycle = m_preset / searchPresets.size();
    const Rules& rules = m_level.rules();
    const Rules usual;
    const double tempo = std::max({rules.runSpeed / usual.runSpeed, rules.jumpSpeed / usual.jumpSpeed,
                                   std::sqrt(rules.gravity / usual.gravity)});
    const double hold = std::clamp(std::round(m_rate / preset.holdsPerSecond / tempo), 1.0, 1000.0);
    // If the grain were longer than the player runs in one hold, every state would merge with the one before
    // it.
    const double travel = hold / m_rate * rules.runSpeed;
    SearchStyle style{.hold = static_cast<int>(hold),
                      .grainX = std::max(1e-9, std::min(preset.grainX, travel * 0.99)),
                      .grainY = preset.grainY,
                      .timeCost = preset.timeCost,
                      .revisitCost = preset.revisitCost,
                      .moverRange = preset.moverRange,
                      .statesPerTurn = 2000 << std::min<std::size_t>(m_preset / 3, 4),
                      .shuffle = cycle + m_variant,
                      .opening = m_opening,
                      .memoryBytes = m_memoryBytes,
                      .jumpWatch = m_watch};
    // A checkpoint may lie in a dead end, so every third cycle through the presets begins at the start.
    if (preset.resumes && cycle % 3 != 2) {
        style.opening = m_progress.checkpoint;
    } else if (m_preset % 2 == 1) {
        // What one attempt left for last, this one fetches first.
        style.urgent.resize(m_level.coins().size());
        for (const std::size_t coin : m_progress.leftAtCheckpoint)
            style.urgent[coin] = true;
    }
    return style;
}

std::optional<Route> RouteFinder::attempt(const Reach* reach)
{
    // Every fourth attempt ignores the reach, because a guide that is made from it overlooks falls through
    // floors.
    const Guide guide(m_level, m_preset % 4 == 3 ? nullptr : reach, m_counter);
    const SearchStyle style = nextStyle();
    const std::size_t leftBefore = m_progress.leftAtCheckpoint.size();

    const auto size = guide.workOfDistances() * (std::ssize(m_level.coins()) + 1);
    const std::int64_t usual = 12'000'000 + 2 * size + 30'000 * stepWork(m_level) * std::min(style.hold, 20);
    const std::int64_t share = m_watch != nullptr ? usual / 3 : usual;
    WorkBudget budget(m_counter,
                      share * static_cast<std::int64_t>(std::min<std::size_t>(4 + m_preset, 80)) / 4);
    auto route = RouteSearch(m_level, m_rate, guide, style, m_progress).run(budget);
    ++m_attempts;
    m_hasRunDry = !route && budget.isLeft();
    if (!route) {
        // A preset that got further than the last attempt is used again.
        const bool advanced = !style.opening.empty() && m_progress.leftAtCheckpoint.size() < leftBefore;
        m_preset += advanced ? 0 : 1;
        return std::nullopt;
    }
    if (m_watch != nullptr)
        return route;
    route = tidied(m_level, std::move(*route), m_rate, m_counter);
    return m_attempts == 1 ? polished(std::move(*route), guide, style) : route;
}

void RouteFinder::confine(JumpWatch& watch, Route opening, int variant)
{
    m_watch = &watch;
    m_opening = std::move(opening);
    m_variant = variant;
}

/// Where a route came easily, a more careful search is cheap and often finds a neater one.
Route RouteFinder::polished(Route route, const Guide& guide, SearchStyle style)
{
    if (m_counter.spent() > 6'000'000)
        return route;
    style.revisitCost /= 4;
    for (const double timeCost : {0.8, 1.1}) {
        style.timeCost = timeCost;
        WorkBudget budget(m_counter, 1'500'000);
        auto other = RouteSearch(m_level, m_rate, guide, style, m_progress).run(budget);
        if (!other)
            continue;
        other = tidied(m_level, std::move(*other), m_rate, m_counter);
        if (routeCost(*other, m_rate) < routeCost(route, m_rate))
            route = std::move(*other);
    }
    return route;
}

} // namespace loopscope
