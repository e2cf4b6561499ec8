#pragma once

#include "core/game/level.h"
#include "core/run/key_script.h"
#include "core/solve/area.h"

#include <functional>
#include <limits>

namespace loopscope {

enum class Verdict : std::uint8_t { Winnable, Unwinnable, Unknown };

/// "winnable", "unwinnable" or "unknown".
std::string_view verdictName(Verdict verdict);

struct CheckOptions {
    double rate = 60; ///< steps a second
    /// Asked about every millisecond, on the checking thread. A check that is stopped ends Unknown.
    std::function<bool()> shouldStop;
    /// A limit on the work, which unlike a clock ends every run at the same point. About 100 million units
    /// take a second.
    std::int64_t mostWork = std::numeric_limits<std::int64_t>::max();
    /// For the states of a search. A few bytes for each cell of the level come on top.
    std::size_t memoryBytes = std::size_t{192} << 20;
    /// Tried first, and returned as it is if it still wins.
    std::shared_ptr<const KeyScript> previousRoute;
};

struct CheckResult {
    Verdict verdict = Verdict::Unknown;
    std::string reason;
    /// If Winnable: keys that the game's own step has replayed to a win, and how long that took.
    std::shared_ptr<const KeyScript> route;
    double seconds = 0;
    /// If Unknown, where the search got. Otherwise at least everywhere that the player can get; it may be
    /// missing (0 cells wide) for a very large level.
    Area reached;
    /// If Unwinnable, the coins that the proof is about. If Unknown, those that no attempt reached.
    std::vector<Cell> missedCoins;
    /// If Unwinnable, an exit that the proof is about.
    std::optional<Cell> missedExit;
};

/// Whether a level can be won under a fixed step. docs/checking.md says what each verdict promises.
/// It may go on until it is stopped. With the same level and options, every check that ends by itself gives
/// the same result.
CheckResult checkLevel(const Level& level, const CheckOptions& options);

} // namespace loopscope
