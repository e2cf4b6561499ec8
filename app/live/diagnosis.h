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
    struct Subject {
        int lane = 0;
        bool isLoop = false; ///< if not, the frames themselves are judged
        Deltas deltas;
        LaneStretch stretch;  ///< but for its deltas, which it does not own
        bool isWhole = false; ///< it is all that the lane's totals count
        double askedHz = 0;   ///< of a live pacer whose frames are judged
        bool keepsDeadlines = false;
    };

    static Subject subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                             std::int64_t mostFrames);
    static std::vector<Finding> findingsOf(const Subject& subject);

    std::vector<Subject> m_subjects;
};

} // namespace loopscope
