#pragma once

#include "core/game/rules.h"
#include "core/text/phrase.h"

#include <span>
#include <vector>

namespace loopscope {

class Level;
struct Player;
struct State;

/// A part of a picture, in cells from the top left corner of a thing that faces right.
struct Shape {
    std::uint32_t colour = 0; ///< 0xRRGGBB
    Box box;
    double rounding = 0; ///< the radius of its corners; half its size or more makes an oval
    double swing = 0;    ///< how far it moves to and fro in a stride
    bool isGlow = false;
};

/// How an actor moves by itself, along one axis.
struct Motion {
    enum WhenBlocked { Turns, Restarts, Waits };

    /// Null for one that stays where it is.
    double (*startVelocity)(const Rules&) = nullptr;
    bool isSideways = false;
    WhenBlocked whenBlocked = Turns;
    bool chasesPlayer = false;
    bool canBeStomped = false;
    /// Whether something other than a wall keeps it from moving to `box`. Null if nothing does.
    bool (*refuses)(const Level&, const Box& box, bool leftward) = nullptr;
};

/// All there is to a kind. To add one, write a file in kinds/ and a line in kind.cpp.
struct KindInfo {
    std::string_view keyword; ///< in rules files
    Phrase title;
    char letter = 0; ///< in recordings and set-ups
    std::uint32_t colour = 0;
    /// An actor has a box of its own, given from the corner of its cell. Anything else fills its cell.
    std::optional<Box> actorBox;
    Motion motion;

    // What a cell of this kind adds to a step. The check's proofs leave a level alone if it has a kind with
    // one of these that they do not know.

    /// Whether such a cell stops the player's vertical move to `y`.
    bool (*stopsMove)(const Level&, const Player&, double y) = nullptr;
    /// At the end of the player's move, if the player touches such a cell.
    void (*whenTouched)(const Level&, Player&) = nullptr;

    /// Back to front. The book's kinds have none, as editor/art paints them with more than shapes.
    std::vector<Shape> picture;
};

std::span<const Kind> allKinds();
const KindInfo& infoOf(Kind kind);
std::optional<Kind> kindOfLetter(char letter);

inline bool isActor(Kind kind)
{
    return kind > Kind::Lava && infoOf(kind).actorBox.has_value();
}

/// Where an actor written in `cell` starts, at its true size. The player stands on the bottom of its cell.
Box startBox(Kind kind, Cell cell, Vec playerSize = Mechanics().playerSize);

} // namespace loopscope
