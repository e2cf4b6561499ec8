#include "core/solve/tightness.h"

#include "core/solve/route_finder.h"
#include "core/solve/targets.h"

#include <bit>
#include <cmath>
#include <deque>
#include <limits>
#include <unordered_map>
#include <utility>

namespace loopscope {
namespace {

/// Forbids the jumps whose windows are below a given number of steps.
class WindowWatch final : public JumpWatch {
public:
    WindowWatch(const Level& level, const JumpGauge& gauge) : m_level(level), m_gauge(gauge) {}

    /// `clearance` is the room, in cells, to be left beside every moving actor.
    void require(int steps, double clearance)
    {
        m_least = steps;
        m_clearance = clearance;
    }

    /// What the routes' own jumps measured stands for all with their errand. A moving actor may be elsewhere
    /// the next time, so it takes several that were narrowed by one.
    void learn(const Errand& errand, const JumpWindow& window)
    {
        Known& known = m_known[errand.key()];
        known.bestOfRoutes = std::max(known.bestOfRoutes, window.steps);
        if (++known.routes > 3 || window.limit != JumpWindow::Hazard)
            known = {known.bestOfRoutes, true, known.bestOfRoutes, known.routes};
    }

    bool allows(std::uint32_t& takeOff, const State& state, Footing footing) override
    {
        if (state.status == Status::Lost)
            return true;
        if (m_clearance > 0 && isOnGround(footing) && isBesideMover(state))
            return false;
        if (takeOff != 0 && (isOnGround(footing) || state.status == Status::Won)) {
            if (!isWideEnough(m_takeOffs[std::exchange(takeOff, 0) - 1], state))
                return false;
        }
        if (footing == Footing::Jumped)
            takeOff = numberOf({stretchUnder(m_level, state.player), state});
        else if (footing == Footing::Sprung && takeOff != 0 && !m_takeOffs[takeOff - 1].usesSpring)
            takeOff = numberOf({m_takeOffs[takeOff - 1].from, m_takeOffs[takeOff - 1].state, true});
        return footing != Footing::AirJumped || takeOff != 0;
    }

private:
    struct TakeOff {
        Stretch from;
        State state;
        bool usesSpring = false;
    };
    struct Known {
        int steps = 0;
        bool isWhole = false; ///< false if the count stopped once it was enough
        int bestOfRoutes = 0;
        int routes = 0;
    };

    /// One number for all take-offs from one stretch with the same coins, so that the search can merge them.
    std::uint32_t numberOf(const TakeOff& takeOff)
    {
        std::uint64_t key = Errand{.from = takeOff.from, .usesSpring = takeOff.usesSpring}.key();
        for (std::size_t word = 0; word * 64 < m_level.coins().size(); ++word)
            key = mixedKey(key, takeOff.state.takenCoins[word]);
        std::uint32_t& number = m_numbers[key];
        if (number == 0) {
            m_takeOffs.push_back(takeOff);
            number = static_cast<std::uint32_t>(m_takeOffs.size());
        }
        return number;
    }

    bool isBesideMover(const State& state) const
    {
        const Box room{state.player.position - Vec{m_clearance, 0},
                       state.player.size + Vec{2 * m_clearance, 0}};
        for (std::size_t index = 0; index < m_level.movers().size(); ++index) {
            if (!state.movers[index].isGone() &&
                m_level.movers()[index].boxAt(state.movers[index].place).overlaps(room))
                return true;
        }
        return false;
    }

    bool isWideEnough(const TakeOff& takeOff, const State& state)
    {
        Errand errand = Errand::between(m_level, takeOff.from, takeOff.state, state, takeOff.usesSpring);
        errand.passed.clear();
        Known& known = m_known[errand.key()];
        if (known.steps < m_least && !known.isWhole) {
            known.steps = m_gauge.stillSteps(errand, takeOff.state.player, m_least);
            known.isWhole = known.steps < m_least;
        }
        return known.steps >= m_least;
    }

