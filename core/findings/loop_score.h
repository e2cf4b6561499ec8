#pragma once

#include "core/findings/findings.h"
#include "core/limits.h"

namespace loopscope {

class Run;

/// Frames that need no clock, and can be played any number of times.
struct TestFrames {
    Frames frames{.kind = Frames::Simulated};
    std::int64_t count = limits::frames; ///< a list may end sooner
    Load load;

    /// So many seconds of a simulated display. Throws InputError for a bad one, or too many frames.
    static TestFrames simulated(const std::string& display, double seconds);

    /// Readies them for loops to be scored: against the display that was given, or else against the times at
    /// which the frames really appeared, where those are known.
    void scoreOn(std::optional<double> displayHz);
    /// That one lane on these frames. A `measured` one gets its steps. Throws InputError.
    Scenario scenarioFor(LaneChoice lane) const;
    /// Plays them all into `run`, as fast as possible, calling `afterFrame` (if set) after each. Throws
    /// InputError once the frames before a script's failure have been played.
    void play(Run& run, const std::function<void()>& afterFrame) const;
};

/// What one loop made of some frames.
struct LoopScore {
    Deltas deltas; ///< under a load, each loop meets frames of its own
    Smoothness totals;
    std::optional<double> speed;
    LoopReview review;
};

/// Without the review. `checkpoint` is called now and then, and may throw to stop it.
LoopScore playLoop(const LaneChoice& lane, const TestFrames& frames,
                   const std::function<void()>& checkpoint = {});
LoopScore scoreLoop(const LaneChoice& lane, const TestFrames& frames,
                    const std::function<void()>& checkpoint = {});

struct StandardDisplay {
    std::string spec;
    Phrase name; ///< for a heading; empty if its rate says all
};

/// Those that a sweep tries unless it is given others.
const std::vector<StandardDisplay>& standardDisplays();
inline constexpr double usualSweepSeconds = 10;

} // namespace loopscope
