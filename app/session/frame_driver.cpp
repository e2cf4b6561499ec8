#include "app/session/frame_driver.h"

#include "app/session/pacer.h"
#include "core/time/units.h"

#include <QThread>

#include <cmath>
#include <deque>
#include <mutex>

namespace loopscope {
namespace {

class PacerDriver final : public FrameDriver {
public:
    PacerDriver(const Frames& frames, PacingTime& time)
        : m_pacerId(frames.pacer),
          m_hz(frames.nominalHz()),
          m_time(time),
          m_stall(time.makeTimer([this] { startOrStop(); }))
    {
        setSpeed(1);
    }

    void setRunning(bool running) override
    {
        m_running = running;
        if (!running) {
            m_baseline.reset();
            m_stall->stop();
        }
        startOrStop();
    }

    void setHeld(bool held) override
    {
        m_held = held;
        startOrStop();
    }

    void stall(Nanoseconds length) override { m_stallAsked = length; }

    void setSpeed(double speed) override
    {
        if (std::exchange(m_speed, speed) == speed)
            return;
        m_pacer = Pacer::make(m_pacerId, m_hz, speed, m_time);
        connect(m_pacer.get(), &Pacer::fellBack, this, &FrameDriver::notice);
        m_baseline.reset();
        m_pacing = false;
        startOrStop();
    }

    std::optional<Nanoseconds> single() override
    {
        return std::max(fromSeconds(1 / m_hz), std::exchange(m_stallAsked, {}));
    }

private:
    void startOrStop()
    {
        const bool wanted = m_running && !m_held && !m_stall->isActive();
        if (std::exchange(m_pacing, wanted) == wanted)
            return;
        if (wanted)
            m_pacer->start([this](Nanoseconds now) { onFrame(now); });
        else
            m_pacer->stop();
    }

    void onFrame(Nanoseconds now)
    {
        const auto before = std::exchange(m_baseline, now);
        // A stall holds back the frames and leaves the thread free, so that the window still answers.
        if (m_stallAsked.count() > 0) {
            m_stall->start(qRound(toMs(std::exchange(m_stallAsked, {})) / m_speed));
            startOrStop();
        }
        if (before) {
            emit frameDue(now - *before);
            emit caughtUp();
        }
    }

    std::string m_pacerId;
    double m_hz;
    PacingTime& m_time;
    double m_speed = 0;
    std::unique_ptr<Pacer> m_pacer;
    std::unique_ptr<PacingTime::Timer> m_stall;
    std::optional<Nanoseconds> m_baseline;
    Nanoseconds m_stallAsked{};
    bool m_running = false;
    bool m_held = false;
    bool m_pacing = false;
};

class FeedDriver final : public FrameDriver {
public:
    FeedDriver(FrameFeed feed, Frames frames, PacingTime& time, std::function<Nanoseconds()> work)
        : m_feed(std::move(feed)),
          m_frames(std::move(frames)),
          m_work(std::move(work)),
          m_time(time),
          m_timer(time.makeTimer([this] { deliverDue(); })),
          m_countedUpTo(time.now())
    {
    }

    void setRunning(bool running) override
    {
        m_running = running;
        resume();
    }

    void setHeld(bool held) override
    {
        if (std::exchange(m_held, held) == held)
            return;
        // The wait for a window that has not been shown yet is no gap between two frames.
        if (!held && m_running && m_frames.isEndless() && m_hasBegun) {
            m_stall = takeElapsed();
            m_credit += m_stall;
            // The frame that was waiting never came, and the first one back must carry the whole gap.
            if (const auto waiting = std::exchange(m_next, {}); waiting && fetch())
                *m_next += *waiting;
        }
        resume();
    }

    void stall(Nanoseconds length) override { m_stall = length; }

    void setSpeed(double speed) override
    {
        if (std::exchange(m_speed, speed) != speed)
            resume();
    }

    std::optional<Nanoseconds> single() override
    {
        fetch();
        m_hasBegun = true;
        return std::exchange(m_next, {});
    }

private:
    void resume()
    {
        m_countedUpTo = m_time.now();
        if (m_running && !m_held)
            m_timer->start(0);
        else
            m_timer->stop();
    }

    /// False if there is no next frame.
    bool fetch()
    {
        if (!m_next)
            m_next = m_feed(std::max(m_work(), std::exchange(m_stall, {})));
        return m_next.has_value();
    }

