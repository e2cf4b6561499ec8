#pragma once

#include "core/trace/trace.h"

#include <functional>

namespace loopscope {

/// Keeps what each live frame cost. A frame's delta is the time since the frame before, so it is that
/// frame's work which is recorded against it.
class CostMeter {
public:
    struct DrawTimes {
        Nanoseconds stage{};
        Nanoseconds tool{};
    };

    const FrameCosts& costs() const { return m_costs; }

    /// `take` gives the time spent on drawing since it was last called.
    void setDrawTimes(std::function<DrawTimes()> take) { m_takeDrawTimes = std::move(take); }
    /// The work of the frame just run. `drawLoad` is made-up work that counts as the stage's.
    void worked(Nanoseconds update, Nanoseconds drawLoad);
    /// Adds a value for the newest frame of `trace`, scaled by `speed`; or a gap if it was not live.
    void record(const Trace& trace, bool isLive, double speed);
    void truncate(std::int64_t frames);
    void clear() { m_costs = {}; }

private:
    FrameCosts m_costs;
    std::function<DrawTimes()> m_takeDrawTimes;
    Nanoseconds m_update{};
    Nanoseconds m_drawLoad{};
};

} // namespace loopscope
