#include "app/live/threaded_frames.h"

#include "app/live/pacer_driver.h"

namespace loopscope {

ThreadedFrames::ThreadedFrames(const PacerInfo& pacer, double hz) : m_inThread(new QObject)
{
    m_inThread->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_inThread, &QObject::deleteLater);
    m_thread.start();
    QMetaObject::invokeMethod(m_inThread, [this, &pacer, hz] {
        m_driver = new PacerDriver(pacer, hz);
        m_driver->setParent(m_inThread);
        QObject::connect(m_driver, &FrameDriver::frameDue, m_driver, [this](Nanoseconds delta) {
            const std::scoped_lock lock(m_mutex);
            m_arrived.push_back(delta);
        });
    });
}

ThreadedFrames::~ThreadedFrames()
{
    m_thread.quit();
    m_thread.wait();
}

void ThreadedFrames::setPace(bool running, bool held, double speed)
{
    QMetaObject::invokeMethod(m_inThread, [this, running, held, speed] {
        m_driver->setSpeed(speed);
        m_driver->setHeld(held);
        m_driver->setRunning(running);
    });
}

std::optional<Nanoseconds> ThreadedFrames::next(Nanoseconds /*work*/)
{
    const std::scoped_lock lock(m_mutex);
    if (m_arrived.empty())
        return std::nullopt;
    const Nanoseconds delta = m_arrived.front();
    m_arrived.pop_front();
    return delta;
}

} // namespace loopscope
