#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace loopscope {

/// A straight line through the latest timestamps, against the number of refreshes. Seconds throughout.
struct RefreshFit {
    double period = 0;
    double offset = 0; ///< the line at the latest frame, less that frame's timestamp
    double noise = 0;  ///< the variance of the timestamps about the line
    double tick = 0;   ///< the clock's resolution, if it is coarse
    int frames = 0;
    /// The uncertainty of the line at the latest frame, in units of `noise`.
    double offsetVariance = 0;
    double covariance = 0;
    double periodVariance = 0;
    /// The log of the odds for "a steady display, read with noise" against "frames of independent lengths".
    double evidence = 0;
};

/// Of the runs of frames that end at the latest one, the run that speaks most for a steady display.
/// `deltas` are nanoseconds, the latest first.
std::optional<RefreshFit> fitRefresh(std::span<const std::uint32_t> deltas);

} // namespace loopscope
