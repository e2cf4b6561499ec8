#pragma once

#include "app/session/pacing_time.h"
#include "core/frames/frames.h"

#include <QObject>

namespace loopscope {

/// Delivers the frames of one source as their time comes.
class FrameDriver : public QObject {
    Q_OBJECT

public:
    static std::unique_ptr<FrameDriver> forPacer(const Frames& frames, PacingTime& time);
    /// Plays `feed`, which gives `frames`. `work` gives what the last frame cost.
    static std::unique_ptr<FrameDriver> forFeed(FrameFeed feed, const Frames& frames, PacingTime& time,
                                                std::function<Nanoseconds()> work);

    /// Time spent stopped does not count: this is a pause.
    virtual void setRunning(bool running) = 0;
    /// Time spent held does: the first frame back carries the whole gap, as in a hidden browser tab.
    virtual void setHeld(bool held) = 0;
    /// Makes one frame about this long.
    virtual void stall(Nanoseconds length) = 0;
    virtual void setSpeed(double speed) = 0;
    /// The delta for one frame while stopped; empty if there are no more.
    virtual std::optional<Nanoseconds> single() = 0;

signals:
    void frameDue(loopscope::Nanoseconds delta);
    /// After one or several frames: the moment to draw.
    void caughtUp();
    void ranOut();
    void notice(const QString& text);
};

/// The FrameFeed of a lane that has a pacer of its own. That pacer has a thread to itself, since pacers that
/// shared one would delay each other. Copies share the pacer.
class PacedFeed {
public:
    PacedFeed(const Frames& frames, PacingTime& time);

    void setPace(bool running, bool held, double speed) const;
    std::optional<Nanoseconds> operator()(Nanoseconds work) const;

private:
    struct Shared;

    std::shared_ptr<Shared> m_shared;
};

} // namespace loopscope
