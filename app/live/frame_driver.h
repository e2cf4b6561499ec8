#pragma once

#include <loopscope/time.h>

#include <QObject>

#include <optional>

namespace loopscope {

/// Delivers the frames of one source in real time.
class FrameDriver : public QObject {
    Q_OBJECT

public:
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

} // namespace loopscope
