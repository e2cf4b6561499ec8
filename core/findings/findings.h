#pragma once

#include <loopscope/stepper.h>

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
/// Fewer frames cannot tell noise that cancels from frames that differ, so not every finding is looked for.
inline constexpr std::size_t framesToFindAll = 120;

/// hitch, coarse-clock and timestamp-noise, which depend on the frames alone. If `spec` is an engine's loop,
/// the remedies start with that engine's own settings. Throws InputError for a bad spec.
std::vector<Finding> frameFindings(std::span<const Nanoseconds> deltas, std::string_view spec = "fixed");

/// boundary-judder, rate-mismatch, beat, dropped-time and spiral. `stepCost` is the real time that one step
/// takes, if that is known. Throws InputError for a bad spec.
std::vector<Finding> loopFindings(std::span<const Nanoseconds> deltas, std::string_view spec,
                                  Nanoseconds stepCost = {});
/// For deltas from the middle of a run: `start` is the lane's stepper as it was just before them.
std::vector<Finding> loopFindings(std::span<const Nanoseconds> deltas, const Stepper& start,
                                  Nanoseconds stepCost = {});

/// off-rate: the frames come at another rate than the pacer was asked for.
std::optional<Finding> offRateFinding(std::span<const Nanoseconds> deltas, double askedHz);

/// The refresh rate that the frames keep to, or 0 if they keep to none, as on a variable refresh display.
/// It is a round rate only if the frames stay in step with that from first to last.
double guessDisplay(std::span<const Nanoseconds> deltas);

/// The same for frames that are samples, not neighbours. All they can show is a common rate, closely held.
double guessDisplayFromSamples(std::span<const Nanoseconds> deltas);

} // namespace loopscope