    const Level& m_level;
    const JumpGauge& m_gauge;
    int m_least = 0;
    double m_clearance = 0;
    std::deque<TakeOff> m_takeOffs;
    KeyTable m_numbers;
    std::unordered_map<std::uint64_t, Known> m_known;
};

class TightnessSearch {
public:
    TightnessSearch(const Level& level, const CheckOptions& options)
        : m_level(level),
          m_options(options),
          m_mostSteps(static_cast<int>(std::ceil(options.rate * Tightness::mostMs / 1000))),
          m_counter([this] {
              return m_counter.spent() >= m_options.mostWork ||
                     (m_options.shouldStop && m_options.shouldStop());
          }),
          m_gauge(level, options.rate, m_counter),
          m_watch(level, m_gauge)
    {
    }

    std::optional<Tightness> run(const std::shared_ptr<const KeyScript>& script)
    {
        if (!offer(script))
            return std::nullopt;
        if (leastSteps() < m_mostSteps)
            improve();
        m_best->wasCutShort = m_counter.isStopped();
        return std::move(m_best);
    }

private:
    /// A route with no jump is wider than any with one.
    int leastStepsOf(const Tightness& tightness) const
    {
        return tightness.jumps.empty() ? m_mostSteps + 1 : tightness.tightest()->window.steps;
    }
    int leastSteps() const { return leastStepsOf(*m_best); }

    Jump measured(const RouteJump& jump, std::int64_t lastStep)
    {
        // Routes share their beginnings, and with them their first jumps.
        std::uint64_t key = jump.errand.key();
        for (const double number : {jump.takeOff.wobble, jump.arrival.wobble, jump.takeOff.player.position.x,
                                    jump.flight.places.back().x})
            key = mixedKey(key, std::bit_cast<std::uint64_t>(number));
        const auto [entry, isNew] = m_windows.try_emplace(key);
        const JumpWindow window = entry->second = isNew ? m_gauge.measure(jump, m_mostSteps) : entry->second;
        if (isNew)
            m_watch.learn(jump.errand, window);
        const Box player = jump.takeOff.player.box();
        const double feet =
            jump.errand.from.exists() ? jump.errand.from.row : player.position.y + player.size.y;
        return {
            .window = window,
            .ms = std::min(Tightness::mostMs, window.steps * 1000 / m_options.rate),
            .firstStep = lastStep - std::ssize(jump.flight.places),
            .lastStep = lastStep,
            .cell = {static_cast<int>(player.centre().x), std::max(0, static_cast<int>(std::ceil(feet)) - 1)},
            .ground = {{window.left + player.size.x / 2, feet}, {window.right - window.left, 0}}};
    }

    /// Stops at the first jump whose window is no more than `toBeat`.
    std::vector<Jump> jumpsOf(const Route& route, int toBeat)
    {
        std::vector<Jump> jumps;
        State state(m_level);
        RouteJump jump{.arrival = state, .before = state, .takeOff = state, .startsFromGround = false};
        bool isFlying = true;
        Stretch ground;
        for (std::int64_t index = 0; index < std::ssize(route) && m_counter.spend(12 + stepWork(m_level));
             ++index) {
            State before = state;
            const Footing footing = step(m_level, state, 1 / m_options.rate, route[index]);
            if (isFlying) {
                if (footing == Footing::AirJumped)
                    jump.flight.airJumps.push_back(static_cast<int>(jump.flight.places.size()));
                jump.flight.places.push_back(state.player.position);
                jump.errand.usesSpring = jump.errand.usesSpring || footing == Footing::Sprung;
                isFlying = !isOnGround(footing) && state.status == Status::Playing;
                if (!isFlying && (jump.startsFromGround || !jump.flight.airJumps.empty())) {
                    jump.errand =
                        Errand::between(m_level, ground, jump.takeOff, state, jump.errand.usesSpring);
                    jumps.push_back(measured(jump, index));
                    if (jumps.back().window.steps <= toBeat)
                        break;
                }
                if (!isFlying && (jump.startsFromGround || stretchUnder(m_level, state.player) != ground)) {
                    // The same landing with up not held.
                    jump.arrival = state;
                    jump.arrival.player.velocity.y = 0;
                    ground = stretchUnder(m_level, state.player);
                }
                before = footing == Footing::Jumped ? jump.arrival : before;
            }
            if (!isFlying && footing != Footing::Landed && state.status == Status::Playing) {
                isFlying = true;
                jump = {{.usesSpring = footing == Footing::Sprung},
                        jump.arrival,
                        before,
                        state,
                        {},
                        footing == Footing::Jumped};
                // An air jump in the very step that leaves a ledge is the flight's first step.
                if (footing == Footing::AirJumped) {
                    jump.takeOff = before;
                    jump.flight = {{state.player.position}, {0}};
                }
            }
        }
        return jumps;
    }

