#include "core/solve/stops.h"

#include <algorithm>

namespace loopscope::stop_sets {
namespace {

Stops::const_iterator firstRangeReaching(const Stops& set, int number)
{
    return std::ranges::lower_bound(set, number, {}, &StopRange::last);
}

} // namespace

void append(Stops& set, StopRange range)
{
    if (range.first > range.last)
        return;
    if (!set.empty() && range.first <= set.back().last + 1)
        set.back().last = std::max(set.back().last, range.last);
    else
        set.push_back(range);
}

void intersect(const Stops& few, const Stops& many, Stops& out)
{
    out.clear();
    for (const StopRange range : few) {
        for (auto other = firstRangeReaching(many, range.first);
             other != many.end() && other->first <= range.last; ++other)
            out.push_back({std::max(range.first, other->first), std::min(range.last, other->last)});
    }
}

void subtract(const Stops& few, const Stops& many, Stops& out)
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

void unite(const Stops& one, const Stops& other, Stops& out)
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

void widen(const Stops& set, Stops& out)
{
    out.clear();
    for (const StopRange range : set)
        append(out, {range.first - 1, range.last + 1});
}

void add(Stops& set, const Stops& more, Stops& scratch)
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

bool meets(const Stops& set, StopRange range)
{
    const auto found = firstRangeReaching(set, range.first);
    return range.first <= range.last && found != set.end() && found->first <= range.last;
}

} // namespace loopscope::stop_sets
