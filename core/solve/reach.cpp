#include "core/solve/reach.h"

#include "core/game/level.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

namespace loopscope {
namespace {

struct StopRange {
    int first = 0;
    int last = 0; ///< included
};

/// A set of stops (see Lattice), as ranges in order that neither overlap nor meet.
using Stops = std::vector<StopRange>;

// Results go to `out`, so that callers can reuse its memory. It must not be one of the operands.
namespace stop_sets {

Stops::const_iterator firstRangeReaching(const Stops& set, int number)
{
    return std::ranges::lower_bound(set, number, {}, &StopRange::last);
}

/// `range` must not start before the last one of `set` does.
void append(Stops& set, StopRange range)
{
    if (range.first > range.last)
        return;
    if (!set.empty() && range.first <= set.back().last + 1)
        set.back().last = std::max(set.back().last, range.last);
    else
        set.push_back(range);
}

void intersect(const Stops& few, const Stops& many, Stops& out)
{
    out.clear();
    for (const StopRange range : few) {
        for (auto other = firstRangeReaching(many, range.first);
             other != many.end() && other->first <= range.last; ++other)
            out.push_back({std::max(range.first, other->first), std::min(range.last, other->last)});
    }
}

void subtract(const Stops& few, const Stops& many, Stops& out)
{
    out.clear();
    for (StopRange rest : few) {
        for (auto other = firstRangeReaching(many, rest.first);
             other != many.end() && other->first <= rest.last; ++other) {
            append(out, {rest.first, other->first - 1});
            rest.first = other->last + 1;
        }
        append(out, rest);
    }
}

void unite(const Stops& one, const Stops& other, Stops& out)
{
    out.clear();
    auto next = other.begin();
    for (const StopRange range : one) {
        for (; next != other.end() && next->first < range.first; ++next)
            append(out, *next);
        append(out, range);
    }
    for (; next != other.end(); ++next)
        append(out, *next);
}

/// Gives each stop of `set` and its two neighbours.
void widen(const Stops& set, Stops& out)
{
    out.clear();
    for (const StopRange range : set)
        append(out, {range.first - 1, range.last + 1});
}

/// Adds `more` to `set`, with `scratch` as working memory.
void add(Stops& set, const Stops& more, Stops& scratch)
{
    const auto isHeld = [&](StopRange range) {
        const auto holder = firstRangeReaching(set, range.last);
        return holder != set.end() && holder->first <= range.first;
    };
    if (std::ranges::all_of(more, isHeld))
        return;
    unite(set, more, scratch);
    set.assign(scratch.begin(), scratch.end());
}

bool meets(const Stops& set, StopRange range)
{
    const auto found = firstRangeReaching(set, range.first);
    return range.first <= range.last && found != set.end() && found->first <= range.last;
}

} // namespace stop_sets

/// The level as the player's box meets it, at one step length.
///
/// A sideways move is made whole or not at all, so the player's x is always its start plus a whole number of
/// strides: a *stop*. Rounding moves it a hair either way, so a stop on a cell's edge counts as being on both
/// sides. A *band* is a half-cell range of y in which the box touches the same rows.
class Lattice {
public:
    /// False if the strides are too short or too long to be numbered.
    static bool suits(const Level& level, double dt);

    Lattice(const Level& level, double dt);

    /// Bands run from -1, which is all above the grid, to lastBand(), which is all below it.
    int bandOf(double y) const;
    int lastBand() const { return 2 * m_level.height(); }
    double topOf(int band) const;
    double bottomOf(int band) const;
    static int firstRow(int band) { return band >> 1; }
    static int lastRow(int band) { return (band + 3) >> 1; }

    /// The player starts at stop 0.
    double xOf(int stop) const { return m_startX + stop * m_stride; }
    /// The stops whose x may lie in this range.
    StopRange stopsWithin(double left, double right) const;
    double slack() const { return m_slack; }

    /// Where the box may touch no wall.
    const Stops& open(int band) { return masksOf(band).open; }
    /// Where the box may touch neither wall nor lava.
    const Stops& safe(int band) { return masksOf(band).safe; }
    /// Where a box that is safe in band `from` may be stopped by a wall in band `to`.
    const Stops& blocked(int from, int to);

    std::size_t bytesUsed() const { return m_bytes; }
    /// How many cells have been looked at since the last call.
    std::int64_t takeWork() { return std::exchange(m_work, 0); }

private:
    struct BandMasks {
        bool isBuilt = false;
        Stops open;
        Stops safe;
    };

    const BandMasks& masksOf(int band);
    std::vector<Kinds> columnsOf(int band);
    template <typename Test>
    Stops stopsWhere(Test test);