    /// Keeps the route if it wins and is wider than the best so far. One that is not may still become the
    /// draft.
    bool offer(const std::shared_ptr<const KeyScript>& script)
    {
        auto route = playToWin(m_level, *script, m_options.rate, m_counter);
        if (!route)
            return false;
        const int toBeat = m_best ? leastSteps() : 0;
        Tightness tightness{script, static_cast<double>(route->size()) / m_options.rate,
                            jumpsOf(*route, toBeat)};
        if (m_counter.isStopped())
            return false;
        const bool isWider = leastStepsOf(tightness) > toBeat;
        if (!isWider && getsFurther(tightness.jumps))
            m_draft = {*route, tightness.jumps};
        if (isWider) {
            m_best = std::move(tightness);
            m_bestRoute = std::move(*route);
        }
        return isWider;
    }

    bool offer(const Route& route)
    {
        return offer(std::make_shared<const KeyScript>(scriptOf(route, m_options.rate)));
    }

    static std::vector<Jump>::const_iterator firstUnder(const std::vector<Jump>& jumps, int steps)
    {
        return std::ranges::find_if(jumps, [&](const Jump& jump) { return jump.window.steps < steps; });
    }

    /// `jumps` end with their first that is too narrow. Is that later than the draft's, and somewhere else?
    bool getsFurther(const std::vector<Jump>& jumps) const
    {
        const Jump& before = *firstUnder(m_draft.jumps, leastSteps() + 1);
        const Jump& now = jumps.back();
        return now.firstStep > before.lastStep &&
               std::abs(now.cell.x - before.cell.x) + std::abs(now.cell.y - before.cell.y) > 3;
    }

    /// The draft, up to `back` jumps before its first that is narrower than `wanted`.
    Route openingBefore(int wanted, int back) const
    {
        const auto index = firstUnder(m_draft.jumps, wanted) - m_draft.jumps.begin() - back;
        return {m_draft.route.begin(),
                m_draft.route.begin() +
                    (index < 0 ? 0 : std::max<std::int64_t>(m_draft.jumps[index].firstStep, 0))};
    }

    struct Search {
        std::optional<Route> route;
        bool hasRunDry = false;
    };

    Search search(Route opening, int variant, const Reach* reach)
    {
        // A window of a few steps is seldom the level's fault, so it is worth more work to be rid of.
        WorkBudget budget(m_counter, leastSteps() * 12 < m_mostSteps ? 25'000'000 : 1);
        RouteFinder finder(m_level, m_options.rate, m_options.memoryBytes, m_counter);
        finder.confine(m_watch, std::move(opening), variant);
        Search found{finder.attempt(reach), finder.hasRunDry()};
        for (int attempts = 1; !found.route && !found.hasRunDry && (attempts < 2 || budget.isLeft());
             ++attempts)
            found.route = finder.attempt(reach);
        return found;
    }

    /// A few searches for a route with no jump narrower than `wanted`. True if the best route is wider
    /// afterwards.
    bool widenTo(int wanted, const Reach* reach)
    {
        const auto isCrowded = [&](const Jump& jump) {
            return jump.window.steps < wanted && jump.window.limit == JumpWindow::Hazard;
        };
        const double room = std::min(2.5, 0.3 + wanted / m_options.rate * m_level.rules().runSpeed);
        double clearance = std::ranges::any_of(m_best->jumps, isCrowded) ? room : 0;
        int back = clearance > 0 ? 2 : 0;
        bool hasFailedInClear = false;
        m_draft = {m_bestRoute, m_best->jumps};
        for (int tries = 0, keptFrom = wanted; tries < 5 && isWorkLeft(); ++tries) {
            m_watch.require(wanted, clearance);
            const Route opening = openingBefore(keptFrom, back);
            const std::int64_t goodUntil = firstUnder(m_draft.jumps, leastSteps() + 1)->firstStep;
            const auto [route, hasRunDry] = search(opening, tries, reach);
            if (route && (offer(tidied(m_level, *route, m_options.rate, m_counter)) || offer(*route)))
                return true;
            if (firstUnder(m_draft.jumps, leastSteps() + 1)->firstStep > goodUntil) {
                // One crowded place is behind it. What leads to the next is kept, and the tries start afresh.
                tries = -1;
                keptFrom = leastSteps() + 1;
                clearance = room;
                back = 2;
                hasFailedInClear = false;
                continue;
            }
            if (route || clearance > 0) {
                // If there is a route, only moving actors can have made it narrower than was asked.
                hasFailedInClear = hasFailedInClear || !route;
                clearance = hasFailedInClear ? 0 : room;
                back += route && back < 8 ? 1 : 0;
            } else if (!opening.empty() && hasRunDry) {
                back = std::numeric_limits<int>::max(); // the way round may branch off before a one-way drop
            } else {
                break;
            }
        }
        return false;
    }

