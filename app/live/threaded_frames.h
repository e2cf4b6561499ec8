#pragma once

#include "core/pacing/frame_feed.h"

#include <QThread>

#include <deque>
#include <mutex>

namespace loopscope {

class FrameDriver;
struct PacerInfo;

/// Live frames for a lane with a pacer of its own. It has a thread to itself, since pacers that shared one
/// would delay each other.
class ThreadedFrames final : public FrameFeed {
public:
    ThreadedFrames(const PacerInfo& pacer, double hz);
    ~ThreadedFrames() override;

    void setPace(bool running, bool held, double speed);
    std::optional<Nanoseconds> next(Nanoseconds work) override;

private:
    QThread m_thread;
    QObject* m_inThread;
    FrameDriver* m_driver = nullptr; ///< touched only in the thread
    std::mutex m_mutex;
    std::deque<Nanoseconds> m_arrived;
};

} // namespace loopscope
