#include "core/solve/route.h"

#include "core/game/step.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loopscope {
namespace {

int headingOf(Keys keys)
{
    return (keys.right ? 1 : 0) - (keys.left ? 1 : 0);
}

/// Tries small rewrites of a winning route, from its start to its end, and keeps those that still win.
class RouteTidier {
public:
    RouteTidier(const Level& level, Route route, double rate, WorkCounter& counter)
        : m_level(level), m_route(std::move(route)), m_rate(rate), m_budget(counter, 6'000'000)
    {
    }

    Route run()
    {
        keepOnlyPressesThatJump();
        for (int pass = 0; pass < 3 && m_budget.isLeft(); ++pass) {
            if (!rewriteOnce())
                break;
            keepOnlyPressesThatJump();
        }
        lengthenPresses();
        return std::move(m_route);
    }

private:
    void play(State& state, Keys keys) const { step(m_level, state, 1 / m_rate, keys); }

    std::vector<Footing> footings() const
    {
        std::vector<Footing> all;
        all.reserve(m_route.size());
        Player player = State(m_level).player;
        for (const Keys keys : m_route)
            all.push_back(movePlayer(m_level, player, 1 / m_rate, keys));
        return all;
    }

    void keepOnlyPressesThatJump()
    {
        const auto footing = footings();
        for (std::size_t index = 0; index < m_route.size(); ++index)
            m_route[index].up = footing[index] == Footing::Jumped || footing[index] == Footing::AirJumped;
    }

    /// From a little before each jump, where the player is still falling, to a little after. Pressing early
    /// also lets the jump happen under loops whose steps fall elsewhere. With air jumps, an early press would
    /// be one, and up must be let go before the next.
    void lengthenPresses()
    {
        const auto footing = footings();
        const bool hasAirJumps = m_level.mechanics().airJumps > 0;
        const Route jumps = m_route;
        const auto count = std::ssize(m_route);
        const auto extend = [&](std::ptrdiff_t from, int direction, double seconds) {
            for (auto index = from + direction;
                 index >= 0 && index < count && !isOnGround(footing[index]) &&
                 !(hasAirJumps && index + 1 < count && jumps[index + 1].up) &&
                 static_cast<double>(std::abs(index - from)) <= seconds * m_rate;
                 index += direction)
                m_route[index].up = true;
        };
        for (std::ptrdiff_t index = 0; index < count; ++index) {
            if (jumps[index].up) {
                extend(index, -1, hasAirJumps ? 0 : 0.07);
                extend(index, 1, 0.15);
            }
        }
    }

    bool rewriteOnce()
    {
        bool changed = false;
        State state(m_level);
        for (std::size_t index = 0; index < m_route.size() && m_budget.isLeft(); ++index) {
            if (m_route[index].up) {
                Keys grounded = m_route[index];
                grounded.up = false;
                changed = tryInstead(state, index, {grounded}) || changed;
            }
            if (index == 0 || headingOf(m_route[index]) != headingOf(m_route[index - 1])) {
                while (index < m_route.size() && straighten(state, index))
                    changed = true;
            }
            play(state, m_route[index]);
        }
        return changed;
    }

