#pragma once

#include "core/findings/lane_stretch.h"

// Trying a loop on the frames, so that no finding suggests what would not help.
namespace loopscope {

/// What smoothing is measured against. It interpolates and never drops time, so all its error is the clock's.
constexpr const char* trustingLoop = "fixed:max=100,interpolate=on";

/// The totals of a lane that runs `spec` over the stretch. `visit`, if set, is shown each frame.
Smoothness tryLoop(const LaneStretch& stretch, const std::string& spec,
                   const std::function<void(const FrameRecord&)>& visit = {});

struct TriedLoop {
    std::string spec;
    Smoothness totals;
};

/// Of the loops that smooth their deltas and interpolate, the one with the least animation error on the
/// stretch.
TriedLoop bestSmoothing(const LaneStretch& stretch, double rate = 60);

/// What a change does to the time from a key press to the screen, as a sentence. Empty if that is not known.
std::string describePrice(const Smoothness& before, const Smoothness& after);

/// Whether `after` has under `share` of the animation error of `before`. False if either has none.
bool hasLessError(const Smoothness& after, const Smoothness& before, double share);

} // namespace loopscope
