#pragma once

#include "core/game/geometry.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// The rules are those of the platform game in chapter 16 of Marijn Haverbeke's Eloquent JavaScript.
namespace loopscope {

/// What a character of a plan stands for: a place in allKinds(). A kind needs a name here only if code
/// outside its own file speaks of it.
enum class Kind : std::uint8_t {
    Empty,
    Wall,
    Lava,
    Player,
    Coin,
    SidewaysLava,
    VerticalLava,
    DrippingLava,
    Monster,
    Platform,
    Spring,
    Walker,
    Exit,
    Unsimulated,
};

/// The book's character for each of its kinds, which are the first.
inline constexpr std::string_view standardLegend = ".#+@o=|vM";

constexpr bool isOfTheBook(Kind kind)
{
    return static_cast<std::size_t>(kind) < standardLegend.size();
}

/// For the book's kinds only.
constexpr char standardCharacter(Kind kind)
{
    return standardLegend[static_cast<std::size_t>(kind)];
}

constexpr std::optional<Kind> standardKind(char32_t character)
{
    const auto index =
        character < 128 ? standardLegend.find(static_cast<char>(character)) : std::string_view::npos;
    return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<Kind>(index));
}

constexpr bool isMovingLava(Kind kind)
{
    return kind >= Kind::SidewaysLava && kind <= Kind::DrippingLava;
}

/// What wins a level.
enum class Goal : std::uint8_t { Coins, Exit, CoinsThenExit, RightEdge };

/// How files write each Goal, in order.
inline constexpr std::array<std::string_view, 4> goalKeywords{"coins", "exit", "coins-then-exit",
                                                              "right-edge"};

constexpr bool needsCoins(Goal goal)
{
    return goal == Goal::Coins || goal == Goal::CoinsThenExit;
}

constexpr bool needsExit(Goal goal)
{
    return goal == Goal::Exit || goal == Goal::CoinsThenExit;
}

/// What other games have, and the book's has not. The defaults leave it the book's.
struct Mechanics {
    Vec playerSize{0.8, 1.5};
    std::optional<Cell> start; ///< for a level that has no player
    Goal goal = Goal::Coins;
    bool openAbove = false; ///< above the grid is empty, not wall
    int airJumps = 0;
    double springSpeed = 25;
    double walkerSpeed = 2;

    bool operator==(const Mechanics&) const = default;
};

/// The part of the rules that a level file can change.
struct Rules {
    double runSpeed = 7;
    double gravity = 30;
    double jumpSpeed = 17;
    bool lavaBelow = false; ///< below the grid is lava, as in the book's second edition, not wall
    Mechanics mechanics;

    bool operator==(const Rules&) const = default;
};

inline constexpr Vec coinSize{0.6, 0.6};
inline constexpr double wobbleSpeed = 8;
inline constexpr double wobbleHeight = 0.07;

struct Keys {
    bool left = false;
    bool right = false;
    bool up = false;

    bool operator==(const Keys&) const = default;
};

} // namespace loopscope
