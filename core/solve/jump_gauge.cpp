#include "core/solve/jump_gauge.h"

#include "core/game/step.h"
#include "core/solve/route.h"

#include <cmath>
#include <map>

namespace loopscope {

/// Whole numbers in a row.
struct Streak {
    int first = 0;
    int last = -1; ///< included

    int count() const { return last - first + 1; }
    bool contains(int number) const { return number >= first && number <= last; }
};

namespace {

template <typename Works>
Streak streakAround(int seed, Streak within, int enough, const Works& works)
{
    if (!within.contains(seed) || !works(seed))
        return {};
    Streak streak{seed, seed};
    for (bool up = true, down = true; (up || down) && streak.count() < enough;) {
        up = up && streak.last < within.last && works(streak.last + 1);
        streak.last += up ? 1 : 0;
        down = down && streak.count() < enough && streak.first > within.first && works(streak.first - 1);
        streak.first -= down ? 1 : 0;
    }
    return streak;
}

/// A streak of more than `toBeat` cannot lie between two probes that are that far apart.
template <typename Works>
Streak longestStreak(int seed, Streak within, int toBeat, int enough, const Works& works)
{
    Streak best = streakAround(seed, within, enough, works);
    const auto gap = [&] { return std::max(toBeat, best.count()) + 1; };
    for (int probe = within.first + gap() - 1; probe <= within.last && best.count() < enough;
         probe += gap()) {
        const Streak other = best.contains(probe) ? best : streakAround(probe, within, enough, works);
        best = other.count() > best.count() ? other : best;
        probe = other.count() > 0 ? other.last + 1 : probe;
    }
    return best;
}

Level withoutMovers(const Level& level)
{
    std::vector<Kind> cells(level.cells().begin(), level.cells().end());
    for (const Mover& mover : level.movers())
        cells[static_cast<std::size_t>(mover.cell.y) * level.width() + mover.cell.x] = Kind::Empty;
    return {level.width(), level.height(), std::move(cells), level.rules(), level.seed()};
}

/// Just after a landing the player is still dropping the last of the way, and cannot take off in every step.
/// `wait` plays a step of `state`, and is false if that ends the approach.
template <typename Wait>
bool comesToRest(const State& state, const Wait& wait)
{
    for (double y = -1e9; state.player.position.y != y || state.player.velocity.y != 0;) {
        y = state.player.position.y;
        if (!wait())
            return false;
    }
    return true;
}

Keys keysToward(int direction, bool up = false)
{
    return {direction < 0, direction > 0, up};
}

} // namespace

/// The take-offs along one stretch while nothing moves. They are numbered in strides from the one given.
class JumpGauge::GroundScan {
public:
    GroundScan(const JumpGauge& gauge, const Errand& given, const Player& player, Flight like,
               bool withAirJumps, std::int64_t patience)
        : errand(given),
          usesAirJumps(withAirJumps),
          m_level(gauge.m_still),
          m_dt(1 / gauge.m_rate),
          m_search(m_level, gauge.m_rate, errand, {.allowsMore = usesAirJumps}, gauge.m_counter),
          m_standing(m_level),
          m_like(std::move(like)),
          m_counter(gauge.m_counter),
          m_patience(patience)
    {
        for (std::size_t coin = 0; coin < m_level.coins().size(); ++coin) {
            if (std::ranges::count(errand.coins, coin) == 0)
                m_standing.take(coin);
        }
        m_standing.coinsLeft += errand.to.exists() ? 1 : 0; // so that its last coin does not win
        // A fall is stopped above the floor, and the player then drops the rest of the way in smaller falls.
        Player& resting = m_standing.player = {player.position, {}, player.size};
        for (int steps = 0; steps < 3 * gauge.m_rate; ++steps) {
            const bool wasStill = resting.velocity.y == 0;
            if (movePlayer(m_level, resting, m_dt, {}) == Footing::Landed && wasStill)
                break;
        }
        const auto farthest = static_cast<int>(4 * gauge.m_rate);
        range = {0, stands(0) ? 0 : -1};
        while (range.count() > 0 && range.last < farthest && stands(range.last + 1))
            ++range.last;
        while (range.count() > 0 && range.first > -farthest && stands(range.first - 1))
            --range.first;
        gauge.m_counter.spend(6 * range.count() + std::ssize(m_level.coins()) + 200);
    }

