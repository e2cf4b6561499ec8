#pragma once

#include "core/findings/findings.h"
#include "core/pacing/frame_feed.h"

namespace loopscope {

class Run;
struct Scenario;

struct LaneFinding {
    int lane = 0;
    bool isAboutLoop = false; ///< if not, it is about the lane's frames
    Finding finding;
    Nanoseconds from{};
    Nanoseconds to{};

    /// Uneven motion, which shows in the animation error and hardly in the frame times.
    bool isJudder() const;
    bool operator==(const LaneFinding&) const = default;
};

/// A copy of what findings need from a run, so that they can be worked out on another thread.
class Diagnosis {
public:
    /// Each lane is judged since its settings last changed, and on at most its last `mostFrames`.
    Diagnosis(const Run& run, const Scenario& scenario, std::int64_t mostFrames);

    std::vector<LaneFinding> findings() const;

private:
    struct Stretch {
        int lane = 0;
        Nanoseconds start{};
        Deltas deltas;
        std::optional<Stepper> stepper; ///< as it was at the start; empty to judge the frames themselves
        double askedHz = 0;             ///< of a live pacer
        bool keepsDeadlines = false;
        std::string loop; ///< the lane's spec
    };

    std::vector<Stretch> m_stretches;
    Nanoseconds m_stepCost;
};

} // namespace loopscope