    /// How long the frame that has been fetched takes to come.
    Nanoseconds wait() const
    {
        // Nobody wants to sit through a laptop's sleep.
        constexpr Nanoseconds longest = std::chrono::seconds(10);
        return m_frames.arrivesLate() ? Nanoseconds(0) : std::min(*m_next, longest);
    }

    Nanoseconds uncounted() const { return m_time.now() - m_countedUpTo; }

    Nanoseconds takeElapsed()
    {
        const Nanoseconds real = uncounted();
        m_countedUpTo += real;
        return fromSeconds(toSeconds(real) * m_speed);
    }

    void deliverDue()
    {
        constexpr Nanoseconds longestBatch = std::chrono::milliseconds(8);
        m_credit += takeElapsed();
        bool delivered = false;
        while (m_running && fetch() && wait() <= m_credit) {
            m_credit -= wait();
            delivered = m_hasBegun = true;
            emit frameDue(*std::exchange(m_next, {}));
            if (uncounted() >= longestBatch) {
                m_credit = {}; // too slow to keep up: slip, and let the window draw
                break;
            }
        }
        if (delivered)
            emit caughtUp();
        if (!m_running)
            return;
        if (fetch()) {
            constexpr int shortestWaitMs = 3; // faster frames are drawn in batches
            const double ms = toMs(wait() - m_credit) / m_speed - toMs(uncounted());
            m_timer->start(std::max(static_cast<int>(std::ceil(ms)), shortestWaitMs));
        } else if (!m_frames.arrivesLate()) {
            emit ranOut();
        }
    }

    FrameFeed m_feed;
    Frames m_frames;
    std::function<Nanoseconds()> m_work;
    PacingTime& m_time;
    std::unique_ptr<PacingTime::Timer> m_timer;
    Nanoseconds m_countedUpTo;
    std::optional<Nanoseconds> m_next;
    Nanoseconds m_credit{}; ///< time that has passed and that no frame has used yet
    Nanoseconds m_stall{};
    double m_speed = 1;
    bool m_hasBegun = false;
    bool m_running = false;
    bool m_held = false;
};

} // namespace

std::unique_ptr<FrameDriver> FrameDriver::forPacer(const Frames& frames, PacingTime& time)
{
    return std::make_unique<PacerDriver>(frames, time);
}

std::unique_ptr<FrameDriver> FrameDriver::forFeed(FrameFeed feed, const Frames& frames, PacingTime& time,
                                                  std::function<Nanoseconds()> work)
{
    return std::make_unique<FeedDriver>(std::move(feed), frames, time, std::move(work));
}

struct PacedFeed::Shared {
    QThread thread;
    QObject* home = new QObject;   ///< lives on the pacer's thread, and owns the driver
    FrameDriver* driver = nullptr; ///< touched only there
    std::mutex mutex;
    std::deque<Nanoseconds> arrived;

    ~Shared()
    {
        if (!thread.isRunning())
            delete home;
        thread.quit();
        thread.wait();
    }
};

PacedFeed::PacedFeed(const Frames& frames, PacingTime& time) : m_shared(std::make_shared<Shared>())
{
    Shared* shared = m_shared.get();
    if (time.isReal()) {
        shared->home->moveToThread(&shared->thread);
        QObject::connect(&shared->thread, &QThread::finished, shared->home, &QObject::deleteLater);
        shared->thread.start();
    }
    QMetaObject::invokeMethod(shared->home, [shared, frames, &time] {
        shared->driver = FrameDriver::forPacer(frames, time).release();
        shared->driver->setParent(shared->home);
        QObject::connect(shared->driver, &FrameDriver::frameDue, shared->driver, [shared](Nanoseconds delta) {
            const std::scoped_lock lock(shared->mutex);
            shared->arrived.push_back(delta);
        });
    });
}

void PacedFeed::setPace(bool running, bool held, double speed) const
{
    QMetaObject::invokeMethod(m_shared->home, [shared = m_shared.get(), running, held, speed] {
        shared->driver->setSpeed(speed);
        shared->driver->setHeld(held);
        shared->driver->setRunning(running);
    });
}

std::optional<Nanoseconds> PacedFeed::operator()(Nanoseconds /*work*/) const
{
    const std::scoped_lock lock(m_shared->mutex);
    if (m_shared->arrived.empty())
        return std::nullopt;
    const Nanoseconds delta = m_shared->arrived.front();
    m_shared->arrived.pop_front();
    return delta;
}

} // namespace loopscope
