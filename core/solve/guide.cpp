#include "core/solve/guide.h"

#include "core/solve/reach.h"

#include <cmath>
#include <deque>
#include <queue>

namespace loopscope {

Guide::Guide(const Level& level, const Reach* reach, WorkCounter& counter)
    : m_level(level), m_counter(counter), m_pitch(level.width() + 2), m_ways(m_pitch * (level.height() + 4))
{
    for (int y = 0; y < level.height() && counter.spend(level.width()); ++y) {
        for (int x = 0; x < level.width(); ++x) {
            const bool open = reach ? reach->walked.contains({x, y})
                                    : isSafeCell(level, {x, y}) && isSafeCell(level, {x, y - 1});
            const bool fromBelow = !reach || reach->climbed.contains({x, y});
            m_ways[(y + 1) * m_pitch + x + 1] =
                open ? Open | (fromBelow ? FromBelow : 0) | (level.at(x, y + 1) == Kind::Wall ? OnGround : 0)
                     : 0;
        }
    }
    constexpr std::size_t mostPlaces = 1 << 20;
    if (reach && m_ways.size() <= mostPlaces) {
        findCoinsAhead();
        findApproaches();
    }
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
    for (; !queue.empty() && m_counter.spend(1); queue.pop_front()) {
        const std::size_t place = queue.front();
        forEachWayInto(place, [&](std::size_t from) { offer(from, m_coinsAhead[place]); });
    }
}

/// Works backward through the air from `found`, as far as the player can run in the time that a jump takes.
Guide::Approaches Guide::widened(Approaches found, Cell goal, std::vector<bool>& seen) const
{
    const Rules& rules = m_level.rules();
    const auto isInRange = [&](std::size_t place) {
        const double drop = goal.y + 1.5 - static_cast<int>(place / m_pitch);
        const double landingSpeed =
            std::sqrt(std::max(0.0, rules.jumpSpeed * rules.jumpSpeed + 2 * rules.gravity * drop));
        const double range = rules.runSpeed * (rules.jumpSpeed + landingSpeed) / rules.gravity;
        return std::abs(goal.x + 1 - static_cast<int>(place % m_pitch)) <= range + 1 + playerSize.x;
    };
    const std::size_t goals = found.size();
    for (const auto& approach : found)
        seen[approach.first] = true;
    for (std::size_t index = 0; index < found.size(); ++index) {
        const auto approach = found[index];
        if (index >= goals && (m_ways[approach.first] & OnGround) != 0)
            continue;
        forEachWayInto(approach.first, [&](std::size_t from) {
            if (!seen[from] && isInRange(from)) {
                seen[from] = true;
                found.emplace_back(from, approach.second + 1);
            }
        });
    }
    for (const auto& approach : found)
        seen[approach.first] = false;
    return found;
}

void Guide::findApproaches()
{
    constexpr std::int64_t mostApproaches = 1'000'000;
    std::vector<bool> seen(m_ways.size());
    const auto fits = [&](const Approaches& more) {
        m_approachCount += std::ssize(more);
        return m_counter.spend(3 * std::ssize(more)) && m_approachCount <= mostApproaches;
    };
    bool fitting = true;
    m_toGround.resize(m_ways.size());
    for (std::size_t place = 0; place < m_ways.size() && fitting; ++place) {
        if ((m_ways[place] & OnGround) == 0)
            continue;
        const Cell cell{static_cast<int>(place % m_pitch) - 1, static_cast<int>(place / m_pitch) - 1};
        m_toGround[place] = widened({{place, 0}}, cell, seen);
        fitting = fits(m_toGround[place]);
    }
    for (std::size_t coin = 0; coin < m_level.coins().size() && fitting; ++coin) {
        Approaches touching;
        for (const bool beside : {false, true})
            forEachPlaceAt(coin, beside, [&](std::size_t place) { touching.emplace_back(place, beside); });
        const Cell cell = m_level.coins()[coin].cell;
        m_toCoins.push_back(widened(std::move(touching), {cell.x, cell.y + 2}, seen));
        fitting = fits(m_toCoins.back());
    }
    if (!fitting) {
        m_toGround = std::vector<Approaches>();
        m_toCoins = std::vector<Approaches>();
        m_approachCount = 0;
    }
}

bool Guide::keepsCoinsAhead(std::size_t place, std::uint64_t coins) const
{
    return m_coinsAhead.empty() || (coins & ~m_coinsAhead[place]) == 0;
}

Guide::Distances Guide::byCells(std::span<const std::size_t> targets, std::uint64_t needed) const
{
    Distances distances(m_ways.size(), noWay);
    std::deque<std::size_t> queue;
    const auto offer = [&](std::size_t place, int distance) {
        if (distances[place] == noWay && keepsCoinsAhead(place, needed)) {
            distances[place] = static_cast<std::uint16_t>(std::min(distance, noWay - 1));
            queue.push_back(place);
        }
    };
    for (const bool beside : {false, true}) {
        for (const std::size_t coin : targets)
            forEachPlaceAt(coin, beside, [&](std::size_t place) { offer(place, beside ? 1 : 0); });
    }
    for (; !queue.empty() && m_counter.spend(1); queue.pop_front()) {
        const std::size_t place = queue.front();
        forEachWayInto(place, [&](std::size_t from) { offer(from, distances[place] + 1); });
    }
    return distances;
}

Guide::Distances Guide::byJumps(std::span<const std::size_t> targets, std::uint64_t needed) const
{
    Distances distances(m_ways.size(), noWay);
    using Entry = std::pair<int, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> grounds;
    const auto offer = [&](const Approaches& approaches, int beyond) {
        for (const auto& [place, distance] : approaches) {
            if (distance + beyond >= distances[place] || !keepsCoinsAhead(place, needed))
                continue;
            distances[place] = static_cast<std::uint16_t>(distance + beyond);
            if ((m_ways[place] & OnGround) != 0)
                grounds.emplace(distances[place], place);
        }
        m_counter.spend(std::ssize(approaches) / 6);
    };
    for (const std::size_t coin : targets)
        offer(m_toCoins[coin], 0);
    while (!grounds.empty()) {
        const auto [distance, place] = grounds.top();
        grounds.pop();
        if (distance == distances[place])
            offer(m_toGround[place], distance);
    }
    return distances;
}

Guide::Distances Guide::distancesTo(std::span<const std::size_t> targets,
                                    std::span<const std::size_t> remaining) const
{
    std::uint64_t needed = 0;
    for (const std::size_t coin : remaining)
        needed |= bitOf(coin);
    m_counter.spend(std::ssize(m_ways) / 16 + 8 * std::ssize(remaining));
    Distances distances = byCells(targets, needed);
    if (m_toGround.empty())
        return distances;

    // Where no chain of ordinary jumps leads to a coin, some quirk of the step still may.
    constexpr int penalty = 200;
    const Distances jumps = byJumps(targets, needed);
    for (std::size_t place = 0; place < distances.size(); ++place) {
        if (jumps[place] != noWay)
            distances[place] = jumps[place];
        else if (distances[place] != noWay)
            distances[place] = static_cast<std::uint16_t>(std::min(distances[place] + penalty, noWay - 1));
    }
    return distances;
}

} // namespace loopscope
