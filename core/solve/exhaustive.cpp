#include "core/solve/reach.h"

#include "core/game/step.h"
#include "core/solve/key_table.h"
#include "core/solve/targets.h"

#include <bit>
#include <cmath>
#include <deque>

namespace loopscope {
namespace {

/// Distinct states in the order found, each as all the numbers that its future depends on. Coins are left
/// out: they change nothing but the moment of winning.
class ExactStates {
public:
    static constexpr std::size_t playerNumbers = 4;

    explicit ExactStates(const Level& level)
        : m_level(level), m_row(playerNumbers + 2 * level.movers().size())
    {
    }

    std::size_t count() const { return m_numbers.size() / m_row.size(); }
    std::size_t bytesUsed() const { return m_numbers.size() * sizeof(double) + m_table.bytesUsed(); }

    /// False if it was known.
    bool add(const State& state)
    {
        m_row[0] = state.player.position.x;
        m_row[1] = state.player.position.y;
        m_row[2] = state.player.velocity.y;
        m_row[3] = 2 * state.player.airJumpsUsed + (state.player.heldUp ? 1 : 0);
        for (std::size_t index = 0; index < m_level.movers().size(); ++index) {
            const MoverState mover = state.movers[index];
            // One that chases picks its direction afresh on every step.
            const bool chases = m_level.movers()[index].motion.chasesPlayer;
            m_row[playerNumbers + 2 * index] = mover.isGone() ? 0 : mover.place;
            m_row[playerNumbers + 2 * index + 1] = chases ? std::abs(mover.velocity) : mover.velocity;
        }
        std::uint64_t key = 0;
        for (const double number : m_row)
            key = mixedKey(key, std::bit_cast<std::uint64_t>(number));
        // A proof cannot rest on a hash, so a state that only shares one moves on to another.
        for (; m_table[key] != 0; key = mixedKey(key, 1)) {
            if (std::equal(m_row.begin(), m_row.end(), rowAt(m_table[key] - 1)))
                return false;
        }
        m_numbers.insert(m_numbers.end(), m_row.begin(), m_row.end());
        m_table[key] = static_cast<std::uint32_t>(count());
        return true;
    }

    void load(std::size_t index, State& state) const
    {
        auto number = rowAt(index);
        const auto airJumps = static_cast<int>(number[3]);
        state.player = {
            {number[0], number[1]}, {0, number[2]}, m_level.playerSize(), airJumps / 2, airJumps % 2 == 1};
        number += playerNumbers;
        for (std::size_t mover = 0; mover < m_level.movers().size(); ++mover, number += 2)
            state.movers[mover] = {number[0], number[1]};
        state.status = Status::Playing;
    }

private:
    std::deque<double>::const_iterator rowAt(std::size_t index) const
    {
        return m_numbers.begin() + static_cast<std::ptrdiff_t>(index * m_row.size());
    }

    const Level& m_level;
    std::vector<double> m_row;
    std::deque<double> m_numbers;
    KeyTable m_table;
};

/// Removes from `missed` the coins that the player would touch at some point of their wobble.
void removeTouchedCoins(const Level& level, const Box& player, std::vector<std::size_t>& missed)
{
    const Kinds kinds = level.touchedBy(player);
    if (kinds.has(Kind::Lava) || !kinds.has(Kind::Coin))
        return;
    constexpr double sway = wobbleHeight + 1e-9;
    std::erase_if(missed, [&](std::size_t coin) {
        if (coin == level.coins().size())
            return false;
        const Box box = startBox(Kind::Coin, level.coins()[coin].cell);
        return player.overlaps({box.position - Vec{0, sway}, box.size + Vec{0, 2 * sway}});
    });
}

} // namespace

std::optional<Reach> exhaustStates(const Level& level, double dt, std::size_t memoryBytes, WorkBudget& budget)
{
    Reach reach{.touched = Area(level.width(), level.height())};
    State state(level);
    for (std::size_t coin = 0; coin < level.coins().size(); ++coin) {
        reach.missed.push_back(coin);
        state.take(coin); // so that only the finish wins
    }
    if (hasFinish(level))
        reach.missed.push_back(level.coins().size());
    ExactStates states(level);
    states.add(state);
    reach.touched.add(state.player.box());

    for (std::size_t index = 0; index < states.count(); ++index) {
        for (const int direction : {0, -1, 1}) {
            for (const bool up : {false, true}) {
                states.load(index, state);
                const Footing footing = step(level, state, dt, {direction < 0, direction > 0, up});
                if (state.status == Status::Won) {
                    std::erase(reach.missed, level.coins().size());
                    state.status = Status::Playing; // as it would be with a coin still to take
                }
                // Coins count even if an actor kills the player, because the last coin can still win in that
                // step.
                removeTouchedCoins(level, state.player.box(), reach.missed);
                if (state.status == Status::Playing && states.add(state))
                    reach.touched.add(state.player.box());
                if (footing != Footing::Landed && level.mechanics().airJumps == 0)
                    break; // up makes no difference
            }
        }
        const auto work = 80 + 8 * std::ssize(level.movers()) + std::ssize(reach.missed);
        if (reach.missed.empty() || !budget.spend(work) || states.bytesUsed() > memoryBytes)
            return std::nullopt;
    }
    return reach;
}

} // namespace loopscope
