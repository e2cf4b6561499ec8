#include "core/solve/guide.h"

#include <deque>

namespace loopscope {

Guide::Guide(const Level& level, const Reach* reach, Effort& effort)
    : m_level(level), m_effort(effort), m_pitch(level.width() + 2), m_ways(m_pitch * (level.height() + 4))
{
    const auto isSafe = [&](int x, int y) {
        return level.at(x, y) != Kind::Wall && level.at(x, y) != Kind::Lava;
    };
    for (int y = 0; y < level.height() && effort.spend(level.width()); ++y) {
        for (int x = 0; x < level.width(); ++x) {
            const bool open = reach ? reach->walked.contains({x, y}) : isSafe(x, y) && isSafe(x, y - 1);
            const bool fromBelow = !reach || reach->climbed.contains({x, y});
            m_ways[(y + 1) * m_pitch + x + 1] = open ? Open | (fromBelow ? FromBelow : 0) : 0;
        }
    }
    constexpr std::size_t mostPlaces = 1 << 20;
    if (reach && m_ways.size() <= mostPlaces)
        findCoinsAhead();
}

std::size_t Guide::placeOf(Vec playerPosition) const
{
    const double x = std::clamp<double>(playerPosition.x + playerSize.x / 2, 0, m_level.width());
    const double feet = std::clamp<double>(playerPosition.y + playerSize.y, 0, m_level.height());
    auto row = static_cast<std::size_t>(feet);
    row += static_cast<double>(row) < feet ? 1 : 0;
    return row * m_pitch + static_cast<std::size_t>(x) + 1;
}

template <typename Action>
void Guide::forEachWayInto(std::size_t place, Action action) const
{
    for (const std::size_t from : {place - 1, place + 1, place - m_pitch}) {
        if (m_ways[from] != 0)
            action(from);
    }
    if ((m_ways[place] & FromBelow) != 0 && m_ways[place + m_pitch] != 0)
        action(place + m_pitch);
}

/// The cells in which the feet put the body on the coin or, if `beside`, may just let it graze the coin.
template <typename Action>
void Guide::forEachPlaceAt(std::size_t coin, bool beside, Action action) const
{
    const Cell cell = m_level.coins()[coin].cell;
    for (int down = 0; down <= 2 && m_level.at(cell.x, cell.y + down) != Kind::Wall; ++down) {
        for (int across = -1; across <= 1; ++across) {
            const std::size_t place = (cell.y + down + 1) * m_pitch + cell.x + across + 1;
            if (beside == (across != 0 || down == 2) && m_ways[place] != 0)
                action(place);
        }
    }
}

std::uint64_t Guide::bitOf(std::size_t coin) const
{
    const std::size_t spacing = (m_level.coins().size() + 63) / 64;
    return coin % spacing == 0 ? std::uint64_t{1} << coin / spacing : 0;
}

void Guide::findCoinsAhead()
{
    m_coinsAhead.resize(m_ways.size());
    std::deque<std::size_t> queue;
    const auto offer = [&](std::size_t place, std::uint64_t coins) {
        if ((coins & ~m_coinsAhead[place]) != 0) {
            m_coinsAhead[place] |= coins;
            queue.push_back(place);
        }
    };
    for (std::size_t coin = 0; coin < m_level.coins().size(); ++coin) {
        for (const bool beside : {false, true})
            forEachPlaceAt(coin, beside, [&](std::size_t place) { offer(place, bitOf(coin)); });
    }
    for (; !queue.empty() && m_effort.spend(1); queue.pop_front()) {
        const std::size_t place = queue.front();
        forEachWayInto(place, [&](std::size_t from) { offer(from, m_coinsAhead[place]); });
    }
}

Guide::Distances Guide::distancesTo(std::span<const std::size_t> targets,
                                    std::span<const std::size_t> remaining) const
{
    std::uint64_t needed = 0;
    for (const std::size_t coin : remaining)
        needed |= bitOf(coin);

    Distances distances(m_ways.size(), noWay);
    m_effort.spend(std::ssize(distances) / 16 + 8 * std::ssize(remaining));
    std::deque<std::size_t> queue;
    const auto offer = [&](std::size_t place, int distance) {
        if (distances[place] == noWay && (m_coinsAhead.empty() || (needed & ~m_coinsAhead[place]) == 0)) {
            distances[place] = static_cast<std::uint16_t>(std::min(distance, noWay - 1));
            queue.push_back(place);
        }
    };
    for (const bool beside : {false, true}) {
        for (const std::size_t coin : targets)
            forEachPlaceAt(coin, beside, [&](std::size_t place) { offer(place, beside ? 1 : 0); });
    }
    for (; !queue.empty() && m_effort.spend(1); queue.pop_front()) {
        const std::size_t place = queue.front();
        forEachWayInto(place, [&](std::size_t from) { offer(from, distances[place] + 1); });
    }
    return distances;
}

} // namespace loopscope
