#pragma once

#include "core/findings/findings.h"
#include "core/run/run_log.h"

namespace loopscope {

class Run;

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

    /// `beforeEach` is called between the parts of the work, and may throw to stop it.
    std::vector<LaneFinding> findings(const std::function<void()>& beforeEach = {}) const;

private:
    struct Subject {
        int lane = 0;
        bool isLoop = false;    ///< if not, the frames themselves are judged
        Clock clock;            ///< the deltas are made from it one subject at a time, to spare memory
        std::int64_t begin = 0; ///< indexes in the clock
        std::int64_t end = 0;
        Nanoseconds startTime{};
        LaneStretch stretch;  ///< but for its deltas
        bool isWhole = false; ///< it is all that the lane's totals count
        double askedHz = 0;   ///< of a live pacer whose frames are judged
        bool keepsDeadlines = false;
    };

    static Subject subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                             std::int64_t mostFrames);
    static std::vector<Finding> findingsOf(const Subject& subject, DeltaSpan deltas);

    std::vector<Subject> m_subjects;
};

} // namespace loopscope
