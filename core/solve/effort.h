#pragma once

#include <cstdint>
#include <functional>

namespace loopscope {

/// Counts a check's work, in units of roughly ten nanoseconds, and now and then asks whether to stop.
/// Stages ration themselves by this count and never by the clock, so their results repeat.
class Effort {
public:
    explicit Effort(std::function<bool()> shouldStop = {}) : m_shouldStop(std::move(shouldStop)) {}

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

/// One stage's share of an Effort.
class Ration {
public:
    Ration(Effort& effort, std::int64_t units) : m_effort(effort), m_end(effort.spent() + units) {}

    /// False once the share is used up, or the check must stop.
    bool spend(std::int64_t units) { return m_effort.spend(units) && m_effort.spent() < m_end; }
    bool isLeft() { return spend(0); }

private:
    Effort& m_effort;
    std::int64_t m_end;
};

} // namespace loopscope
