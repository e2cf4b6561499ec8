#include "core/solve/coin_sets.h"

namespace loopscope {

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
        auto targets = coins;
        std::erase_if(targets, [&](std::size_t coin) { return !m_urgent[coin]; });
        distances = m_guide.distancesTo(targets.empty() ? coins : targets, coins);
        if (!targets.empty() && distances[m_guide.placeOf(playerPosition)] == Guide::noWay)
            distances = m_guide.distancesTo(coins, coins);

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

} // namespace loopscope
