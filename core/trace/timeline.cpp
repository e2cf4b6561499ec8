#include "core/trace/timeline.h"

namespace loopscope {

void Timeline::consider(int lane, const Trace& trace)
{
    if (trace.empty() || trace.end() <= m_longest->end())
        return;
    m_longest = &trace;
    m_longestLane = lane;
    m_beyondFirst = trace.times().upperBound(m_first->end());
}

std::int64_t Timeline::size() const
{
    if (m_first == nullptr)
        return 0;
    return m_first->size() + (m_longestLane > 0 ? m_longest->size() - m_beyondFirst : 0);
}

Timeline::Stop Timeline::operator[](std::int64_t stop) const
{
    if (stop < m_first->size())
        return {0, stop, m_first->startOf(stop), {m_first->times()[stop], stop + 1}};
    const std::int64_t index = m_beyondFirst + stop - m_first->size();
    return {m_longestLane, index, m_longest->startOf(index), {m_longest->times()[index], m_first->size()}};
}

std::int64_t Timeline::after(Moment moment) const
{
    if (m_first == nullptr)
        return 0;
    if (m_longestLane == 0 || moment.time <= m_first->end())
        return std::clamp(moment.sharedFrames, first(), m_first->size());
    return m_first->size() + m_longest->times().upperBound(moment.time) - m_beyondFirst;
}

std::int64_t Timeline::nearest(Nanoseconds time) const
{
    const Nanoseconds before = time - Nanoseconds(1);
    return std::clamp(after({before, m_first->times().upperBound(before)}), first(), size() - 1);
}

} // namespace loopscope
