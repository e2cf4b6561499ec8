#pragma once

#include <vector>

namespace loopscope {

struct StopRange {
    int first = 0;
    int last = 0; ///< included
};

/// A set of stops (see Lattice), as ranges in order that neither overlap nor meet.
using Stops = std::vector<StopRange>;

// The results go to `out`, which must not be an operand, so that callers can reuse its memory.
namespace stop_sets {

/// `range` must not start before the last one of `set` does.
void append(Stops& set, StopRange range);

void intersect(const Stops& few, const Stops& many, Stops& out);
void subtract(const Stops& few, const Stops& many, Stops& out);
void unite(const Stops& one, const Stops& other, Stops& out);

/// Each number and its two neighbours.
void widen(const Stops& set, Stops& out);

/// Adds `more` to `set`, with `scratch` as working memory.
void add(Stops& set, const Stops& more, Stops& scratch);

bool meets(const Stops& set, StopRange range);

} // namespace stop_sets
} // namespace loopscope