    double xOf(int number) const { return m_standing.player.position.x + number * stride(); }
    int numberOf(double x) const { return static_cast<int>(std::lround((x - xOf(0)) / stride())); }

    State takeOffAt(int number) const
    {
        State state = m_standing;
        state.player.position.x = xOf(number);
        step(m_level, state, m_dt, {.up = true});
        return state;
    }

    /// Null if none was found.
    const Flight* flightFrom(int number)
    {
        const auto [entry, isNew] = m_flights.try_emplace(number);
        if (isNew && range.contains(number)) {
            const auto neighbour = [&](int other) {
                return m_flights.contains(other) && m_flights[other] ? &*m_flights[other] : nullptr;
            };
            const Flight* like =
                neighbour(number - 1) != nullptr ? neighbour(number - 1) : neighbour(number + 1);
            const std::int64_t before = m_counter.spent();
            entry->second =
                m_search.find(takeOffAt(number), like != nullptr ? *like : m_like, m_patience > 0 ? 400 : 2);
            m_patience -= entry->second ? 0 : m_counter.spent() - before;
        }
        return entry->second ? &*entry->second : nullptr;
    }

    Streak longest(int enough)
    {
        return longestStreak(0, range, 0, enough, [&](int number) { return flightFrom(number) != nullptr; });
    }

    /// Of the player's box, in all the flights found so far.
    bool mayTouch(const Box& box) const
    {
        return std::ranges::any_of(m_flights, [&](const auto& entry) {
            return entry.second && std::ranges::any_of(entry.second->places, [&](Vec place) {
                       return box.overlaps({place, m_level.playerSize()});
                   });
        });
    }

    const Errand& errand;
    const bool usesAirJumps;
    Streak range;

private:
    double stride() const { return m_level.rules().runSpeed * m_dt; }

    bool stands(int number) const
    {
        Player player = m_standing.player;
        player.position.x = xOf(number);
        const Kinds touched = m_level.touchedByPlayerAt(player.position);
        return !touched.has(Kind::Wall) && !touched.has(Kind::Lava) &&
               movePlayer(m_level, player, m_dt, {}) == Footing::Landed;
    }

