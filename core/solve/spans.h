#pragma once

#include <vector>

namespace loopscope {

struct Span {
    int first = 0;
    int last = 0; ///< included
};

/// A set of whole numbers, as spans in order that neither overlap nor meet.
using Spans = std::vector<Span>;

// The results go to `out`, which must not be an operand, so that callers can reuse its memory.
namespace spans {

/// `span` must not start before the last one of `set` does.
void append(Spans& set, Span span);

void intersect(const Spans& few, const Spans& many, Spans& out);
void subtract(const Spans& few, const Spans& many, Spans& out);
void unite(const Spans& one, const Spans& other, Spans& out);

/// Each number and its two neighbours.
void widen(const Spans& set, Spans& out);

/// Adds `more` to `set`, with `scratch` as working memory.
void add(Spans& set, const Spans& more, Spans& scratch);

bool meets(const Spans& set, Span span);

} // namespace spans
} // namespace loopscope
