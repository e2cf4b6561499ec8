#pragma once

#include "core/frames/measurements.h"

#include <cmath>
#include <memory>
#include <span>
#include <string_view>

// The loop that a game's own log describes.
namespace loopscope {

struct GivenSteps;

/// What a log says of one frame's steps, in milliseconds. NaN where it says nothing.
/// These are doubles, unlike a channel's values, since an hour's game time must still show one step.
struct LoggedFrame {
    double steps = NAN;
    double dt = NAN;
    double accumulator = NAN;
    double alpha = NAN;
    double dropped = NAN;
    double simTime = NAN;
    double step = NAN;
};

/// The member that a column of this name fills, or null.
double LoggedFrame::* loggedField(std::string_view column);

struct LoggedLoop {
    std::vector<LoggedFrame> frames; ///< one for each frame, or none if the log has no `steps`
    bool isTable = false;            ///< `run` writes an alpha column whether or not its loop interpolates

    bool has(double LoggedFrame::* field) const;
    /// Whether measuredSteps() needs no options.
    bool isComplete() const;
};

/// Whether `spec` is "measured", with or without options.
bool isMeasuredSpec(std::string_view spec);

/// The steps of `log`, whose frames took `deltas`. Throws InputError for a bad option in `spec`, or if the
/// log does not say enough.
std::shared_ptr<const GivenSteps> measuredSteps(std::string_view spec, const LoggedLoop& log,
                                                std::span<const Nanoseconds> deltas);

} // namespace loopscope
