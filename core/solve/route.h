#pragma once

#include "core/game/level.h"
#include "core/run/key_script.h"
#include "core/solve/work.h"

#include <optional>

namespace loopscope {

/// The keys of each step in turn.
using Route = std::vector<Keys>;

/// Keys change half a step early, so that no rounding of times can move a change to another step. They are
/// released at the end.
KeyScript scriptOf(const Route& route, double rate);

/// The steps that the fixed loop takes under `script` up to its win. Empty if the script loses, or has not
/// won a few seconds after its last line.
std::optional<Route> playToWin(const Level& level, const KeyScript& script, double rate,
                               WorkCounter& counter);

/// A winning route with as few key changes as a short search finds, and with jumps pressed for as long as a
/// person would press them. It still wins.
Route tidied(const Level& level, Route route, double rate, WorkCounter& counter);

/// The work of one step of the game, in WorkCounter's units.
inline std::int64_t stepWork(const Level& level)
{
    return 4 + std::ssize(level.movers()) / 2;
}

} // namespace loopscope
