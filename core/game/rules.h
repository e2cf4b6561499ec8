#pragma once

#include "core/game/geometry.h"

#include <cstdint>
#include <optional>
#include <string_view>

// The rules are those of the platform game in chapter 16 of Marijn Haverbeke's Eloquent JavaScript.
namespace loopscope {

/// What a character of a plan stands for.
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
};

/// The book's character for each Kind, in order.
inline constexpr std::string_view standardLegend = ".#+@o=|vM";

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

constexpr bool isActor(Kind kind)
{
    return kind >= Kind::Player;
}

constexpr bool isMovingLava(Kind kind)
{
    return kind >= Kind::SidewaysLava && kind <= Kind::DrippingLava;
}

/// The part of the rules that a level file can change.
struct Rules {
    double runSpeed = 7;
    double gravity = 30;
    double jumpSpeed = 17;
    bool lavaBelow = false; ///< below the grid is lava, as in the book's second edition, not wall

    bool operator==(const Rules&) const = default;
};

inline constexpr Vec playerSize{0.8, 1.5};
inline constexpr Vec coinSize{0.6, 0.6};
inline constexpr Vec lavaSize{1, 1};
inline constexpr Vec monsterSize{1.2, 2};
inline constexpr double monsterSpeed = 4;
inline constexpr double wobbleSpeed = 8;
inline constexpr double wobbleHeight = 0.07;

constexpr double lavaSpeed(Kind kind)
{
    return kind == Kind::DrippingLava ? 3 : 2;
}

/// Where an actor written in `cell` starts, at its true size.
constexpr Box startBox(Kind kind, Cell cell)
{
    const Vec corner{static_cast<double>(cell.x), static_cast<double>(cell.y)};
    switch (kind) {
    case Kind::Player:
        return {corner + Vec{0, -0.5}, playerSize};
    case Kind::Coin:
        return {corner + Vec{0.2, 0.1}, coinSize};
    case Kind::Monster:
        return {corner + Vec{0, -1}, monsterSize};
    default:
        return {corner, lavaSize};
    }
}

struct Keys {
    bool left = false;
    bool right = false;
    bool up = false;

    bool operator==(const Keys&) const = default;
};

} // namespace loopscope
