#pragma once

#include "app/live/frame_driver.h"
#include "core/pacing/frame_feed.h"

#include <QElapsedTimer>
#include <QTimer>

namespace loopscope {

/// Plays a feed's frames at their own pace.
class FeedDriver final : public FrameDriver {
public:
    enum class Nature {
        Simulated, ///< a hidden window makes a long frame
        Recorded,  ///< its frames are what they are
        Arriving,  ///< each has happened already, so it is played as soon as it is there
    };

    /// `work` gives what the last frame cost.
    FeedDriver(std::shared_ptr<FrameFeed> feed, Nature nature, std::function<Nanoseconds()> work = {});

    void setRunning(bool running) override;
    void setHeld(bool held) override;
    void stall(Nanoseconds length) override { m_stall = length; }
    void setSpeed(double speed) override;
    std::optional<Nanoseconds> single() override;

private:
    bool draw();
    void resume();
    void tick();
    /// How long to wait for the frame that has been drawn.
    Nanoseconds wait() const;
    Nanoseconds takeElapsed();

    std::shared_ptr<FrameFeed> m_feed;
    Nature m_nature;
    std::function<Nanoseconds()> m_work;
    QTimer m_timer;
    QElapsedTimer m_clock;
    std::optional<Nanoseconds> m_next;
    Nanoseconds m_credit{}; ///< time that has passed and that no frame has used yet
    Nanoseconds m_stall{};
    double m_speed = 1;
    bool m_running = false;
    bool m_held = false;
};

} // namespace loopscope
