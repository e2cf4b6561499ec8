#include "app/session/pacing_time.h"

#include <QElapsedTimer>
#include <QTimer>

#include <thread>

namespace loopscope {
namespace {

class RealTimer final : public PacingTime::Timer {
public:
    explicit RealTimer(std::function<void()> fired)
    {
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.callOnTimeout(std::move(fired));
    }

    void start(int ms, bool repeats) override
    {
        m_timer.setSingleShot(!repeats);
        m_timer.start(ms);
    }

    void stop() override { m_timer.stop(); }
    bool isActive() const override { return m_timer.isActive(); }

private:
    QTimer m_timer;
};

class RealTime final : public PacingTime {
public:
    RealTime() { m_clock.start(); }

    Nanoseconds now() const override { return Nanoseconds(m_clock.nsecsElapsed()); }
    bool isReal() const override { return true; }

    std::unique_ptr<Timer> makeTimer(std::function<void()> fired) override
    {
        return std::make_unique<RealTimer>(std::move(fired));
    }

    void waitUntil(Nanoseconds time, Nanoseconds spin) override
    {
        std::this_thread::sleep_for(time - spin - now());
        while (now() < time)
            ;
    }

private:
    QElapsedTimer m_clock;
};

} // namespace

PacingTime& realTime()
{
    static RealTime time;
    return time;
}

} // namespace loopscope
