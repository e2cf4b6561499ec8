#pragma once

#include <loopscope/time.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace loopscope {

/// Timers on game time, after LayaAir's. A timer is data, an id and a due time, so a scheduler can be copied.
class Scheduler {
public:
    using Id = int;
    using Handler = std::function<void(Id)>;

    /// Each replaces any timer that has the same id. A period under 1 ns or 1 frame is taken as one frame.
    /// A time too far off to count, such as Nanoseconds::max(), never comes.
    void after(Id id, Nanoseconds delay);
    void every(Id id, Nanoseconds period);
    void afterFrames(Id id, std::int64_t frames);
    void everyFrames(Id id, std::int64_t frames);

    void cancel(Id id);
    bool isPending(Id id) const;
    bool isEmpty() const { return m_timers.empty(); }

    /// While paused, neither time nor frames count.
    void setPaused(bool paused) { m_paused = paused; }
    /// Scales time, but not frames. Anything but a positive number stops time.
    void setTimeScale(double scale) { m_scale = scale > 0 ? scale : 0; }
    /// The scaled time that has passed.
    Nanoseconds now() const { return m_now; }

    /// One frame. Timers on time fire first, earliest first and once for each period that has passed; then
    /// those on frames. The handler may add and cancel timers: one that it adds fires in a later frame at the
    /// earliest. It may be empty. A negative delta counts as 0.
    void advance(Nanoseconds delta, const Handler& handler);

private:
    struct Timer {
        Id id = 0;
        bool countsFrames = false;
        std::int64_t due = 0;
        std::int64_t period = 0; ///< 0 for once
        std::int64_t addedInFrame = 0;
    };

    void add(Timer timer);
    std::vector<Timer>::iterator nextDue();

    std::vector<Timer> m_timers;
    Nanoseconds m_now{};
    std::int64_t m_frame = 0;
    double m_scale = 1;
    bool m_paused = false;
};

} // namespace loopscope