    /// The window that the best route would have without its `count` tightest jumps, or twice what it has.
    int stepsWithoutTightest(std::size_t count) const
    {
        std::vector<int> windows;
        windows.reserve(m_best->jumps.size());
        for (const Jump& jump : m_best->jumps)
            windows.push_back(jump.window.steps);
        std::ranges::sort(windows);
        const int twice = std::max(2 * leastSteps(), m_mostSteps / 8);
        return count < windows.size() ? std::min(windows[count], twice) : twice;
    }

    /// A narrow window among moving actors is most often the route's fault, so it gets more work.
    bool isWorkLeft()
    {
        const bool isSuspect = leastSteps() * 12 < m_mostSteps && !m_level.movers().empty();
        return m_counter.spend(0) &&
               m_counter.spent() - m_spentOnFirst < (isSuspect ? 400'000'000 : 80'000'000);
    }

    void improve()
    {
        m_spentOnFirst = m_counter.spent();
        WorkBudget sweep(m_counter, 10'000'000);
        const auto reach =
            findReach(m_level, 1 / m_options.rate, {.memoryBytes = m_options.memoryBytes}, sweep);
        // Bolder after each success. After a failure it asks for one step more, to see if any gain is
        // possible.
        int tooWide = m_mostSteps + 1;
        for (std::size_t boldness = 1; leastSteps() + 1 < tooWide && isWorkLeft();) {
            const int wanted = std::max(
                leastSteps() + 1, std::min(stepsWithoutTightest(boldness), (leastSteps() + tooWide) / 2));
            const bool isWider = widenTo(wanted, reach ? &*reach : nullptr);
            boldness = isWider ? boldness + 1 : 0;
            tooWide = !isWider ? wanted : leastSteps() >= tooWide ? m_mostSteps + 1 : tooWide;
        }
    }

    const Level& m_level;
    const CheckOptions& m_options;
    int m_mostSteps;
    WorkCounter m_counter;
    JumpGauge m_gauge;
    WindowWatch m_watch;
    std::optional<Tightness> m_best;
    Route m_bestRoute;
    /// The route being mended: the best, or one whose first narrow jump comes later. On a long level with
    /// many enemies, no single search gets past them all with room to spare.
    struct {
        Route route;
        std::vector<Jump> jumps;
    } m_draft;
    std::int64_t m_spentOnFirst = 0;
    std::unordered_map<std::uint64_t, JumpWindow> m_windows;
};

} // namespace

const Jump* Tightness::tightest() const
{
    return jumps.empty()
               ? nullptr
               : &*std::ranges::min_element(jumps, {}, [](const Jump& jump) { return jump.window.steps; });
}

std::optional<double> muchTighterRate(const std::map<double, const Jump*>& byRate)
{
    if (byRate.empty())
        return std::nullopt;
    const auto msOf = [](const auto& entry) {
        return entry.second != nullptr ? entry.second->ms : Tightness::mostMs;
    };
    const auto [least, most] = std::ranges::minmax_element(byRate, {}, msOf);
    if (least->second != nullptr && least->second->window.limit == JumpWindow::Hazard)
        return std::nullopt;
    const double longestStep = 1000 / std::min(least->first, most->first);
    return msOf(*most) > std::max(2 * msOf(*least), msOf(*least) + longestStep) ? std::optional(least->first)
                                                                                : std::nullopt;
}

std::optional<Tightness> measureTightness(const Level& level, const std::shared_ptr<const KeyScript>& route,
                                          const CheckOptions& options)
{
    return TightnessSearch(withoutIdleCoins(level), options).run(route);
}

} // namespace loopscope
