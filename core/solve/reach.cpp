#include "core/solve/reach.h"

#include "core/solve/lattice.h"
#include "core/solve/targets.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>
#include <vector>

namespace loopscope {
namespace {

/// Finds everywhere that the player can get, a flight at a time.
///
/// Between two blocked vertical moves the keys do not affect the player's height. So a flight is one range
/// of heights, advanced by the game's own arithmetic, and the set of stops at which the player may be. Adding
/// doubles keeps their order, so the range's ends enclose every height between them. Each blocked move,
/// spring and air jump starts new flights, and the sweep ends when none is new.
class FlightSweep {
public:
    /// A range of heights may lie across bands. Walls sort out which stops are in which, but a platform does
    /// not, so only where there are platforms are the bands told apart.
    static constexpr int anyBand = -1;

    struct Launch {
        double speed = 0;
        int airJumpsLeft = 0;
        int band = anyBand;

        auto operator<=>(const Launch&) const = default;
    };
    /// The top of a slice of heights, and how the player leaves it.
    using TakeOff = std::pair<double, Launch>;
    using Flights = std::map<TakeOff, Stops>;

    FlightSweep(const Level& level, double dt, Lattice& lattice, const ReachOptions& options);

    void addStart();
    void add(const Flights& flights);
    /// Keeps, for contactsWith(), the states in which each coin is touched.
    void recordContacts() { m_contacts.resize(m_level.coins().size()); }
    /// Ends the sweep as soon as no target is missed.
    void stopAtLastTarget() { m_stopsAtLastTarget = true; }

    /// False if it gave up, and then its results bound nothing.
    bool run(WorkBudget& budget);

    bool touches(std::size_t target) const { return m_touched[target]; }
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
    void takeOff(Heights heights, Launch launch, const Stops& stops);
    bool fly(TakeOff from, WorkBudget& budget);
    void moveBetween(int from, int to, Heights heights, Launch launch);
    void endStep(int band, Heights heights, Launch launch, const Stops& stops);
    void bounce(int band, Heights heights, int airJumpsLeft, Stops& stops);
    Heights withinLevel(Heights heights) const;
    int keyOf(int band) const { return m_level.has(Kind::Platform) ? band : anyBand; }
    void touch(std::size_t target);
    void visit(int band, Heights heights, Launch launch, const Stops& stops);
    void touchCoins(int row, Heights heights, Launch launch, const Stops& stops);
    void grow(Stops& set, const Stops& more);

    const Level& m_level;
    double m_dt;
    Lattice& m_lattice;
    ReachOptions m_options;
    bool m_stopsAtLastTarget = false;

    Origins m_origins;
    std::deque<Origins::iterator> m_queue;
    std::vector<Stops> m_visited; ///< by band
    std::vector<Stops> m_climbed; ///< by the row that the feet rose into, after one for the sky
    std::vector<std::vector<std::size_t>> m_watchedCoins; ///< by row
    std::vector<bool> m_touched;
    std::size_t m_missedCount;
    std::vector<Flights> m_contacts;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;

