#pragma once

#include "core/time/units.h"

#include <algorithm>

namespace loopscope {

/// When frames are due at a steady rate. Each is counted from the start, so that errors never add up.
class Deadlines {
public:
    Deadlines(Nanoseconds start, double hz) : m_start(start), m_hz(hz) {}

    Nanoseconds due() const { return m_start + fromSeconds(static_cast<double>(m_index) / m_hz); }

    /// Call when the frame that was due begins, at `now`. Returns how many deadlines were missed and so
    /// skipped: a late frame stands for the deadline nearest to it, so that the next never follows in a
    /// burst.
    std::int64_t meet(Nanoseconds now)
    {
        const std::int64_t missed =
            std::max<std::int64_t>(roundToWhole(toSeconds(now - m_start) * m_hz) - m_index, 0);
        m_index += missed + 1;
        return missed;
    }

private:
    Nanoseconds m_start;
    double m_hz;
    std::int64_t m_index = 0;
};

} // namespace loopscope
