#include "app/session/pacer.h"

#include "app/session/vsync_pacer.h"
#include "core/frames/deadlines.h"
#include "core/frames/frames.h"
#include "core/qt/platform.h"

#include <cmath>
#include <map>
#include <thread>

namespace loopscope {
namespace {

class DeadlinePacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override
    {
        platform::requestPreciseSleep();
        m_deadlines.emplace(time().now(), realHz());
        timer().start(0);
    }

    void onTimer() override
    {
        // A sleep overshoots by tens of microseconds, so the very end is spun.
        time().waitUntil(m_deadlines->due(),
                         std::min<Nanoseconds>(std::chrono::microseconds(120), fromSeconds(0.02 / realHz())));
        const Nanoseconds now = time().now();
        countSkipped(m_deadlines->meet(now));
        if (!runFrame(now))
            return;
        // A QTimer counts whole milliseconds, and may fire up to one late.
        const auto wait = std::chrono::floor<std::chrono::milliseconds>(m_deadlines->due() - time().now() -
                                                                        std::chrono::microseconds(1200));
        timer().start(std::max(static_cast<int>(wait.count()), 0));
    }

    std::optional<Deadlines> m_deadlines;
};

class RepeatingTimerPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override { timer().start(wholeMilliseconds(), true); }
    void onTimer() override { runFrame(time().now()); }
};

class PollingPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override { timer().start(0, true); }

    void onTimer() override
    {
        const Nanoseconds now = time().now();
        if (now - m_last > fromSeconds(1 / realHz())) {
            m_last = now;
            runFrame(now);
        } else {
            std::this_thread::yield();
        }
    }

    Nanoseconds m_last = time().now();
};

class TimeoutPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void onTimer() override
    {
        if (runFrame(time().now()))
            timer().start(wholeMilliseconds());
    }
};

template <typename Made>
std::unique_ptr<Pacer> makePacer(double hz, double speed, PacingTime& time)
{
    return std::make_unique<Made>(hz, speed, time);
}

} // namespace

std::unique_ptr<Pacer> Pacer::make(std::string_view id, double hz, double speed, PacingTime& time)
{
    static const std::map<std::string, decltype(&makePacer<DeadlinePacer>)> makers{
        {"deadline", makePacer<DeadlinePacer>},
        {"qtimer", makePacer<RepeatingTimerPacer>},
        {"poll", makePacer<PollingPacer>},
        {"timeout", makePacer<TimeoutPacer>},
        {"vsync", makePacer<VsyncPacer>}};
    return makers.at(pacerNamed(id).id)(hz, speed, time);
}

Pacer::Pacer(double hz, double speed, PacingTime& time)
    : m_hz(hz),
      m_speed(speed),
      m_time(time),
      m_madeAt(time.now()),
      m_timer(time.makeTimer([this] { onTimer(); }))
{
}

void Pacer::start(Listener listener)
{
    m_listener = std::move(listener);
    begin();
}

void Pacer::stop()
{
    ++m_stops;
    m_timer->stop();
}

bool Pacer::runFrame(Nanoseconds now)
{
    const int stops = m_stops;
    const Listener listener = m_listener; // it may replace itself
    listener(Nanoseconds(roundToWhole(static_cast<double>((now - m_madeAt).count()) * m_speed)));
    return stops == m_stops;
}

int Pacer::wholeMilliseconds() const
{
    return qRound(std::floor(1000 / m_hz) / m_speed);
}

} // namespace loopscope