    /// Replaces a few changes of heading by one run and one wait that end in the same place.
    bool straighten(const State& state, std::size_t from)
    {
        constexpr std::size_t mostStretches = 8;
        std::vector<std::size_t> ends;
        for (std::size_t index = from + 1; index <= m_route.size() && ends.size() < mostStretches; ++index) {
            if (index == m_route.size() || headingOf(m_route[index]) != headingOf(m_route[index - 1]))
                ends.push_back(index);
        }
        std::vector<double> places;
        Player player = state.player;
        for (std::size_t index = from; index < ends.back(); ++index) {
            movePlayer(m_level, player, 1 / m_rate, m_route[index]);
            if (index + 1 == ends[places.size()])
                places.push_back(player.position.x);
        }
        for (std::size_t last = ends.size() - 1; last > 0; --last) {
            const Route old(m_route.begin() + static_cast<std::ptrdiff_t>(from),
                            m_route.begin() + static_cast<std::ptrdiff_t>(ends[last]));
            const double strides =
                (places[last] - state.player.position.x) * m_rate / m_level.rules().runSpeed;
            const auto running =
                std::min(old.size(), static_cast<std::size_t>(std::round(std::abs(strides))));
            for (const bool runsFirst : {true, false}) {
                Route keys = old;
                for (std::size_t index = 0; index < keys.size(); ++index) {
                    const bool runs = runsFirst ? index < running : index >= keys.size() - running;
                    keys[index].left = runs && strides < 0;
                    keys[index].right = runs && strides > 0;
                }
                if (turnsWith(from, keys) < turnsWith(from, old) &&
                    tryInstead(state, from, keys, places[last]))
                    return true;
            }
        }
        return false;
    }

    /// How much the heading would change with `keys` in place at `from`. Turning round counts double.
    int turnsWith(std::size_t from, const Route& keys) const
    {
        int heading = from == 0 ? 0 : headingOf(m_route[from - 1]);
        int turns = 0;
        for (const Keys each : keys)
            turns += std::abs(headingOf(each) - std::exchange(heading, headingOf(each)));
        const std::size_t after = from + keys.size();
        return turns + (after < m_route.size() ? std::abs(headingOf(m_route[after]) - heading) : 0);
    }

    /// Puts `keys` in place at `from` if the route still wins. It gives up early if they do not end at
    /// `expectedX`, since the rest of the route would then hardly fit.
    bool tryInstead(State state, std::size_t from, const Route& keys, std::optional<double> expectedX = {})
    {
        std::size_t index = from;
        for (; index < m_route.size() && state.status == Status::Playing; ++index) {
            const std::size_t offset = index - from;
            if (offset == keys.size() && expectedX && std::abs(state.player.position.x - *expectedX) > 1e-6)
                return false;
            if (!m_budget.spend(stepWork(m_level)))
                return false;
            play(state, offset < keys.size() ? keys[offset] : m_route[index]);
        }
        if (state.status != Status::Won)
            return false;
        std::ranges::copy(keys, m_route.begin() + static_cast<std::ptrdiff_t>(from));
        m_route.resize(index);
        return true;
    }

    const Level& m_level;
    Route m_route;
    double m_rate;
    WorkBudget m_budget;
};

} // namespace

KeyScript scriptOf(const Route& route, double rate)
{
    KeyScript script;
    for (std::size_t index = 0; index <= route.size(); ++index) {
        const Keys keys = index < route.size() ? route[index] : Keys{};
        if (index > 0 && index < route.size() && keys == route[index - 1])
            continue;
        // In whole microseconds, which keeps the text short.
        const double microseconds = index == 0 ? 0 : (static_cast<double>(index) - 0.5) / rate * 1e6;
        script.lines.push_back({std::chrono::microseconds(roundToWhole(microseconds)), keys});
    }
    return script;
}

std::optional<Route> playToWin(const Level& level, const KeyScript& script, double rate, WorkCounter& counter)
{
    const double dt = 1.0 / rate;
    const double end = (script.lines.empty() ? 0 : toSeconds(script.lines.back().time)) + 3;
    State state(level);
    Route route;
    while (state.status == Status::Playing) {
        const double time = static_cast<double>(route.size()) * dt;
        if (time > end || !counter.spend(stepWork(level) + 2))
            return std::nullopt;
        route.push_back(script.at(fromSeconds(time)));
        step(level, state, dt, route.back());
    }
    return state.status == Status::Won ? std::optional(std::move(route)) : std::nullopt;
}

Route tidied(const Level& level, Route route, double rate, WorkCounter& counter)
{
    return RouteTidier(level, std::move(route), rate, counter).run();
}

} // namespace loopscope
