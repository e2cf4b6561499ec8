#pragma once

#include <loopscope/time.h>

#include <cstdint>
#include <span>
#include <vector>

namespace loopscope {

/// All zero for no frames. A rate is infinite where its frames took no time.
struct FrameStatistics {
    std::int64_t frames = 0;
    double durationS = 0;
    double fps = 0; ///< frames over total time, not the mean of each frame's rate
    double meanMs = 0;
    double minMs = 0;
    double maxMs = 0;
    /// Percentiles interpolate at rank (N - 1) p.
    double p10Ms = 0;
    double p50Ms = 0;
    double p95Ms = 0;
    double p99Ms = 0;
    double low1Fps = 0;  ///< 1000 over the mean of the slowest floor(N / 100) + 1 frames
    double low01Fps = 0; ///< the same with 1000 for 100
};

FrameStatistics frameStatistics(std::span<const Nanoseconds> deltas);
/// There must be at least one frame.
double percentileMs(std::span<const Nanoseconds> deltas, double fraction);
/// Over the frames longer than 1.5 budgets, the time beyond the budget, for each second of all the frames.
double lateMsPerSecond(std::span<const Nanoseconds> deltas, double budgetMs);

/// Bin i counts the deltas from firstMs + i binMs up to the next bin.
struct Histogram {
    double firstMs = 0;
    double binMs = 0; ///< 1, 2 or 5 times a power of ten
    std::vector<std::int64_t> counts;
    std::int64_t beyond = 0; ///< outliers past the last bin, which would squeeze the rest into one
};

Histogram frameHistogram(std::span<const Nanoseconds> deltas, int mostBins = 60);

struct PercentilePoint {
    double percent = 0;
    double ms = 0;
};

/// From 0 to 100 percent: every whole percent, then every hundredth above 99, where stutter shows.
std::vector<PercentilePoint> percentileCurve(std::span<const Nanoseconds> deltas);

} // namespace loopscope