    const Level& m_level;
    double m_dt;
    FlightSearch m_search;
    State m_standing;
    Flight m_like;
    WorkCounter& m_counter;
    std::int64_t m_patience; ///< the work that may still go into searches that fail
    std::map<int, std::optional<Flight>> m_flights;
};

JumpGauge::JumpGauge(const Level& level, double rate, WorkCounter& counter)
    : m_level(level), m_still(withoutMovers(level)), m_rate(rate), m_counter(counter)
{
}

/// The least of the flight's air jumps' windows. Each is measured with those before it made in the middle of
/// theirs.
int JumpGauge::airSteps(const Level& level, const Errand& errand, const State& start, Flight flight,
                        int enough) const
{
    std::vector<int> made;
    while (made.size() < flight.airJumps.size() && enough > 1) {
        std::map<int, Flight> flights;
        const auto works = [&](int index) {
            AirPlan plan{made, made.size() + 1 < flight.airJumps.size()};
            plan.fixed.push_back(index);
            const auto beside =
                flights.contains(index - 1) ? flights.find(index - 1) : flights.find(index + 1);
            const auto found = FlightSearch(level, m_rate, errand, plan, m_counter)
                                   .find(start, beside == flights.end() ? flight : beside->second, 100);
            if (found)
                flights[index] = *found;
            return found.has_value();
        };
        const int seed = flight.airJumps[made.size()];
        const Streak streak = streakAround(
            seed, {made.empty() ? (start.player.heldUp ? 1 : 0) : made.back() + 2, seed + enough}, enough,
            works);
        enough = std::max(1, streak.count());
        if (streak.count() > 0)
            flight = flights[made.emplace_back((streak.first + streak.last) / 2)];
    }
    return enough;
}

JumpWindow JumpGauge::stillWindow(GroundScan& plain, GroundScan& withAirJumps, int enough) const
{
    const Streak alone = plain.longest(enough);
    JumpWindow best{alone.count(), JumpWindow::Ground, plain.xOf(alone.first), plain.xOf(alone.last)};
    if (m_level.mechanics().airJumps == 0 || best.steps >= enough)
        return best;
    const Streak helped = withAirJumps.longest(enough);
    for (const int number : {(helped.first + helped.last) / 2, helped.last, helped.first}) {
        if (helped.count() <= best.steps)
            break;
        const int steps = airSteps(m_still, plain.errand, withAirJumps.takeOffAt(number),
                                   *withAirJumps.flightFrom(number), helped.count());
        if (steps > best.steps)
            best = {steps, steps < helped.count() ? JumpWindow::AirJump : JumpWindow::Ground,
                    plain.xOf(helped.first), plain.xOf(helped.last)};
    }
    return best;
}

int JumpGauge::stillSteps(const Errand& errand, const Player& player, int enough) const
{
    GroundScan plain(*this, errand, player, {}, false, 500'000);
    GroundScan withAirJumps(*this, errand, player, {}, true, 300'000);
    return stillWindow(plain, withAirJumps, enough).steps;
}

bool JumpGauge::mayMeetMover(const RouteJump& jump, const GroundScan& scan) const
{
    for (std::size_t index = 0; index < m_level.movers().size(); ++index) {
        const Mover& mover = m_level.movers()[index];
        // Its clear run is known only so far, and may be longer.
        const double run = mover.clearTo - mover.clearFrom;
        const bool isKnown = run >= 0 && run < 100;
        const Box first = mover.boxAt(isKnown ? mover.clearFrom - 2 : mover.startPlace() - 1e4);
        const Box last = mover.boxAt(isKnown ? mover.clearTo + 2 : mover.startPlace() + 1e4);
        if (!jump.before.movers[index].isGone() &&
            scan.mayTouch({first.position, last.position + last.size - first.position}))
            return true;
    }
    return !jump.errand.passed.empty();
}

/// Goes on from the route's own state: the player may wait and step back, and then runs through the take-offs
/// without a stop. The best of several such approaches counts.
JumpWindow JumpGauge::windowAmongMovers(const RouteJump& jump, GroundScan& scan, JumpWindow still) const
{
    const Errand& errand = jump.errand;
    const double dt = 1 / m_rate;
    const auto play = [&](State& state, int direction) {
        m_counter.spend(4 + stepWork(m_level));
        step(m_level, state, dt, keysToward(direction));
        return state.status == Status::Playing && scan.range.contains(scan.numberOf(state.player.position.x));
    };
    const auto runWhile = [&](State state, int direction, const auto& goesOn) {
        std::vector<State> states{state};
        while (goesOn(state) && play(state, direction) &&
               state.player.position.x != states.back().player.position.x)
            states.push_back(state);
        return states;
    };
    JumpWindow best{0, JumpWindow::Hazard};
    const auto approach = [&](State state, int direction, int wait, bool waitsFirst,
                              std::optional<double> runUp = {}) {
        const double margin =
            errand.passed.empty() && still.steps < m_rate ? 0 : (still.right - still.left) / 2;
        const double begin = runUp           ? state.player.position.x - direction * *runUp
                             : direction > 0 ? still.left - margin
                                             : still.right + margin;
        const double end = direction > 0 ? still.right + margin : still.left - margin;
        const auto stepBack = [&] {
            state = runWhile(state, -direction, [&](const State& now) {
                        return (now.player.position.x - begin) * direction > -1e-6;
                    }).back();
        };
        if (wait > 0 && !comesToRest(state, [&] { return play(state, 0); }))
            return;
        if (!waitsFirst)
            stepBack();
        while (wait-- > 0 && play(state, 0)) {
        }
        if (waitsFirst && state.status == Status::Playing)
            stepBack();
        if (state.status != Status::Playing)
            return;
        const auto run = runWhile(state, direction, [&](const State& now) {
            return (end - now.player.position.x) * direction > 1e-6;
        });
        FlightSearch search(m_level, m_rate, errand, {.allowsMore = scan.usesAirJumps}, m_counter);
        Flight like = jump.flight;
        const auto works = [&](int index) {
            State start = run[std::max(index - 1, 0)];
            const auto isAhead = [&](std::size_t mover) {
                return sideOf(m_level, start, mover) != errand.passingDirection;
            };
            if (!std::ranges::all_of(errand.passed, isAhead) ||
                step(m_level, start, dt, keysToward(index > 0 ? direction : 0, true)) != Footing::Jumped)
                return false;
            const Flight* ifStill = scan.flightFrom(scan.numberOf(start.player.position.x));
            const auto found = ifStill == nullptr
                                   ? std::nullopt
                                   : search.find(start, errand.passed.empty() ? *ifStill : like, 40);
            like = found.value_or(like);
            return found.has_value();
        };
        const int last = static_cast<int>(run.size()) - 1;
        const Streak streak =
            longestStreak(last / 2, {0, last},
                          std::max(best.steps, std::min(still.steps / 2, static_cast<int>(m_rate / 15))),
                          still.steps, works);
        if (streak.count() <= best.steps)
            return;
        const auto [left, right] =
            std::minmax({run[streak.first].player.position.x, run[streak.last].player.position.x});
        best = {streak.count(), JumpWindow::Hazard, left, right};
    };
    const int onward = errand.passingDirection;
    WorkBudget budget(m_counter, static_cast<std::int64_t>(25'000 * std::max(m_rate, 60.0)));
    for (int round = 0; round < 48 && best.steps < still.steps && budget.isLeft(); ++round) {
        // Waits of up to three seconds, in an order that spreads the early ones.
        const int pair = round / 2;
        const int wait = pair == 1 ? 0 : 1 + static_cast<int>(std::fmod(pair * 0.618, 1) * 3 * m_rate);
        approach(round % 2 == 0 ? jump.before : jump.arrival,
                 round % 8 < 6 || !errand.passed.empty() ? onward : -onward, wait, pair % 2 == 1);
    }
    // In a tight place, what comes toward the player leaves no time for a long run-up.
    for (const double runUp : {0.25, 0.5, 1.0, 2.0}) {
        if (best.steps < std::min<double>(still.steps, m_rate / 4))
            approach(jump.before, onward, 0, false, runUp);
    }
    best.limit = best.steps < still.steps ? JumpWindow::Hazard : still.limit;
    return best;
}

JumpWindow JumpGauge::measure(const RouteJump& jump, int enough) const
{
    // A hop that takes coins and also gets past an enemy could as well be two hops.
    if (!jump.errand.coins.empty() && !jump.errand.passed.empty()) {
        RouteJump forCoins = jump;
        RouteJump forPassing = jump;
        forCoins.errand.passed.clear();
        forPassing.errand.coins.clear();
        return std::ranges::min(measure(forCoins, enough), measure(forPassing, enough), {},
                                &JumpWindow::steps);
    }
    const Player& player = (jump.startsFromGround ? jump.takeOff : jump.before).player;
    JumpWindow window;
    if (jump.errand.from.exists()) {
        GroundScan plain(*this, jump.errand, player, jump.flight, false, 3'000'000);
        GroundScan withAirJumps(*this, jump.errand, player, jump.flight, true, 3'000'000);
        window = stillWindow(plain, withAirJumps, enough);
        GroundScan& used = plain.longest(enough).count() < window.steps ? withAirJumps : plain;
        if (window.steps > 0 && mayMeetMover(jump, used))
            window = windowAmongMovers(jump, used, window);
    }
    const int own =
        jump.startsFromGround ? 1 : airSteps(m_level, jump.errand, jump.takeOff, jump.flight, enough);
    if (window.steps >= own)
        return window;
    return {own, jump.startsFromGround ? window.limit : JumpWindow::AirJump, player.position.x,
            player.position.x};
}

} // namespace loopscope
