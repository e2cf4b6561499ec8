#pragma once

#include <chrono>

namespace loopscope {

/// Clock time is whole nanoseconds, so nothing is lost over hours.
using Nanoseconds = std::chrono::nanoseconds;

/// A clock. Only differences between its readings matter.
class TimeSource {
public:
    virtual ~TimeSource() = default;
    virtual Nanoseconds now() const = 0;
};

/// std::chrono::steady_clock.
class SteadyTime final : public TimeSource {
public:
    Nanoseconds now() const override;
};

/// A clock for tests: it starts where told and moves only by advance().
class FakeTime final : public TimeSource {
public:
    explicit FakeTime(Nanoseconds start = {}) : m_now(start) {}
    Nanoseconds now() const override { return m_now; }
    void advance(Nanoseconds delta) { m_now += delta; }

private:
    Nanoseconds m_now;
};

} // namespace loopscope
