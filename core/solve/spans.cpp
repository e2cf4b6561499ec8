#include "core/solve/spans.h"

#include <algorithm>

namespace loopscope::spans {
namespace {

Spans::const_iterator firstSpanReaching(const Spans& set, int number)
{
    return std::ranges::lower_bound(set, number, {}, &Span::last);
}

} // namespace

void append(Spans& set, Span span)
{
    if (span.first > span.last)
        return;
    if (!set.empty() && span.first <= set.back().last + 1)
        set.back().last = std::max(set.back().last, span.last);
    else
        set.push_back(span);
}

void intersect(const Spans& few, const Spans& many, Spans& out)
{
    out.clear();
    for (const Span span : few) {
        for (auto other = firstSpanReaching(many, span.first);
             other != many.end() && other->first <= span.last; ++other)
            out.push_back({std::max(span.first, other->first), std::min(span.last, other->last)});
    }
}

void subtract(const Spans& few, const Spans& many, Spans& out)
{
    out.clear();
    for (Span rest : few) {
        for (auto other = firstSpanReaching(many, rest.first);
             other != many.end() && other->first <= rest.last; ++other) {
            append(out, {rest.first, other->first - 1});
            rest.first = other->last + 1;
        }
        append(out, rest);
    }
}

void unite(const Spans& one, const Spans& other, Spans& out)
{
    out.clear();
    auto next = other.begin();
    for (const Span span : one) {
        for (; next != other.end() && next->first < span.first; ++next)
            append(out, *next);
        append(out, span);
    }
    for (; next != other.end(); ++next)
        append(out, *next);
}

void widen(const Spans& set, Spans& out)
{
    out.clear();
    for (const Span span : set)
        append(out, {span.first - 1, span.last + 1});
}

void add(Spans& set, const Spans& more, Spans& scratch)
{
    const auto isHeld = [&](Span span) {
        const auto holder = firstSpanReaching(set, span.last);
        return holder != set.end() && holder->first <= span.first;
    };
    if (std::ranges::all_of(more, isHeld))
        return;
    unite(set, more, scratch);
    set.assign(scratch.begin(), scratch.end());
}

bool meets(const Spans& set, Span span)
{
    const auto found = firstSpanReaching(set, span.first);
    return span.first <= span.last && found != set.end() && found->first <= span.last;
}

} // namespace loopscope::spans
