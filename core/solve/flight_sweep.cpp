#include "core/solve/flight_sweep.h"

#include "core/solve/terrain.h"

#include <cmath>

namespace loopscope {
namespace {

/// Far more than a sum of two heights can be off by.
constexpr double heightSlack = 1e-9;
constexpr std::size_t bytesPerFlight = 160;

} // namespace

FlightSweep::FlightSweep(const Level& level, double dt, Lattice& lattice, const ReachOptions& options)
    : m_level(level),
      m_dt(dt),
      m_lattice(lattice),
      m_options(options),
      m_visited(lattice.lastBand() + 1),
      m_climbed(level.height() + 2),
      m_watchedCoins(level.height() + 2),
      m_touchedCoins(level.coins().size()),
      m_missedCount(level.coins().size())
{
    for (std::size_t coin = 0; coin < level.coins().size(); ++coin)
        m_watchedCoins[level.coins()[coin].cell.y].push_back(coin);
}

void FlightSweep::addStart()
{
    const double y = startBox(Kind::Player, m_level.playerCell()).position.y;
    const Stops start{{0, 0}};
    grow(m_visited[m_lattice.bandOf(y)], start);
    takeOff({y, y}, 0, start);
}

void FlightSweep::add(const Flights& flights)
{
    for (const auto& [from, stops] : flights)
        takeOff({from.first, from.first}, from.second, stops);
}

template <typename Action>
void FlightSweep::forEachSlice(Heights heights, Action action) const
{
    if (m_options.slices == exactHeights) {
        action(heights.top);
        return;
    }
    // Exact, as the number of slices is a power of two.
    const double slices = m_options.slices;
    for (auto slice = static_cast<std::int64_t>(heights.top * slices);
         static_cast<double>(slice) <= heights.bottom * slices; ++slice)
        action(static_cast<double>(slice) / slices);
}

void FlightSweep::grow(Stops& set, const Stops& more)
{
    const std::size_t before = set.capacity();
    stop_sets::add(set, more, m_scratch);
    m_bytes += (set.capacity() - before) * sizeof(StopRange);
    m_work += 1 + std::ssize(more) + std::ssize(set) / 8;
}

void FlightSweep::takeOff(Heights heights, double speed, const Stops& stops)
{
    forEachSlice(heights, [&](double top) {
        const auto [entry, isNew] = m_origins.try_emplace({top, speed});
        m_bytes += isNew ? bytesPerFlight : 0;
        m_work += 10;
        Origin& origin = entry->second;
        stop_sets::subtract(stops, origin.known, m_fresh);
        if (m_fresh.empty())
            return;
        if (origin.waiting.empty())
            m_queue.push_back(entry);
        grow(origin.known, m_fresh);
        grow(origin.waiting, m_fresh);
    });
}

bool FlightSweep::run(Ration& ration)
{
    while (!m_queue.empty() && !(m_stopsAtLastCoin && m_missedCount == 0)) {
        const auto entry = m_queue.front();
        m_queue.pop_front();
        m_flying = entry->second.waiting;
        entry->second.waiting.clear();
        if (!fly(entry->first, ration))
            return false;
    }
    return true;
}

bool FlightSweep::fly(TakeOff from, Ration& ration)
{
    auto [top, speed] = from;
    Heights heights{top, top};
    if (m_options.slices != exactHeights)
        heights.bottom = std::nextafter(top + 1.0 / m_options.slices, 0.0);

    while (!m_flying.empty()) {
        speed += m_dt * m_level.rules().gravity;
        const Heights moved{heights.top + speed * m_dt, heights.bottom + speed * m_dt};
        if (!std::isfinite(moved.top))
            return false;
        m_next.clear();
        for (int band = m_lattice.bandOf(heights.top); band <= m_lattice.bandOf(heights.bottom); ++band) {
            // Open, not safe: the player may start in lava, and one long step may take it out.
            stop_sets::intersect(m_flying, m_lattice.open(band), m_part);
            stop_sets::widen(m_part, m_scratch);
            stop_sets::intersect(m_scratch, m_lattice.open(band), m_steered);
            m_work += 8 + 6 * std::ssize(m_flying);
            if (m_steered.empty())
                continue;
            for (int to = m_lattice.bandOf(moved.top); to <= m_lattice.bandOf(moved.bottom); ++to)
                moveBetween(band, to, heights, speed);
        }
        m_flying.swap(m_next);
        heights = moved;
        if (!ration.spend(std::exchange(m_work, 0) + m_lattice.takeWork()) ||
            m_bytes + m_lattice.bytesUsed() > m_options.memoryBytes)
            return false;
    }
    return true;
}

/// The vertical move, for those of `heights` that lie in band `from` and would end in band `to`.
void FlightSweep::moveBetween(int from, int to, Heights heights, double speed)
{
    const double drop = speed * m_dt;
    heights.top = std::max(
        {heights.top, m_lattice.topOf(from) - heightSlack, m_lattice.topOf(to) - drop - heightSlack});
    heights.bottom = std::min({heights.bottom, m_lattice.bottomOf(from) + heightSlack,
                               m_lattice.bottomOf(to) - drop + heightSlack});
    if (heights.top > heights.bottom)
        return;

    if (from != to) {
        stop_sets::intersect(m_steered, m_lattice.blocked(from, to), m_part);
        if (!m_part.empty()) {
            const Heights rest{std::max(heights.top, 0.0), heights.bottom};
            visit(from, rest, 0, m_part);
            takeOff(rest, 0, m_part);
            if (speed > 0) {
                visit(from, rest, -m_level.rules().jumpSpeed, m_part);
                takeOff(rest, -m_level.rules().jumpSpeed, m_part);
            }
        }
    }

    // Only the move's end is tested, as in the game, so a fast one passes through thin walls and lava.
    stop_sets::intersect(m_steered, m_lattice.safe(to), m_part);
    if (m_part.empty())
        return;
    visit(to, {std::max(heights.top + drop, 0.0), heights.bottom + drop}, speed, m_part);
    for (int row = Lattice::lastRow(to); row < Lattice::lastRow(from); ++row)
        grow(m_climbed[row], m_part);
    stop_sets::add(m_next, m_part, m_scratch);
}

/// Notes a state in which a step can end with the player alive.
void FlightSweep::visit(int band, Heights heights, double speed, const Stops& stops)
{
    grow(m_visited[band], stops);
    for (int row = Lattice::firstRow(band); row <= Lattice::lastRow(band); ++row) {
        if (!m_watchedCoins[row].empty())
            touchCoins(row, heights, speed, stops);
    }
}

void FlightSweep::touchCoins(int row, Heights heights, double speed, const Stops& stops)
{
    // The wobble is taken to be wherever it helps.
    const double coinTop = startBox(Kind::Coin, {0, row}).position.y;
    if (heights.top >= coinTop + coinSize.y + wobbleHeight + heightSlack ||
        heights.bottom + playerSize.y <= coinTop - wobbleHeight - heightSlack)
        return;

    std::vector<std::size_t>& watched = m_watchedCoins[row];
    const auto leftOf = [&](std::size_t coin) {
        return startBox(Kind::Coin, m_level.coins()[coin].cell).position.x;
    };
    const double firstX = m_lattice.xOf(stops.front().first);
    const double lastX = m_lattice.xOf(stops.back().last);
    auto next = std::ranges::lower_bound(watched, firstX - 1, {}, leftOf);
    while (next != watched.end() && leftOf(*next) <= lastX + 1) {
        const std::size_t coin = *next++;
        const StopRange nearby =
            m_lattice.stopsWithin(leftOf(coin) - playerSize.x, leftOf(coin) + coinSize.x);
        m_work += 3;
        if (!stop_sets::meets(stops, nearby))
            continue;
        m_missedCount -= m_touchedCoins[coin] ? 0 : 1;
        m_touchedCoins[coin] = true;
        if (m_contacts.empty()) {
            next = watched.erase(next - 1);
            continue;
        }
        stop_sets::intersect({nearby}, stops, m_fresh);
        forEachSlice(heights, [&](double top) {
            const auto [entry, isNew] = m_contacts[coin].try_emplace({top, speed});
            m_bytes += isNew ? bytesPerFlight : 0;
            m_work += 15;
            grow(entry->second, m_fresh);
        });
    }
}

Reach FlightSweep::reach() const
{
    const Area none(m_level.width(), m_level.height());
    Reach reach{none, none, none, {}};
    const auto mark = [&](Area& area, const Stops& stops, int row, double left, double right) {
        for (const StopRange range : stops) {
            const auto first = static_cast<int>(m_lattice.xOf(range.first) + left - m_lattice.slack());
            const auto last = static_cast<int>(m_lattice.xOf(range.last) + right + m_lattice.slack());
            for (int x = first; x <= last; ++x) {
                if (isSafeCell(m_level, {x, row}))
                    area.add(Cell{x, row});
            }
        }
    };
    const double middle = playerSize.x / 2;
    for (int band = 0; band < m_lattice.lastBand(); ++band) {
        for (int row = Lattice::firstRow(band); row <= Lattice::lastRow(band); ++row)
            mark(reach.touched, m_visited[band], row, 0, playerSize.x);
        mark(reach.walked, m_visited[band], Lattice::lastRow(band), middle, middle);
    }
    for (int row = 0; row < m_level.height(); ++row)
        mark(reach.climbed, m_climbed[row], row, middle, middle);
    for (std::size_t coin = 0; coin < m_touchedCoins.size(); ++coin) {
        if (!m_touchedCoins[coin])
            reach.missed.push_back(coin);
    }
    return reach;
}

} // namespace loopscope
