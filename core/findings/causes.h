#pragma once

#include "core/frames/measurements.h"

// What a capture's other columns say of frames that took too long. Ranges are indexes of frames, from
// `first` to `last`, and the doubles are seconds.
namespace loopscope {

struct Cause {
    std::string channel;
    std::string sentence;
    std::string advice; ///< where to look; empty if the cause does not suggest that
};

/// The channel that explains over half of the time by which a hitch's longest frame passes `usual`.
std::optional<Cause> causeOfHitch(const Measurements& capture, std::size_t longest, double usual);

/// The same for a stretch whose frames take `excess` longer than the others, on average.
std::optional<Cause> causeOfStretch(const Measurements& capture, std::size_t first, std::size_t last,
                                    double excess);

/// What the game marked and printed around those frames, as sentences. Lines that it prints all the time are
/// left out.
std::string describeGamesWords(const Measurements& capture, std::size_t first, std::size_t last);

/// Frames wait in a queue, so the screen can stall this many frames before or after the game does.
inline constexpr std::size_t queuedFrames = 4;

/// The longest that one picture stayed on the screen around those frames. Empty if that is not known.
std::optional<double> longestPicture(const Measurements& capture, std::size_t first, std::size_t last);

} // namespace loopscope
