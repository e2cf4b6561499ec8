#pragma once

#include "core/findings/lane_stretch.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What is wrong with a run, in plain words. These are pure functions, safe on any thread.
namespace loopscope {

struct Finding {
    std::string id;
    /// From 1, within the deltas that were given. No text quotes them, so a caller may shift them.
    std::int64_t firstFrame = 1;
    std::int64_t lastFrame = 1;
    std::string message;
    std::string evidence;
    std::string remedy;
    /// A loop that was run on the same frames and did better.
    std::optional<std::string> suggestedLoop;
    std::optional<double> period; ///< in seconds, of a hitch that recurs
    std::string cause;            ///< the channel that explains most of the extra time
    /// The seconds that the player lost to it, which ranks it. A fault that lasts throughout has no such
    /// figure, and ranks with a stall of this length.
    double harm = 0.05;

    bool operator==(const Finding&) const = default;
    bool statesPrice = false; ///< its remedy says what the suggested loop does to latency
};

/// A hitch is judged against its neighbours, so finding none among fewer frames than this means nothing.
inline constexpr std::size_t framesToFindHitches = 10;
/// With fewer frames than this, timestamp noise cannot be told from frames of different lengths, so it is not
/// looked for.
inline constexpr std::size_t framesToFindAll = 120;

/// coarse-clock, timestamp-noise and display-mismatch. `tick` is from coarseTick(). If the lane's loop is an
/// engine's, the remedies start with that engine's own settings.
std::vector<Finding> clockFindings(const LaneStretch& stretch, double tick);

struct LoopReview {
    /// boundary-judder, rate-mismatch, beat, frame-limit, dropped-time, spiral and wrong-speed.
    std::vector<Finding> findings;
    std::string
        behavesAs; ///< for measured steps, the spec of a built-in loop that reproduces them, if any does
};

LoopReview reviewLoop(const LaneStretch& stretch);

inline std::vector<Finding> loopFindings(const LaneStretch& stretch)
{
    return reviewLoop(stretch).findings;
}

struct PaceRange {
    double lowestFps = 0;
    double highFps = 0;
};

/// The frame rates that the quarter seconds range over, if some are much slower than the quickest tenth.
std::optional<PaceRange> unsteadyPace(std::span<const Nanoseconds> deltas);

/// slow-stretch: a second or more in which the frames take much longer than in the rest.
std::vector<Finding> slowStretchFindings(std::span<const Nanoseconds> deltas, const Measurements* capture);

struct Hitches {
    std::vector<Finding> findings;
    std::size_t count = 0; ///< of all hitches, also where one finding sums up several
};

/// hitch. `tick` is the clock's resolution in seconds if it is coarse, since a frame one tick long is no
/// hitch. Nor is a frame that is only as long as the others of one of the `slow` stretches.
Hitches findHitches(std::span<const Nanoseconds> deltas, double tick, std::span<const Finding> slow,
                    const Measurements* capture);

/// never-shown and display-freeze. The display times must be sound.
std::vector<Finding> screenFindings(const Measurements& capture);

/// gpu-bound.
std::optional<Finding> gpuBoundFinding(const Measurements& capture);

/// display-mismatch: the frames keep a steady rate, but not that of the display that they are shown on.
std::optional<Finding> displayMismatchFinding(std::span<const Nanoseconds> deltas, double displayHz);

/// off-rate: the frames come at another rate than the pacer was asked for.
std::optional<Finding> offRateFinding(std::span<const Nanoseconds> deltas, double askedHz);

/// The rate that the frames keep to, or 0 if they keep to none, as on a variable refresh display.
/// It is a round rate only if the frames stay in step with that from first to last.
double steadyFrameRate(std::span<const Nanoseconds> deltas);

/// The same, but 0 for a rate too low to be a display's.
double guessDisplay(std::span<const Nanoseconds> deltas);

/// The same for frames that are samples, not neighbours. All they can show is a common rate, closely held.
double guessDisplayFromSamples(std::span<const Nanoseconds> deltas);

} // namespace loopscope
