#include "app/live/pacer.h"

#include "core/time/units.h"

namespace loopscope {

Pacer::Pacer(double hz, double speed) : m_hz(hz), m_speed(speed)
{
    m_clock.start();
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] { onTimer(); });
}

void Pacer::start(Listener listener)
{
    m_listener = std::move(listener);
    begin();
}

void Pacer::stop()
{
    ++m_stops;
    m_timer.stop();
}

bool Pacer::runFrame(Nanoseconds now)
{
    const int stops = m_stops;
    const Listener listener = m_listener; // it may replace itself
    listener(Nanoseconds(roundToWhole(static_cast<double>(now.count()) * m_speed)));
    return stops == m_stops;
}

int Pacer::wholeMilliseconds() const
{
    return qRound(std::floor(1000 / m_hz) / m_speed);
}

} // namespace loopscope
