#pragma once

#include <loopscope/time.h>

#include <functional>
#include <memory>

namespace loopscope {

/// The time that frames are paced by, with the ways to wait for it. A test gives one that moves only when
/// told.
class PacingTime : public TimeSource {
public:
    /// Like a precise QTimer: it counts whole milliseconds, and one of 0 fires whenever no other event waits.
    class Timer {
    public:
        virtual ~Timer() = default;

        virtual void start(int ms, bool repeats = false) = 0;
        virtual void stop() = 0;
        virtual bool isActive() const = 0;
    };

    /// The timer belongs to the thread that made it.
    virtual std::unique_ptr<Timer> makeTimer(std::function<void()> fired) = 0;
    /// Returns at `time`. The thread sleeps, but for the last stretch of length `spin`, when it is kept busy.
    virtual void waitUntil(Nanoseconds time, Nanoseconds spin) = 0;
    /// Whether it passes by itself, and so can be waited for on several threads.
    virtual bool isReal() const = 0;
};

/// QElapsedTimer and QTimer.
PacingTime& realTime();

} // namespace loopscope
