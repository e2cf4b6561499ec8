#pragma once

#include <cstdint>
#include <functional>

namespace loopscope {

/// Counts a check's work, in units of roughly ten nanoseconds, and now and then asks whether to stop.
/// Stages limit themselves by this count and never by the clock, so their results repeat.
class WorkCounter {
public:
    explicit WorkCounter(std::function<bool()> shouldStop = {}) : m_shouldStop(std::move(shouldStop)) {}

    /// False once the check must stop.
    bool spend(std::int64_t units)
    {
        m_spent += units;
        if (m_spent >= m_nextPoll) {
            m_nextPoll = m_spent + pollInterval;
            m_stopped = m_stopped || (m_shouldStop && m_shouldStop());
        }
        return !m_stopped;
    }

    std::int64_t spent() const { return m_spent; }
    bool isStopped() const { return m_stopped; }

private:
    static constexpr std::int64_t pollInterval = 50'000;

    std::function<bool()> m_shouldStop;
    std::int64_t m_spent = 0;
    std::int64_t m_nextPoll = 0;
    bool m_stopped = false;
};

/// The work that one stage of a check may do.
class WorkBudget {
public:
    WorkBudget(WorkCounter& counter, std::int64_t units) : m_counter(counter), m_end(counter.spent() + units)
    {
    }

    /// False once the budget is used up, or the check must stop.
    bool spend(std::int64_t units) { return m_counter.spend(units) && m_counter.spent() < m_end; }
    bool isLeft() { return spend(0); }

private:
    WorkCounter& m_counter;
    std::int64_t m_end;
};

} // namespace loopscope
