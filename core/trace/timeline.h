#pragma once

#include "core/trace/trace.h"

#include <compare>

namespace loopscope {

/// A place in a run: every frame of every lane up to this time has been run.
struct Moment {
    Nanoseconds time{};
    /// How many of the shared frames have been run. It only tells apart moments that have one time, as frames
    /// of no length do, since a key can change between two of those.
    std::int64_t sharedFrames = 0;

    auto operator<=>(const Moment&) const = default;
};

/// The frames that a cursor stops at, in order of time: the first lane's, and after its last, those of the
/// lane that goes on longest. It looks at the traces as they are now, so make a new one when they have
/// changed.
class Timeline {
public:
    struct Stop {
        int lane = 0;
        std::int64_t index = 0; ///< in that lane's trace
        Nanoseconds start{};
        Moment end;
    };

    /// `traceOf` gives each lane's trace.
    Timeline(int lanes, const auto& traceOf) : m_first(lanes > 0 ? &traceOf(0) : nullptr), m_longest(m_first)
    {
        for (int lane = 1; lane < lanes; ++lane)
            consider(lane, traceOf(lane));
    }

    /// The stops are those from first() up to size().
    std::int64_t first() const { return m_first != nullptr ? m_first->first() : 0; }
    std::int64_t size() const;
    bool empty() const { return first() == size(); }
    Stop operator[](std::int64_t stop) const;

    /// The index of the first stop that comes after `moment`; size() if none does.
    std::int64_t after(Moment moment) const;
    /// The stop whose frame holds `time`, or the nearest one. There must be one.
    std::int64_t nearest(Nanoseconds time) const;

private:
    void consider(int lane, const Trace& trace);

    const Trace* m_first;
    const Trace* m_longest;
    int m_longestLane = 0;
    /// The first of the longest lane's frames to end after the first lane does.
    std::int64_t m_beyondFirst = 0;
};

} // namespace loopscope
