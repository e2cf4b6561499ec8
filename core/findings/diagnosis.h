#pragma once

#include "core/findings/findings.h"
#include "core/findings/review.h"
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

/// The review of one source of frames: the shared ones, under the first lane, or a lane's own.
struct LaneReview {
    int lane = 0;
    Review review;
};

/// A copy of what findings need from a run, so that they can be worked out on another thread.
class Diagnosis {
public:
    struct Result {
        std::vector<LaneFinding> findings; ///< those of the loops, and then the others, worst first
        std::vector<LaneReview> reviews;
    };

    using Range = std::pair<Nanoseconds, Nanoseconds>;

    /// Each lane is judged since its settings last changed, and on at most its last `mostFrames`. With a
    /// `range`, only the frames that end in that time are judged.
    Diagnosis(const Run& run, const Scenario& scenario, std::int64_t mostFrames,
              std::optional<Range> range = {});

    /// `checkpoint` is called now and then, and may throw to stop the work.
    Result result(const std::function<void()>& checkpoint = {}) const;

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
        std::shared_ptr<const Measurements> capture; ///< the whole of it, unless it is still growing
        std::int64_t firstInCapture = 0;
        bool readsStarts = false;
        bool isOwnLoopPlayed = false; ///< by a lane, which then has that loop's findings
        std::optional<double> budgetMs;
    };

    static Subject subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                             std::int64_t mostFrames, std::optional<Range> range);
    static Review reviewOf(const Subject& subject, std::optional<double> budgetMs);
    static std::vector<Finding> findingsOf(const Subject& subject, const Review* review);

    std::vector<Subject> m_subjects;
};

} // namespace loopscope