    const Level& m_level;
    double m_startX;
    double m_stride;
    double m_slack;
    std::vector<BandMasks> m_bands;
    std::unordered_map<int, Stops> m_blocked;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;
};

bool Lattice::suits(const Level& level, double dt)
{
    const double stride = level.rules().runSpeed * dt;
    return std::isfinite(stride) && stride > 0 && level.width() / stride < 1e8;
}

Lattice::Lattice(const Level& level, double dt)
    : m_level(level),
      m_startX(level.playerCell().x),
      m_stride(level.rules().runSpeed * dt),
      // Each stride away from the start may round once, and a stride there and back leaves no more than that.
      // The slack is many times the sum of those errors.
      m_slack(1e-7 + 1e-14 * level.width() * level.width() / m_stride),
      m_bands(static_cast<std::size_t>(lastBand()) + 2)
{
}

int Lattice::bandOf(double y) const
{
    if (y < 0)
        return -1;
    if (y >= m_level.height())
        return lastBand();
    // The same sum as the game's, so that it rounds the same way.
    const int row = static_cast<int>(y);
    return 2 * row + (y + playerSize.y > row + 2 ? 1 : 0);
}

double Lattice::topOf(int band) const
{
    return band < 0 ? -std::numeric_limits<double>::infinity() : band * 0.5;
}

double Lattice::bottomOf(int band) const
{
    return band == lastBand() ? std::numeric_limits<double>::infinity() : (band + 1) * 0.5;
}

StopRange Lattice::stopsWithin(double left, double right) const
{
    return {static_cast<int>(std::clamp(std::ceil((left - m_slack - m_startX) / m_stride), -1e9, 1e9)),
            static_cast<int>(std::clamp(std::floor((right + m_slack - m_startX) / m_stride), -1e9, 1e9))};
}

std::vector<Kinds> Lattice::columnsOf(int band)
{
    std::vector<Kinds> columns(m_level.width());
    for (int y = firstRow(band); y <= lastRow(band); ++y) {
        for (int x = 0; x < m_level.width(); ++x)
            columns[x].add(m_level.at(x, y));
    }
    m_work += m_level.width();
    return columns;
}

/// The box lies in one column or across two; `test` is given the left one and the right one.
template <typename Test>
Stops Lattice::stopsWhere(Test test)
{
    const double play = 1 - playerSize.x;
    Stops stops;
    for (int x = 0; x < m_level.width(); ++x) {
        if (test(x, x))
            stop_sets::append(stops, stopsWithin(x, x + play));
        if (x + 1 < m_level.width() && test(x, x + 1))
            stop_sets::append(stops, stopsWithin(x + play, x + 1));
    }
    m_work += m_level.width();
    m_bytes += 64 + stops.capacity() * sizeof(StopRange);
    return stops;
}

const Lattice::BandMasks& Lattice::masksOf(int band)
{
    BandMasks& masks = m_bands[band + 1];
    if (masks.isBuilt)
        return masks;
    const auto columns = columnsOf(band);
    const auto lacks = [&](Kind kind, int left, int right) {
        return !columns[left].has(kind) && !columns[right].has(kind);
    };
    masks.open = stopsWhere([&](int left, int right) { return lacks(Kind::Wall, left, right); });
    masks.safe = stopsWhere([&](int left, int right) {
        return lacks(Kind::Wall, left, right) && lacks(Kind::Lava, left, right);
    });
    masks.isBuilt = true;
    return masks;
}

const Stops& Lattice::blocked(int from, int to)
{
    const auto [entry, isNew] = m_blocked.try_emplace((from + 1) * (lastBand() + 2) + to + 1);
    if (isNew) {
        // Both bands are tested with the same columns. Tested apart, a stop on a wall's edge would be clear
        // of the wall and stopped by it at once, and the player could climb any wall.
        const auto here = columnsOf(from);
        const auto there = columnsOf(to);
        const auto isSafe = [&](int x) { return !here[x].has(Kind::Wall) && !here[x].has(Kind::Lava); };
        entry->second = stopsWhere([&](int left, int right) {
            return isSafe(left) && isSafe(right) &&
                   (there[left].has(Kind::Wall) || there[right].has(Kind::Wall));
        });
    }
    return entry->second;
}

/// Finds everywhere that the player can get, a flight at a time.
///
/// Between two blocked vertical moves the keys do not affect the player's height. So a flight is one range
/// of heights, advanced by the game's own arithmetic, and the set of stops at which the player may be. Adding
/// doubles keeps their order, so the range's ends enclose every height between them. Each blocked move starts
/// new flights, and the sweep ends when none is new.
class FlightSweep {
public:
    /// The top of a slice of heights, and a vertical speed.
    using TakeOff = std::pair<double, double>;
    using Flights = std::map<TakeOff, Stops>;

    FlightSweep(const Level& level, double dt, Lattice& lattice, const ReachOptions& options);

