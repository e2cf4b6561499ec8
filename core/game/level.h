#pragma once

#include "core/game/kind.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace loopscope {

struct Coin {
    Cell cell;
    double phase = 0; ///< of its wobble, at the start
};

/// An actor that moves by itself. Each moves along one axis, so one number gives its place.
struct Mover {
    Kind kind = Kind::Monster;
    Cell cell;
    Box start;
    Motion motion;
    /// Between these two places nothing blocks it, so most steps need not look at the grid. Checking a level
    /// takes nearly twice as long without them.
    double clearFrom = 0;
    double clearTo = 0;

    bool movesSideways() const { return motion.isSideways; }
    double startPlace() const { return movesSideways() ? start.position.x : start.position.y; }
    Box boxAt(double place) const
    {
        return {movesSideways() ? Vec{place, start.position.y} : Vec{start.position.x, place}, start.size};
    }
};

/// Whether the player, or a walker, can stand on it.
constexpr bool isFloor(Kind kind)
{
    return kind == Kind::Wall || kind == Kind::Platform;
}

/// A set of kinds.
class Kinds {
public:
    static constexpr std::size_t capacity = 32;

    constexpr bool has(Kind kind) const { return (m_bits >> static_cast<unsigned>(kind) & 1U) != 0; }
    constexpr void add(Kind kind) { m_bits |= 1U << static_cast<unsigned>(kind); }

private:
    unsigned m_bits = 0;
};

/// A playable level. It never changes, so states, lanes and threads share one.
class Level {
public:
    /// `cells` is width * height kinds, row by row. Throws InputError unless there is exactly one player, or
    /// none and a start cell, and the limits are kept; the error's line and column are the row and column of
    /// the cell at fault, if any. Seed 0 starts every coin's wobble at phase 0.
    Level(int width, int height, std::vector<Kind> cells, Rules rules = {}, std::uint64_t seed = 0);

    /// From rows of the kinds' letters. Blank space around the plan and its rows is ignored.
    static Level fromPlan(std::string_view plan, Rules rules = {}, std::uint64_t seed = 0);

    Level withSeed(std::uint64_t seed) const { return {m_width, m_height, m_cells, m_rules, seed}; }

    int width() const { return m_width; }
    int height() const { return m_height; }
    const Rules& rules() const { return m_rules; }
    const Mechanics& mechanics() const { return m_rules.mechanics; }
    Vec playerSize() const { return m_rules.mechanics.playerSize; }
    std::uint64_t seed() const { return m_seed; }

    /// As written: a cell that starts an actor has that actor's kind, and is empty in play.
    std::span<const Kind> cells() const { return m_cells; }
    Kind at(int x, int y) const;

    bool has(Kind kind) const { return m_kinds.has(kind); }
    /// Those of its kinds of cell that add something to a step.
    std::span<const Kind> activeKinds() const { return m_activeKinds; }

    Cell playerCell() const { return m_player; }
    Box playerStart() const { return startBox(Kind::Player, m_player, playerSize()); }
    /// Both in reading order.
    std::span<const Coin> coins() const { return m_coins; }
    std::span<const Mover> movers() const { return m_movers; }

    /// The index of the first coin or mover at or after `cell`, in reading order.
    std::size_t firstCoinFrom(Cell cell) const;
    std::size_t firstMoverFrom(Cell cell) const;

    /// The kinds of all the cells that a box touches, those outside the grid included.
    Kinds touchedBy(const Box& box) const;
    /// The same for a box of the player's size at `position`, but sooner. A step asks up to three times, and
    /// checking a level takes over a tenth longer without this.
    Kinds touchedByPlayerAt(Vec position) const;

    bool blocks(const Mover& mover, double place, bool leftward) const;

    std::size_t bytesUsed() const;

private:
    void findActors();
    void placePlayerAtStart();
    void findClearRun(Mover& mover) const;
    Kinds touchedAcrossEdge(const Box& box) const;
    Kinds kindsWithin(double left, double top, double right, double bottom) const;

    int m_width;
    int m_height;
    std::vector<Kind> m_cells;
    Rules m_rules;
    std::uint64_t m_seed;
    Kinds m_kinds;
    std::vector<Kind> m_activeKinds;
    bool m_isPlayerSmall; ///< it touches at most two columns and three rows
    Cell m_player{-1, -1};
    std::vector<Coin> m_coins;
    std::vector<Mover> m_movers;
};

using LevelPtr = std::shared_ptr<const Level>;

constexpr bool readsBefore(Cell a, Cell b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

inline Kinds Level::kindsWithin(double left, double top, double right, double bottom) const
{
    // Nothing here is negative, so a cast is floor(); and n < edge is the same as n < ceil(edge).
    Kinds kinds;
    for (int y = static_cast<int>(top); y < bottom; ++y) {
        const Kind* row = m_cells.data() + static_cast<std::ptrdiff_t>(y) * m_width;
        for (int x = static_cast<int>(left); x < right; ++x)
            kinds.add(row[x]);
    }
    return kinds;
}

inline Kinds Level::touchedBy(const Box& box) const
{
    const Vec end = box.position + box.size;
    if (box.position.x >= 0 && box.position.y >= 0 && end.x <= m_width && end.y <= m_height)
        return kindsWithin(box.position.x, box.position.y, end.x, end.y);
    return touchedAcrossEdge(box);
}

inline Kinds Level::touchedByPlayerAt(Vec position) const
{
    const double right = position.x + playerSize().x;
    const double bottom = position.y + playerSize().y;
    if (position.x < 0 || position.y < 0 || right > m_width || bottom > m_height)
        return touchedAcrossEdge({position, playerSize()});
    if (!m_isPlayerSmall)
        return kindsWithin(position.x, position.y, right, bottom);
    const auto lastBefore = [](double edge) {
        const int cell = static_cast<int>(edge);
        return cell == edge ? cell - 1 : cell;
    };
    Kinds kinds;
    const auto addRow = [&](int y) {
        const Kind* row = m_cells.data() + static_cast<std::ptrdiff_t>(y) * m_width;
        kinds.add(row[static_cast<int>(position.x)]);
        kinds.add(row[lastBefore(right)]);
    };
    addRow(static_cast<int>(position.y));
    addRow(std::min(static_cast<int>(position.y) + 1, lastBefore(bottom)));
    addRow(lastBefore(bottom));
    return kinds;
}

} // namespace loopscope
