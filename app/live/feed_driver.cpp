#include "app/live/feed_driver.h"

#include "core/time/units.h"

#include <utility>

namespace loopscope {

FeedDriver::FeedDriver(std::shared_ptr<FrameFeed> feed, Nature nature, std::function<Nanoseconds()> work)
    : m_feed(std::move(feed)), m_nature(nature), m_work(std::move(work))
{
    m_clock.start();
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &FeedDriver::tick);
}

void FeedDriver::setRunning(bool running)
{
    m_running = running;
    resume();
}

void FeedDriver::setHeld(bool held)
{
    if (std::exchange(m_held, held) == held)
        return;
    if (!held && m_running && m_nature == Nature::Simulated) {
        m_stall = takeElapsed();
        m_credit += m_stall;
        // The frame that was waiting never came, and the first one back must carry the whole gap.
        if (const auto waiting = std::exchange(m_next, {}); waiting && draw())
            *m_next += *waiting;
    }
    resume();
}

void FeedDriver::setSpeed(double speed)
{
    m_speed = speed;
    resume();
}

void FeedDriver::resume()
{
    m_clock.restart();
    if (m_running && !m_held)
        m_timer.start(0);
    else
        m_timer.stop();
}

bool FeedDriver::draw()
{
    if (!m_next)
        m_next = m_feed->next(std::max(m_work ? m_work() : Nanoseconds(0), std::exchange(m_stall, {})));
    return m_next.has_value();
}

std::optional<Nanoseconds> FeedDriver::single()
{
    draw();
    return std::exchange(m_next, {});
}

Nanoseconds FeedDriver::wait() const
{
    constexpr Nanoseconds longest = std::chrono::seconds(10); // nobody wants to sit through a laptop's sleep
    return m_nature == Nature::Arriving ? Nanoseconds(0) : std::min(*m_next, longest);
}

Nanoseconds FeedDriver::takeElapsed()
{
    const Nanoseconds real(m_clock.nsecsElapsed());
    m_clock.restart();
    return fromSeconds(toSeconds(real) * m_speed);
}

void FeedDriver::tick()
{
    constexpr qint64 longestBatchMs = 8;
    m_credit += takeElapsed();
    bool delivered = false;
    while (m_running && draw() && wait() <= m_credit) {
        m_credit -= wait();
        delivered = true;
        emit frameDue(*std::exchange(m_next, {}));
        if (m_clock.elapsed() >= longestBatchMs) {
            m_credit = {}; // too slow to keep up: slip, and let the window draw
            break;
        }
    }
    if (delivered)
        emit caughtUp();
    if (!m_running)
        return;
    if (draw()) {
        constexpr int shortestWaitMs = 3; // faster frames are drawn in batches
        const double ms = toMs(wait() - m_credit) / m_speed - toMs(Nanoseconds(m_clock.nsecsElapsed()));
        m_timer.start(std::max(static_cast<int>(std::ceil(ms)), shortestWaitMs));
    } else if (m_nature != Nature::Arriving) {
        emit ranOut();
    }
}

} // namespace loopscope
