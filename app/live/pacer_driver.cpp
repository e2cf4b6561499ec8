#include "app/live/pacer_driver.h"

#include "core/time/units.h"

#include <utility>

namespace loopscope {

PacerDriver::PacerDriver(const PacerInfo& pacer, double hz) : m_info(pacer), m_hz(hz)
{
    m_stall.setSingleShot(true);
    m_stall.setTimerType(Qt::PreciseTimer);
    connect(&m_stall, &QTimer::timeout, this, &PacerDriver::startOrStop);
    setSpeed(1);
}

void PacerDriver::setRunning(bool running)
{
    m_running = running;
    if (!running) {
        m_baseline.reset();
        m_stall.stop();
    }
    startOrStop();
}

void PacerDriver::setHeld(bool held)
{
    m_held = held;
    startOrStop();
}

void PacerDriver::stall(Nanoseconds length)
{
    m_stallAsked = length;
}

void PacerDriver::setSpeed(double speed)
{
    if (std::exchange(m_speed, speed) == speed)
        return;
    m_pacer = m_info.make(m_hz, speed);
    connect(m_pacer.get(), &Pacer::fellBack, this, &FrameDriver::notice);
    m_baseline.reset();
    m_pacing = false;
    startOrStop();
}

std::optional<Nanoseconds> PacerDriver::single()
{
    return std::max(fromSeconds(1 / m_hz), std::exchange(m_stallAsked, {}));
}

void PacerDriver::startOrStop()
{
    const bool wanted = m_running && !m_held && !m_stall.isActive();
    if (std::exchange(m_pacing, wanted) == wanted)
        return;
    if (wanted)
        m_pacer->start([this](Nanoseconds now) { onFrame(now); });
    else
        m_pacer->stop();
}

void PacerDriver::onFrame(Nanoseconds now)
{
    const auto before = std::exchange(m_baseline, now);
    // The frames wait, not the thread: the loop sees a true stall, and the window still answers.
    if (m_stallAsked.count() > 0) {
        m_stall.start(qRound(toMs(std::exchange(m_stallAsked, {})) / m_speed));
        startOrStop();
    }
    if (before) {
        emit frameDue(now - *before);
        emit caughtUp();
    }
}

} // namespace loopscope
