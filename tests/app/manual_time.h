#pragma once

#include "app/session/pacing_time.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace loopscope::test {

/// Time that passes only when a test says so, firing the timers that fall due on the way.
class ManualTime final : public PacingTime {
public:
    void advance(Nanoseconds length)
    {
        const Nanoseconds end = now() + length;
        while (!m_timers.empty()) {
            const auto dueOf = [](const ManualTimer* timer) {
                return timer->due.value_or(Nanoseconds::max());
            };
            ManualTimer* next = std::ranges::min(m_timers, {}, dueOf);
            if (dueOf(next) > end)
                break;
            waitUntil(*next->due, {});
            next->due = next->period ? std::optional(now() + *next->period) : std::nullopt;
            next->fired();
        }
        waitUntil(end, {});
    }

    Nanoseconds now() const override { return m_time.now(); }
    bool isReal() const override { return false; }
    void waitUntil(Nanoseconds time, Nanoseconds /*spin*/) override
    {
        m_time.advance(std::max(time - now(), Nanoseconds(0)));
    }

    std::unique_ptr<Timer> makeTimer(std::function<void()> fired) override
    {
        return std::make_unique<ManualTimer>(*this, std::move(fired));
    }

private:
    struct ManualTimer final : Timer {
        ManualTimer(ManualTime& time, std::function<void()> action) : owner(time), fired(std::move(action))
        {
            owner.m_timers.push_back(this);
        }
        ~ManualTimer() override { std::erase(owner.m_timers, this); }

        void start(int ms, bool repeats) override
        {
            // Even a timer of 0 takes a moment, or one that polls would never let time pass.
            const Nanoseconds wait =
                std::max<Nanoseconds>(std::chrono::milliseconds(ms), std::chrono::microseconds(50));
            due = owner.now() + wait;
            period = repeats ? std::optional(wait) : std::nullopt;
        }

        void stop() override { due.reset(); }
        bool isActive() const override { return due.has_value(); }

        ManualTime& owner;
        std::function<void()> fired;
        std::optional<Nanoseconds> due;
        std::optional<Nanoseconds> period;
    };

    FakeTime m_time;
    std::vector<ManualTimer*> m_timers;
};

} // namespace loopscope::test
