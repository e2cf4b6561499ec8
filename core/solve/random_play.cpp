#include "core/solve/random_play.h"

#include "core/game/step.h"

#include <cmath>

namespace loopscope {

RandomPlay::RandomPlay(const Level& level, double rate) : m_level(level), m_rate(rate) {}

/// The best of a few, by how seldom it was used and how few coins it has left. The start gets a share of its
/// own, as every other place may be past saving.
RandomPlay::Place& RandomPlay::choosePlace()
{
    if (below(8) == 0)
        return m_places.front();
    const auto coinWeight = static_cast<int>(below(8));
    const auto cost = [&](const Place& place) { return place.starts + coinWeight * place.state.coinsLeft; };
    Place* best = &m_places[below(m_places.size())];
    for (int tries = 0; tries < 6; ++tries) {
        Place& other = m_places[below(m_places.size())];
        best = cost(other) < cost(*best) ? &other : best;
    }
    return *best;
}

/// False if the state was not kept. One that is like a known one takes its place now and then, since they
/// differ in where the moving actors are.
bool RandomPlay::notePlace(const State& state)
{
    const auto grain = [](double value) {
        return static_cast<std::uint64_t>(std::llround(std::clamp(value, -1e9, 1e9)));
    };
    const Player& player = state.player;
    std::uint64_t key = mixedKey(grain(player.position.x * 2), grain(player.position.y * 2) << 32U);
    key = mixedKey(key, grain(player.velocity.y * 2 / m_level.rules().jumpSpeed) * 128 + player.airJumpsUsed);
    for (std::size_t word = 0; word * 64 < m_level.coins().size(); ++word)
        key = mixedKey(key, state.takenCoins[word]);
    constexpr std::size_t mostBytes = std::size_t{24} << 20;
    if (m_places.size() * (sizeof(Place) + state.heapBytes()) + m_holds.size() * sizeof(Hold) +
            m_numbers.bytesUsed() >
        mostBytes)
        return false;
    std::uint32_t& number = m_numbers[key];
    const auto hold = static_cast<std::uint32_t>(m_holds.size() - 1);
    if (number == 0) {
        m_places.push_back({state, hold});
        number = static_cast<std::uint32_t>(m_places.size());
        return true;
    }
    if (number == 1 || below(64) != 0)
        return false;
    m_places[number - 1].state = state;
    m_places[number - 1].hold = hold;
    return true;
}

Route RandomPlay::routeSoFar() const
{
    Route route;
    for (std::size_t index = m_holds.size() - 1; index != 0; index = m_holds[index].before)
        route.insert(route.end(), m_holds[index].steps, m_holds[index].keys);
    std::ranges::reverse(route);
    return route;
}

std::optional<Route> RandomPlay::run(WorkBudget& budget)
{
    State state(m_level);
    if (m_places.empty() && !notePlace(state))
        return std::nullopt;
    while (budget.spend(50)) {
        Place& place = choosePlace();
        ++place.starts;
        state = place.state;
        std::size_t holdsInUse = m_holds.size();
        const std::size_t longest = 1 + below(1 + static_cast<std::size_t>(m_rate) / (1 + below(4)));
        std::uint32_t last = place.hold;
        for (std::size_t holds = 4 + below(40);
             holds > 0 && state.status == Status::Playing && budget.isLeft(); --holds) {
            const std::size_t heading = below(5);
            Hold hold{last, 0, {heading < 2, heading > 2, below(3) != 0}};
            for (std::size_t left = 1 + below(longest); left > 0 && state.status == Status::Playing;
                 --left, ++hold.steps)
                step(m_level, state, 1 / m_rate, hold.keys);
            budget.spend(10 + hold.steps * stepWork(m_level));
            last = static_cast<std::uint32_t>(m_holds.size());
            m_holds.push_back(hold);
            if (state.status == Status::Playing && notePlace(state))
                holdsInUse = m_holds.size();
        }
        if (state.status == Status::Won)
            return routeSoFar();
        m_holds.resize(holdsInUse);
    }
    return std::nullopt;
}

} // namespace loopscope