    // Working memory, kept so that a step allocates nothing.
    std::vector<std::pair<int, Stops>> m_flying, m_next; ///< by keyOf(band); some may be empty
    Stops m_steered, m_part, m_sprung, m_fresh, m_scratch;
};

/// A margin that is far larger than the rounding error in a sum of two heights.
constexpr double heightSlack = 1e-9;
constexpr std::size_t bytesPerFlight = 160;

/// An entry that is empty is used again, with its memory.
Stops& stopsIn(std::vector<std::pair<int, Stops>>& byBand, int band)
{
    auto found = std::ranges::find(byBand, band, &std::pair<int, Stops>::first);
    if (found == byBand.end())
        found = std::ranges::find_if(byBand, [](const auto& entry) { return entry.second.empty(); });
    if (found == byBand.end())
        return byBand.emplace_back(band, Stops()).second;
    found->first = band;
    return found->second;
}

FlightSweep::FlightSweep(const Level& level, double dt, Lattice& lattice, const ReachOptions& options)
    : m_level(level),
      m_dt(dt),
      m_lattice(lattice),
      m_options(options),
      m_visited(lattice.lastBand() + 1),
      m_climbed(level.height() + 1),
      m_watchedCoins(level.height()),
      m_touched(targetCount(level)),
      m_missedCount(targetCount(level))
{
    for (std::size_t coin = 0; coin < level.coins().size(); ++coin)
        m_watchedCoins[level.coins()[coin].cell.y].push_back(coin);
}

void FlightSweep::addStart()
{
    const double y = m_level.playerStart().position.y;
    const Stops start{{0, 0}};
    grow(m_visited[m_lattice.bandOf(y)], start);
    takeOff({y, y}, {0, m_level.mechanics().airJumps, keyOf(m_lattice.bandOf(y))}, start);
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
    for (auto slice = static_cast<std::int64_t>(std::floor(heights.top * slices));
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

void FlightSweep::takeOff(Heights heights, Launch launch, const Stops& stops)
{
    forEachSlice(heights, [&](double top) {
        const auto [entry, isNew] = m_origins.try_emplace({top, launch});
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
    while (!m_queue.empty() && !(m_stopsAtLastTarget && m_missedCount == 0)) {
        const auto entry = m_queue.front();
        m_queue.pop_front();
        for (auto& flying : m_flying)
            flying.second.clear();
        stopsIn(m_flying, entry->first.second.band) = entry->second.waiting;
        entry->second.waiting.clear();
        if (!fly(entry->first, budget))
            return false;
    }
    return true;
}

bool FlightSweep::fly(TakeOff from, WorkBudget& budget)
{
    auto [top, launch] = from;
    Heights heights{top, top};
    if (m_options.slices != exactHeights)
        heights.bottom = std::nextafter(top + 1.0 / m_options.slices, top);

    while (std::ranges::any_of(m_flying, [](const auto& entry) { return !entry.second.empty(); })) {
        launch.speed += m_dt * m_level.rules().gravity;
        const Heights moved{heights.top + launch.speed * m_dt, heights.bottom + launch.speed * m_dt};
        if (!(std::abs(moved.top) < 1e5)) // beyond that, heightSlack would not cover the rounding
            return false;
        for (auto& next : m_next)
            next.second.clear();
        for (int band = m_lattice.bandOf(heights.top); band <= m_lattice.bandOf(heights.bottom); ++band) {
            // Stops in lava are kept here, because the player may start in lava and leave it in one long
            // step.
            const Stops& flying = stopsIn(m_flying, keyOf(band));
            stop_sets::intersect(flying, m_lattice.masksOf(band).open, m_part);
            stop_sets::widen(m_part, m_scratch);
            stop_sets::intersect(m_scratch, m_lattice.masksOf(band).open, m_steered);
            m_work += 8 + 6 * std::ssize(flying);
            if (m_steered.empty())
                continue;
            for (int to = m_lattice.bandOf(moved.top); to <= m_lattice.bandOf(moved.bottom); ++to)
                moveBetween(band, to, heights, launch);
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
void FlightSweep::moveBetween(int from, int to, Heights heights, Launch launch)
{
    const double drop = launch.speed * m_dt;
    heights.top = std::max(
        {heights.top, m_lattice.topOf(from) - heightSlack, m_lattice.topOf(to) - drop - heightSlack});
    heights.bottom = std::min({heights.bottom, m_lattice.bottomOf(from) + heightSlack,
                               m_lattice.bottomOf(to) - drop + heightSlack});
    if (heights.top > heights.bottom)
        return;

    const double jump = -m_level.rules().jumpSpeed;
    if (from != to) {
        stop_sets::intersect(m_steered, m_lattice.crossing(from, to).blocked, m_part);
        const int airJumpsLeft = launch.speed > 0 ? m_level.mechanics().airJumps : launch.airJumpsLeft;
        bounce(from, withinLevel(heights), airJumpsLeft, m_part);
        endStep(from, withinLevel(heights), {0, airJumpsLeft}, m_part);
        if (launch.speed > 0)
            endStep(from, withinLevel(heights), {jump, airJumpsLeft}, m_part);
    }

    const bool mayMeetPlatform = to > from && m_level.has(Kind::Platform);
    stop_sets::intersect(
        m_steered, mayMeetPlatform ? m_lattice.crossing(from, to).made : m_lattice.masksOf(to).safe, m_part);
    if (m_part.empty())
        return;
    for (int row = std::max(m_lattice.lastRow(to), -1);
         row < std::min(m_lattice.lastRow(from), m_level.height()); ++row)
        grow(m_climbed[row + 1], m_part);
    const Heights moved = withinLevel({heights.top + drop, heights.bottom + drop});
    // An air jump that a spring overrides only uses one up, which adds nothing.
    bounce(to, moved, launch.airJumpsLeft, m_part);
    if (m_part.empty())
        return;
    launch.band = keyOf(to);
    visit(to, moved, launch, m_part);
    stop_sets::add(stopsIn(m_next, launch.band), m_part, m_scratch);
    // That up must have been let go first is left out, which can only add to the reach.
    if (launch.airJumpsLeft > 0)
        endStep(to, moved, {jump, launch.airJumpsLeft - 1}, m_part);
}

FlightSweep::Heights FlightSweep::withinLevel(Heights heights) const
{
    return m_level.mechanics().openAbove ? heights : Heights{std::max(heights.top, 0.0), heights.bottom};
}

/// A step that ends with a new speed, and so starts a flight.
void FlightSweep::endStep(int band, Heights heights, Launch launch, const Stops& stops)
{
    if (stops.empty())
        return;
    launch.band = keyOf(band);
    visit(band, heights, launch, stops);
    takeOff(heights, launch, stops);
}

/// Launches those of `stops` that may touch a spring, and leaves those that may not.
void FlightSweep::bounce(int band, Heights heights, int airJumpsLeft, Stops& stops)
{
    if (!m_level.has(Kind::Spring) || stops.empty())
        return;
    stop_sets::intersect(stops, m_lattice.masksOf(band).onSpring, m_sprung);
    endStep(band, heights, {-m_level.mechanics().springSpeed, airJumpsLeft}, m_sprung);
    stop_sets::intersect(stops, m_lattice.masksOf(band).offSpring, m_sprung);
    stops.swap(m_sprung);
}

void FlightSweep::touch(std::size_t target)
{
    m_missedCount -= m_touched[target] ? 0 : 1;
    m_touched[target] = true;
}

/// Notes a state in which a step can end with the player alive.
void FlightSweep::visit(int band, Heights heights, Launch launch, const Stops& stops)
{
    grow(m_visited[band], stops);
    const int lastRow = std::min(m_lattice.lastRow(band), m_level.height() - 1);
    for (int row = std::max(m_lattice.firstRow(band), 0); row <= lastRow; ++row) {
        if (!m_watchedCoins[row].empty())
            touchCoins(row, heights, launch, stops);
    }
    for (const StopRange range : m_lattice.masksOf(band).atFinish) {
        if (stop_sets::meets(stops, range))
            touch(m_level.coins().size());
    }
}

void FlightSweep::touchCoins(int row, Heights heights, Launch launch, const Stops& stops)
{
    // The coin counts as being anywhere that its wobble can take it.
    const double coinTop = startBox(Kind::Coin, {0, row}).position.y;
    if (heights.top >= coinTop + coinSize.y + wobbleHeight + heightSlack ||
        heights.bottom + m_level.playerSize().y <= coinTop - wobbleHeight - heightSlack)
        return;

    std::vector<std::size_t>& watched = m_watchedCoins[row];
    const auto leftOf = [&](std::size_t coin) {
        return startBox(Kind::Coin, m_level.coins()[coin].cell).position.x;
    };
    const double firstX = m_lattice.xOf(stops.front().first);
    const double lastX = m_lattice.xOf(stops.back().last);
    auto next = std::ranges::lower_bound(watched, firstX - 1, {}, leftOf);
    while (next != watched.end() && leftOf(*next) <= lastX + m_level.playerSize().x + 1) {
        const std::size_t coin = *next++;
        const StopRange nearby =
            m_lattice.stopsWithin(leftOf(coin) - m_level.playerSize().x, leftOf(coin) + coinSize.x);
        m_work += 3;
        if (!stop_sets::meets(stops, nearby))
            continue;
        touch(coin);
        if (m_contacts.empty()) {
            next = watched.erase(next - 1);
            continue;
        }
        stop_sets::intersect({nearby}, stops, m_fresh);
        forEachSlice(heights, [&](double top) {
            const auto [entry, isNew] = m_contacts[coin].try_emplace({top, launch});
            m_bytes += isNew ? bytesPerFlight : 0;
            m_work += 15;
            grow(entry->second, m_fresh);
        });
    }
}

Reach FlightSweep::reach() const
{
    const Area none(m_level.width(), m_level.height());
    Reach reach{none, none, none, Area(m_level.width(), 1), {}};
    const auto mark = [&](Area& area, const Stops& stops, int row, double left, double right) {
        for (const StopRange range : stops) {
            const auto first = static_cast<int>(m_lattice.xOf(range.first) + left - m_lattice.slack());
            const auto last = static_cast<int>(m_lattice.xOf(range.last) + right + m_lattice.slack());
            for (int x = first; x <= last; ++x) {
                if (&area == &reach.sky || isSafeCell(m_level, {x, row}))
                    area.add(Cell{x, row});
            }
        }
    };
    const double middle = m_level.playerSize().x / 2;
    for (int band = 0; band < m_lattice.lastBand(); ++band) {
        for (int row = m_lattice.firstRow(band); row <= m_lattice.lastRow(band); ++row)
            mark(reach.touched, m_visited[band], row, 0, m_level.playerSize().x);
        mark(reach.walked, m_visited[band], m_lattice.lastRow(band), middle, middle);
        if (m_lattice.lastRow(band) < 0)
            mark(reach.sky, m_visited[band], 0, middle, middle);
    }
    for (int row = 0; row < m_level.height(); ++row)
        mark(reach.climbed, m_climbed[row + 1], row, middle, middle);
    for (std::size_t target = 0; target < m_touched.size(); ++target) {
        if (!m_touched[target])
            reach.missed.push_back(target);
    }
    return reach;
}

bool canBeSwept(const Level& level, double dt)
{
    return areKindsProvable(level) && Lattice::suits(level, dt) && !startsInWall(level);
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
    if (count == 0 || targetCount(level) < 2 || !canBeSwept(level, dt))
        return std::nullopt;
    const ReachOptions half{options.slices, options.memoryBytes / 2};
    Lattice lattice(level, dt);
    FlightSweep whole(level, dt, lattice, half);
    whole.recordContacts();
    whole.addStart();
    if (!whole.run(budget))
        return std::nullopt;

    // One step may touch two targets together, and then it does not matter what comes after.
    const auto areNeighbours = [&](std::size_t coin, Cell other) {
        const Cell cell = level.coins()[coin].cell;
        return std::abs(cell.x - other.x) < level.playerSize().x + 1 &&
               std::abs(cell.y - other.y) < level.playerSize().y + 1;
    };
    const std::vector<Cell> finish = finishCells(level);
    std::vector<std::vector<bool>> follows;
    for (std::size_t coin = 0; coin < count && budget.spend(static_cast<std::int64_t>(count) * 8); ++coin) {
        FlightSweep after(level, dt, lattice, half);
        after.stopAtLastTarget();
        after.add(whole.contactsWith(coin));
        if (!after.run(budget))
            return std::nullopt;
        if (hasFinish(level) && !after.touches(count) &&
            std::ranges::none_of(finish, [&](Cell cell) { return areNeighbours(coin, cell); }))
            return std::pair(coin, count);
        follows.emplace_back(count);
        for (std::size_t other = 0; other < count; ++other) {
            follows[coin][other] = after.touches(other);
            if (other < coin && !follows[coin][other] && !follows[other][coin] &&
                !areNeighbours(coin, level.coins()[other].cell))
                return std::pair(other, coin);
        }
    }
    return std::nullopt;
}

} // namespace loopscope
