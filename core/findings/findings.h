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

    bool operator==(const Finding&) const = default;
};

/// A hitch is judged against its neighbours, so finding none among fewer frames than this means nothing.
inline constexpr std::size_t framesToFindHitches = 10;
/// With fewer frames than this, timestamp noise cannot be told from frames of different lengths, so it is not
/// looked for.
inline constexpr std::size_t framesToFindAll = 120;

/// hitch, coarse-clock, timestamp-noise and display-mismatch, which depend on the frames alone. If the lane's
/// loop is an engine's, the remedies start with that engine's own settings.
std::vector<Finding> frameFindings(const LaneStretch& stretch);

/// boundary-judder, rate-mismatch, beat, frame-limit, dropped-time and spiral.
std::vector<Finding> loopFindings(const LaneStretch& stretch);

/// hitch. `tick` is the clock's resolution in seconds if it is coarse, since a frame one tick long is no
/// hitch.
std::vector<Finding> hitchFindings(std::span<const Nanoseconds> deltas, double tick);

/// Counts every hitch, also where one finding sums up several.
std::size_t countHitches(std::span<const Nanoseconds> deltas);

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
