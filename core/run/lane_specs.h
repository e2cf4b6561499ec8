#pragma once

#include "core/run/scenario.h"

// A spec names a stepper, or steps that come from elsewhere. This is the one place that tells them apart.
namespace loopscope {

/// Gives `lane` that loop, or none if `spec` is empty. The steps of a `measured` one are still to be given.
/// Throws InputError for a bad spec.
void chooseLoop(LaneChoice& lane, std::string_view spec);
LaneChoice laneOfSpec(std::string_view spec);

bool playsLoggedSteps(const LaneChoice& lane);

/// Gives a `measured` lane that has no steps yet those of `frames`. Throws InputError if they have none.
void giveLoggedSteps(LaneChoice& lane, const Frames& frames);

/// "measured" if the frames come from a log that says enough for that, and else empty.
std::string ownLoopOf(const Frames& frames);
/// The same, but for a log that does not say how long its steps are it has a usual rate, to be corrected.
std::string offeredLoopOf(const Frames& frames);

} // namespace loopscope
