#pragma once

#include <algorithm>
#include <vector>

namespace loopscope {

struct StopRange {
    int first = 0;
    int last = 0; ///< included
};

/// A set of stops (see Lattice), as ranges in order that neither overlap nor meet.
using Stops = std::vector<StopRange>;

// Results go to `out`, so that callers can reuse its memory. It must not be one of the operands.
namespace stop_sets {

inline Stops::const_iterator firstRangeReaching(const Stops& set, int number)
{
    return std::ranges::lower_bound(set, number, {}, &StopRange::last);
}

/// `range` must not start before the last one of `set` does.
inline void append(Stops& set, StopRange range)
{
    if (range.first > range.last)
        return;
    if (!set.empty() && range.first <= set.back().last + 1)
        set.back().last = std::max(set.back().last, range.last);
    else
        set.push_back(range);
}

inline void intersect(const Stops& few, const Stops& many, Stops& out)
{
    out.clear();
    for (const StopRange range : few) {
        for (auto other = firstRangeReaching(many, range.first);
             other != many.end() && other->first <= range.last; ++other)
            out.push_back({std::max(range.first, other->first), std::min(range.last, other->last)});
    }
}

inline void subtract(const Stops& few, const Stops& many, Stops& out)
{
    out.clear();
    for (StopRange rest : few) {
        for (auto other = firstRangeReaching(many, rest.first);
             other != many.end() && other->first <= rest.last; ++other) {
            append(out, {rest.first, other->first - 1});
            rest.first = other->last + 1;
        }
        append(out, rest);
    }
}

inline void unite(const Stops& one, const Stops& other, Stops& out)
{
    out.clear();
    auto next = other.begin();
    for (const StopRange range : one) {
        for (; next != other.end() && next->first < range.first; ++next)
            append(out, *next);
        append(out, range);
    }
    for (; next != other.end(); ++next)
        append(out, *next);
}

/// Gives each stop of `set` and its two neighbours.
inline void widen(const Stops& set, Stops& out)
{
    out.clear();
    for (const StopRange range : set)
        append(out, {range.first - 1, range.last + 1});
}

/// Adds `more` to `set`, with `scratch` as working memory.
inline void add(Stops& set, const Stops& more, Stops& scratch)
{
    const auto isHeld = [&](StopRange range) {
        const auto holder = firstRangeReaching(set, range.last);
        return holder != set.end() && holder->first <= range.first;
    };
    if (std::ranges::all_of(more, isHeld))
        return;
    unite(set, more, scratch);
    set.assign(scratch.begin(), scratch.end());
}

inline bool meets(const Stops& set, StopRange range)
{
    const auto found = firstRangeReaching(set, range.first);
    return range.first <= range.last && found != set.end() && found->first <= range.last;
}

} // namespace stop_sets

} // namespace loopscope
