#pragma once

#include "core/frames/measurements.h"

#include <functional>

namespace loopscope {

/// How to work out one of a capture's series. It lasts only until the capture grows.
struct CaptureSeries {
    std::string unit;
    std::function<float(std::int64_t index)> valueAt;
};

/// By a name from seriesName. Empty if the capture does not have what it needs.
std::optional<CaptureSeries> captureSeries(const Measurements& capture, std::string_view name);

} // namespace loopscope
