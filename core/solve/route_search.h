#pragma once

#include "core/solve/guide.h"
#include "core/solve/route.h"

namespace loopscope {

/// How one attempt searches. Lengths are in cells.
struct SearchStyle {
    int hold = 4;            ///< steps for which keys are held
    double grainX = 1.0 / 3; ///< states nearer than a grain are merged
    double grainY = 1.0 / 3;
    double haste = 0.5;        ///< what a cell's worth of time costs, beside a cell still to go
    double crowding = 0.5;     ///< what each earlier state in the same cell costs
    double sight = 5;          ///< movers further away than this do not tell states apart
    int patience = 2000;       ///< states to try before an earlier choice of coins gets another turn
    std::uint64_t shuffle = 0; ///< if not 0, seeds a little disorder
    std::vector<bool> urgent;  ///< coins to fetch before the others; may be empty
    Route opening;             ///< played before the search begins
    std::size_t memoryBytes = std::size_t{64} << 20;
};

/// What attempts have come to, added up.
struct SearchProgress {
    explicit SearchProgress(const Level& level);

    Area touched;
    std::vector<bool> everTaken;
    /// The last attempt's way to its best foothold, and the coins that it lacked there.
    Route foothold;
    std::vector<std::size_t> leftAtFoothold;
};

/// Best-first search over real steps of the game. It merges nearby states, so its failure proves nothing.
std::optional<Route> searchRoute(const Level& level, double rate, const Guide& guide,
                                 const SearchStyle& style, SearchProgress& progress, Ration& ration);

} // namespace loopscope
