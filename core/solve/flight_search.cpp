#include "core/solve/flight_search.h"

#include "core/game/step.h"
#include "core/solve/route.h"
#include "core/solve/targets.h"

#include <bit>
#include <cmath>
#include <utility>

namespace loopscope {

FlightSearch::FlightSearch(const Level& level, double rate, const Errand& errand, AirPlan plan,
                           WorkCounter& counter)
    : m_level(level),
      m_rate(rate),
      m_errand(errand),
      m_plan(std::move(plan)),
      m_counter(counter),
      // Keys change every sixth of a cell, and 30 times a second at the least.
      m_hold(std::max(1, static_cast<int>(rate / std::max(30.0, 6 * level.rules().runSpeed))))
{
    if (!errand.to.exists())
        m_finish = finishCells(level);
}

double FlightSearch::aimOf(const State& state) const
{
    const double x = state.player.position.x;
    std::optional<double> aim;
    const auto offer = [&](Cell cell) {
        const double place = cell.x + 0.5 - state.player.size.x / 2;
        aim = aim && std::abs(*aim - x) < std::abs(place - x) ? *aim : place;
    };
    for (const std::size_t coin : m_errand.coins) {
        if (!state.isTaken(coin))
            offer(m_level.coins()[coin].cell);
    }
    if (!aim)
        std::ranges::for_each(m_finish, offer);
    if (!aim && !m_errand.passed.empty() && !m_level.movers().empty())
        return x + m_errand.passingDirection * m_level.width();
    const double half = state.player.size.x / 2;
    return aim.value_or(std::clamp(x, m_errand.to.first + 0.5 - half,
                                   std::max(m_errand.to.first, m_errand.to.last) + 0.5 - half));
}

void FlightSearch::listChoices(Frame& frame, const Flight& like) const
{
    const Player& player = frame.state.player;
    const std::size_t next = frame.steps + m_hold;
    const double aim = next <= like.places.size() ? like.places[next - 1].x : aimOf(frame.state);
    const double strides = (aim - player.position.x) * m_rate / m_level.rules().runSpeed / m_hold;
    const int toward = strides < 0 ? -1 : 1;
    const std::array headings =
        std::abs(strides) < 0.5 ? std::array{0, toward, -toward} : std::array{toward, 0, -toward};

    const auto used = static_cast<std::size_t>(player.airJumpsUsed);
    const bool isFree = m_plan.allowsMore && used >= m_plan.fixed.size() &&
                        player.airJumpsUsed < m_level.mechanics().airJumps && !player.heldUp;
    const bool isDue = isFree && used < like.airJumps.size() && std::cmp_less(like.airJumps[used], next) &&
                       std::cmp_greater_equal(like.airJumps[used], frame.steps);
    // Other air jumps are tried only twelve times a second.
    const bool isOnGrid =
        isFree && frame.steps / m_hold % std::max(1, static_cast<int>(m_rate / 12 / m_hold)) == 0;
    frame.choiceCount = 0;
    frame.tried = 0;
    for (const bool jumps : {isDue, !isDue}) {
        for (const int heading : headings) {
            if (!jumps || isDue || isOnGrid)
                frame.choices[frame.choiceCount++] = {heading, jumps};
        }
    }
}

bool FlightSearch::hasDoneErrand(const State& state) const
{
    const auto isPassed = [&](std::size_t mover) {
        return m_level.movers().empty() || state.movers[mover].isGone() ||
               sideOf(m_level, state, mover) == m_errand.passingDirection;
    };
    return std::ranges::all_of(m_errand.coins, [&](std::size_t coin) { return state.isTaken(coin); }) &&
           std::ranges::all_of(m_errand.passed, isPassed) &&
           stretchUnder(m_level, state.player) == m_errand.to;
}

FlightSearch::Outcome FlightSearch::hold(State& state, Choice choice)
{
    for (int count = 0; count < m_hold; ++count) {
        const auto index = static_cast<int>(m_flight.places.size());
        const bool up = (choice.jumps && count == 0) || std::ranges::count(m_plan.fixed, index) > 0;
        const Footing footing =
            step(m_level, state, 1 / m_rate, {choice.heading < 0, choice.heading > 0, up});
        m_flight.places.push_back(state.player.position);
        if (footing == Footing::AirJumped)
            m_flight.airJumps.push_back(index);
        if (state.status != Status::Playing)
            return state.status == Status::Won ? Outcome::Done : Outcome::Failed;
        // A flight that is to win may land, and walk the rest of the way.
        if (footing == Footing::Jumped || (footing == Footing::Landed && m_errand.to.exists()))
            return m_errand.to.exists() && hasDoneErrand(state) ? Outcome::Done : Outcome::Failed;
    }
    return isHopeless(state) ? Outcome::Failed : Outcome::Flying;
}

/// Whether, with nothing in the way, the player's corner could be between `left` and `right` and no lower
/// than `lowestY`.
bool FlightSearch::canStillReach(const Player& player, double left, double right, double lowestY) const
{
    const Rules& rules = m_level.rules();
    const int jumps =
        std::max(0, (m_plan.allowsMore ? rules.mechanics.airJumps : static_cast<int>(m_plan.fixed.size())) -
                        player.airJumpsUsed);
    const double speed = player.velocity.y;
    const double drop =
        lowestY - player.position.y + jumps * rules.jumpSpeed * rules.jumpSpeed / 2 / rules.gravity + 1e-6;
    const double square = speed * speed + 2 * rules.gravity * drop;
    if (square < 0 || (speed > 0 && drop < 0))
        return false;
    const double seconds =
        (std::sqrt(square) - speed + 2 * jumps * rules.jumpSpeed) / rules.gravity + 1 / m_rate;
    return !m_errand.to.exists() ||
           std::max(left - player.position.x, player.position.x - right) <= seconds * rules.runSpeed;
}

bool FlightSearch::isHopeless(const State& state) const
{
    if (m_errand.usesSpring)
        return false;
    const Player& player = state.player;
    const Stretch to = m_errand.to;
    if (to.exists() && !canStillReach(player, to.first - player.size.x, to.last + 1, to.row - player.size.y))
        return true;
    return std::ranges::any_of(m_errand.coins, [&](std::size_t coin) {
        const Cell cell = m_level.coins()[coin].cell;
        return !state.isTaken(coin) &&
               !canStillReach(player, cell.x + 0.2 - player.size.x, cell.x + 0.8, cell.y + 0.8);
    });
}

std::uint64_t FlightSearch::keyOf(const State& state) const
{
    const Player& player = state.player;
    const double strides = (player.position.x - m_level.playerCell().x) * m_rate / m_level.rules().runSpeed;
    std::uint64_t key =
        mixedKey(static_cast<std::uint64_t>(std::llround(strides)) * 256 + player.airJumpsUsed, 0);
    key = mixedKey(key, std::bit_cast<std::uint64_t>(player.position.y));
    key = mixedKey(key, std::bit_cast<std::uint64_t>(player.velocity.y));
    for (const std::size_t coin : m_errand.coins)
        key = mixedKey(key, state.isTaken(coin) ? 1 : 0);
    // Where things move, the same place is another state at another time.
    return m_level.movers().empty() ? key : mixedKey(key, std::bit_cast<std::uint64_t>(state.wobble));
}

std::optional<Flight> FlightSearch::find(const State& start, const Flight& like, double seconds)
{
    if (start.status != Status::Playing || isHopeless(start))
        return start.status == Status::Won ? std::optional(Flight()) : std::nullopt;
    // The frames are kept for the next search, so that copying a state into one allocates nothing.
    m_stack.resize(std::max<std::size_t>(m_stack.size(), 1));
    m_stack[0].state = start;
    listChoices(m_stack[0], like);
    std::size_t depth = 1;
    Outcome outcome = Outcome::Failed;
    const auto mostDepth =
        static_cast<std::size_t>(std::min(20 * m_rate / m_hold, 4000.0)) + like.places.size() / m_hold;
    for (auto left =
             static_cast<std::int64_t>(std::ceil(std::min(seconds * m_rate, 1e15))) + std::ssize(like.places);
         depth > 0 && outcome != Outcome::Done && left > 0 && m_counter.spend(8 + m_hold * stepWork(m_level));
         left -= m_hold) {
        m_stack.resize(std::max(m_stack.size(), depth + 1));
        Frame& frame = m_stack[depth - 1];
        if (frame.tried == frame.choiceCount || depth > mostDepth) {
            --depth;
            continue;
        }
        m_flight.places.resize(frame.steps);
        std::erase_if(m_flight.airJumps,
                      [&](int index) { return std::cmp_greater_equal(index, frame.steps); });
        Frame& next = m_stack[depth];
        next.state = frame.state;
        outcome = hold(next.state, frame.choices[frame.tried++]);
        if (outcome != Outcome::Flying)
            continue;
        next.key = keyOf(next.state);
        if (std::exchange(m_closed[next.key], 1) != 0)
            continue;
        next.steps = m_flight.places.size();
        listChoices(next, like);
        ++depth;
    }
    // What is still on the way is no dead end.
    for (std::size_t index = 1; index < depth; ++index)
        m_closed[m_stack[index].key] = 0;
    return outcome == Outcome::Done ? std::optional(m_flight) : std::nullopt;
}

} // namespace loopscope