    void addStart();
    void add(const Flights& flights);
    /// Keeps, for contactsWith(), the states in which each coin is touched.
    void recordContacts() { m_contacts.resize(m_level.coins().size()); }
    /// Ends the sweep as soon as no coin is missed.
    void stopAtLastCoin() { m_stopsAtLastCoin = true; }

    /// False if it gave up, and then its results bound nothing.
    bool run(WorkBudget& budget);

    bool touches(std::size_t coin) const { return m_touchedCoins[coin]; }
    const Flights& contactsWith(std::size_t coin) const { return m_contacts[coin]; }
    Reach reach() const;

private:
    struct Heights {
        double top = 0;
        double bottom = 0; ///< included
    };
    struct Origin {
        Stops known;
        Stops waiting; ///< the part of `known` that has not been flown from
    };
    using Origins = std::map<TakeOff, Origin>;

    template <typename Action>
    void forEachSlice(Heights heights, Action action) const;
    void takeOff(Heights heights, double speed, const Stops& stops);
    bool fly(TakeOff from, WorkBudget& budget);
    void moveBetween(int from, int to, Heights heights, double speed);
    void visit(int band, Heights heights, double speed, const Stops& stops);
    void touchCoins(int row, Heights heights, double speed, const Stops& stops);
    void grow(Stops& set, const Stops& more);

    const Level& m_level;
    double m_dt;
    Lattice& m_lattice;
    ReachOptions m_options;
    bool m_stopsAtLastCoin = false;

    Origins m_origins;
    std::deque<Origins::iterator> m_queue;
    std::vector<Stops> m_visited;                         ///< by band
    std::vector<Stops> m_climbed;                         ///< by the row that the feet rose into
    std::vector<std::vector<std::size_t>> m_watchedCoins; ///< by row
    std::vector<bool> m_touchedCoins;
    std::size_t m_missedCount;
    std::vector<Flights> m_contacts;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;

    // Working memory, kept so that a step allocates nothing.
    Stops m_flying, m_next, m_steered, m_part, m_fresh, m_scratch;
};

/// A margin that is far larger than the rounding error in a sum of two heights.
constexpr double heightSlack = 1e-9;
constexpr std::size_t bytesPerFlight = 160;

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

bool FlightSweep::run(WorkBudget& budget)
{
    while (!m_queue.empty() && !(m_stopsAtLastCoin && m_missedCount == 0)) {
        const auto entry = m_queue.front();
        m_queue.pop_front();
        m_flying = entry->second.waiting;
        entry->second.waiting.clear();
        if (!fly(entry->first, budget))
            return false;
    }
    return true;
}

bool FlightSweep::fly(TakeOff from, WorkBudget& budget)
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
            // Stops in lava are kept here, because the player may start in lava and leave it in one long
            // step.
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
        if (!budget.spend(std::exchange(m_work, 0) + m_lattice.takeWork()) ||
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
    // The coin counts as being anywhere that its wobble can take it.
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

bool canBeSwept(const Level& level, double dt)
{
    return Lattice::suits(level, dt) && !startsInWall(level);
}

} // namespace

std::optional<Reach> findReach(const Level& level, double dt, const ReachOptions& options, WorkBudget& budget)
{
    if (!canBeSwept(level, dt))
        return std::nullopt;
    Lattice lattice(level, dt);
    FlightSweep sweep(level, dt, lattice, options);
    sweep.addStart();
    if (!sweep.run(budget))
        return std::nullopt;
    return sweep.reach();
}

std::optional<std::pair<std::size_t, std::size_t>>
findExclusiveCoins(const Level& level, double dt, const ReachOptions& options, WorkBudget& budget)
{
    const std::size_t count = level.coins().size();
    if (count < 2 || !canBeSwept(level, dt))
        return std::nullopt;
    const ReachOptions half{options.slices, options.memoryBytes / 2};
    Lattice lattice(level, dt);
    FlightSweep whole(level, dt, lattice, half);
    whole.recordContacts();
    whole.addStart();
    if (!whole.run(budget))
        return std::nullopt;

    // One step may take two coins together, and then it does not matter what comes after.
    const auto areNeighbours = [&](std::size_t one, std::size_t other) {
        const Cell a = level.coins()[one].cell;
        const Cell b = level.coins()[other].cell;
        return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 2;
    };
    std::vector<std::vector<bool>> follows;
    for (std::size_t coin = 0; coin < count && budget.spend(static_cast<std::int64_t>(count) * 8); ++coin) {
        FlightSweep after(level, dt, lattice, half);
        after.stopAtLastCoin();
        after.add(whole.contactsWith(coin));
        if (!after.run(budget))
            return std::nullopt;
        follows.emplace_back(count);
        for (std::size_t other = 0; other < count; ++other) {
            follows[coin][other] = after.touches(other);
            if (other < coin && !follows[coin][other] && !follows[other][coin] && !areNeighbours(coin, other))
                return std::pair(other, coin);
        }
    }
    return std::nullopt;
}

} // namespace loopscope
