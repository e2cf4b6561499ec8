#include "core/solve/guide.h"

#include "core/solve/reach.h"
#include "core/solve/targets.h"

#include <cmath>
#include <deque>
#include <queue>

namespace loopscope {

Guide::Guide(const Level& level, const Reach* reach, WorkCounter& counter)
    : m_level(level),
      m_counter(counter),
      m_pitch(level.width() + 2),
      m_finish(finishCells(level)),
      m_ways(m_pitch * (level.height() + 4))
{
    for (int y = -1; y < level.height() && counter.spend(level.width()); ++y) {
        for (int x = 0; x < level.width(); ++x)
            m_ways[indexOf({x, y})] = waysInto({x, y}, reach);
    }
    constexpr std::size_t mostPlaces = 1 << 20;
    if (reach && m_ways.size() <= mostPlaces) {
        findCoinsAhead();
        findApproaches();
    }
}

std::uint8_t Guide::waysInto(Cell cell, const Reach* reach) const
{
    bool open =
        reach == nullptr || (cell.y < 0 ? reach->sky.contains({cell.x, 0}) : reach->walked.contains(cell));
    for (int up = 0; reach == nullptr && up < bodyCells(m_level).y; ++up)
        open = open && isSafeCell(m_level, {cell.x, cell.y - up});
    if (!open)
        return 0;
    const Kind kind = m_level.at(cell.x, cell.y);
    return Open | (reach == nullptr || cell.y < 0 || reach->climbed.contains(cell) ? FromBelow : 0) |
           (kind != Kind::Platform ? FromAbove : 0) | (kind == Kind::Spring ? OnGround | OnSpring : 0) |
           (isFloor(m_level.at(cell.x, cell.y + 1)) ? OnGround : 0);
}

std::size_t Guide::placeOf(Vec playerPosition) const
{
    const double x = std::clamp<double>(playerPosition.x + m_level.playerSize().x / 2, 0, m_level.width());
    const double feet = std::clamp<double>(playerPosition.y + m_level.playerSize().y, 0, m_level.height());
    const auto row = static_cast<int>(feet);
    return indexOf({static_cast<int>(x), row < feet ? row : row - 1});
}

template <typename Action>
void Guide::forEachWayInto(std::size_t place, Action action) const
{
    for (const std::size_t from : {place - 1, place + 1}) {
        if (m_ways[from] != 0)
            action(from);
    }
    if ((m_ways[place] & FromAbove) != 0 && m_ways[place - m_pitch] != 0)
        action(place - m_pitch);
    if ((m_ways[place] & FromBelow) != 0 && m_ways[place + m_pitch] != 0)
        action(place + m_pitch);
}

/// The cells in which the feet put the body on the target or, if `beside`, may just let it graze the target.
template <typename Action>
void Guide::forEachPlaceAt(std::size_t target, bool beside, Action action) const
{
    const int tall = bodyCells(m_level).y;
    const int wide = 1 + bodyCells(m_level).x / 2;
    for (const Cell cell : target < m_level.coins().size() ? std::span(&m_level.coins()[target].cell, 1)
                                                           : std::span(m_finish)) {
        for (int y = cell.y;
             y <= std::min(cell.y + tall, m_level.height() - 1) && m_level.at(cell.x, y) != Kind::Wall; ++y) {
            for (int x = std::max(cell.x - wide, 0); x <= std::min(cell.x + wide, m_level.width() - 1); ++x) {
                if (beside == (x != cell.x || y == cell.y + tall) && m_ways[indexOf({x, y})] != 0)
                    action(indexOf({x, y}));
            }
        }
    }
}

std::uint64_t Guide::bitOf(std::size_t target) const
{
    const std::size_t spacing = (targetCount(m_level) + 63) / 64;
    return target % spacing == 0 ? std::uint64_t{1} << target / spacing : 0;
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
    for (std::size_t target = 0; target < targetCount(m_level); ++target) {
        for (const bool beside : {false, true})
            forEachPlaceAt(target, beside, [&](std::size_t place) { offer(place, bitOf(target)); });
    }
    for (; !queue.empty() && m_counter.spend(1); queue.pop_front()) {
        const std::size_t place = queue.front();
        forEachWayInto(place, [&](std::size_t from) { offer(from, m_coinsAhead[place]); });
    }
}

/// Works backward through the air from `found`, as far as the player can run in the time that a jump takes.
/// The goal spans the columns from `first` to `last`, and its lowest row is that of `last`.
Guide::Approaches Guide::widened(Approaches found, Cell first, Cell last, std::vector<bool>& seen) const
{
    const Rules& rules = m_level.rules();
    const double airJumpTime = rules.mechanics.airJumps * 2 * rules.jumpSpeed / rules.gravity;
    const auto isInRange = [&](std::size_t place) {
        const Cell cell = cellAt(place);
        const double rise =
            (m_ways[place] & (OnGround | OnSpring)) == OnGround ? rules.jumpSpeed : fastestRise(m_level);
        const double landingSpeed =
            std::sqrt(std::max(0.0, rise * rise + 2 * rules.gravity * (last.y + 0.5 - cell.y)));
        const double range = rules.runSpeed * ((rise + landingSpeed) / rules.gravity + airJumpTime);
        return std::max(first.x - cell.x, cell.x - last.x) <= range + 1 + m_level.playerSize().x;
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
        m_toGround[place] = widened({{place, 0}}, cellAt(place), cellAt(place), seen);
        fitting = fits(m_toGround[place]);
    }
    for (std::size_t target = 0; target < targetCount(m_level) && fitting; ++target) {
        Approaches touching;
        for (const bool beside : {false, true})
            forEachPlaceAt(target, beside, [&](std::size_t place) { touching.emplace_back(place, beside); });
        Cell first{m_level.width(), 0};
        Cell last{0, 0};
        for (const Cell cell : target < m_level.coins().size() ? std::span(&m_level.coins()[target].cell, 1)
                                                               : std::span<const Cell>(m_finish)) {
            first.x = std::min(first.x, cell.x);
            last = {std::max(last.x, cell.x), std::max(last.y, cell.y + bodyCells(m_level).y)};
        }
        m_toTargets.push_back(widened(std::move(touching), first, last, seen));
        fitting = fits(m_toTargets.back());
    }
    if (!fitting) {
        m_toGround = std::vector<Approaches>();
        m_toTargets = std::vector<Approaches>();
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
        offer(m_toTargets[coin], 0);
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
