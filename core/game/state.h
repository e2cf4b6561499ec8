#pragma once

#include "core/game/level.h"

#include <array>

namespace loopscope {

/// A zeroed array of a size fixed when it is made. Up to `Inline` items, copying it allocates nothing.
template <typename T, std::size_t Inline>
class SmallArray {
public:
    SmallArray() = default;
    explicit SmallArray(std::size_t size) : m_spilled(size > Inline ? size : 0) {}

    T* data() { return m_spilled.empty() ? m_inline.data() : m_spilled.data(); }
    const T* data() const { return m_spilled.empty() ? m_inline.data() : m_spilled.data(); }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }

    std::size_t heapBytes() const { return m_spilled.size() * sizeof(T); }
    bool operator==(const SmallArray&) const = default;

private:
    std::array<T, Inline> m_inline{};
    std::vector<T> m_spilled;
};

enum class Status : std::uint8_t { Playing, Won, Lost };

/// "playing", "won" or "lost".
std::string_view statusName(Status status);

struct Player {
    Vec position;
    Vec velocity;
    Vec size = Mechanics().playerSize;
    int airJumpsUsed = 0;
    bool heldUp = false; ///< in the last step; kept only where there are air jumps
    bool facesLeft = false;

    Box box() const { return {position, size}; }
    bool operator==(const Player&) const = default;
};

struct MoverState {
    double place = 0;    ///< along its axis
    double velocity = 0; ///< 0 only for one that has been stomped

    bool isGone() const { return velocity == 0; }
    bool operator==(const MoverState&) const = default;
};

/// Everything that changes while a Level is played. At the size of the book's levels, a copy allocates
/// nothing.
struct State {
    State() = default;
    explicit State(const Level& level);

    Player player;
    double wobble = 0; ///< added to every coin's own phase
    int coinsLeft = 0;
    Status status = Status::Playing;
    SmallArray<MoverState, 20> movers;       ///< in the order of Level::movers()
    SmallArray<std::uint64_t, 2> takenCoins; ///< a bit each, in the order of Level::coins()

    bool isTaken(std::size_t coin) const { return (takenCoins[coin / 64] >> coin % 64 & 1U) != 0; }
    void take(std::size_t coin)
    {
        takenCoins[coin / 64] |= std::uint64_t{1} << coin % 64;
        --coinsLeft;
    }

    std::size_t heapBytes() const { return movers.heapBytes() + takenCoins.heapBytes(); }
    bool operator==(const State&) const = default;
};

Box coinBox(const Coin& coin, double wobble);

/// The state of a game in progress, moved to an edited level. Actors that both levels have stay as they are.
/// The player goes back to the start if the start moved, or if a wall is now in its place.
State carriedOver(const Level& before, const State& state, const Level& after);

} // namespace loopscope
