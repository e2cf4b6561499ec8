#include "core/trace/statistics.h"

#include "core/time/units.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace loopscope {
namespace {

/// The value at `rank`, which lies from the rank of `below` up to that of `above`, the next.
double msAtRank(double rank, Nanoseconds below, Nanoseconds above)
{
    return toMs(below) + (rank - std::floor(rank)) * toMs(above - below);
}

/// Order statistics without a full sort. Each question orders only what the last one left above it, so
/// they must come in rising order.
class RisingRanks {
public:
    explicit RisingRanks(std::span<const Nanoseconds> deltas) : m_deltas(deltas.begin(), deltas.end()) {}

    double percentileMs(double fraction)
    {
        const double rank = static_cast<double>(m_deltas.size() - 1) * fraction;
        const auto below = select(static_cast<std::size_t>(rank));
        if (below + 1 == m_deltas.end())
            return toMs(*below);
        return msAtRank(rank, *below, *std::min_element(below + 1, m_deltas.end()));
    }

    Nanoseconds sumOfSlowest(std::size_t count)
    {
        return std::reduce(select(m_deltas.size() - count), m_deltas.end());
    }

private:
    std::vector<Nanoseconds>::iterator select(std::size_t rank)
    {
        const auto wanted = m_deltas.begin() + static_cast<std::ptrdiff_t>(rank);
        std::nth_element(m_deltas.begin() + static_cast<std::ptrdiff_t>(m_settled), wanted, m_deltas.end());
        m_settled = rank;
        return wanted;
    }

    std::vector<Nanoseconds> m_deltas;
    std::size_t m_settled = 0;
};

double framesPerSecond(std::size_t frames, Nanoseconds total)
{
    return total.count() > 0 ? static_cast<double>(frames) / toSeconds(total)
                             : std::numeric_limits<double>::infinity();
}

/// The narrowest round width, of a microsecond or more, at which `bins` bins reach from `low` to `high`.
std::int64_t roundBinWidth(std::int64_t low, std::int64_t high, int bins)
{
    for (std::int64_t decade = 1000;; decade *= 10) {
        for (const std::int64_t width : {decade, 2 * decade, 5 * decade}) {
            if (high / width - low / width < bins)
                return width;
        }
    }
}

} // namespace

FrameStatistics frameStatistics(std::span<const Nanoseconds> deltas)
{
    FrameStatistics result;
    if (deltas.empty())
        return result;
    const std::size_t count = deltas.size();
    const Nanoseconds total = std::reduce(deltas.begin(), deltas.end());
    Nanoseconds least = deltas.front();
    Nanoseconds most = least;
    for (const Nanoseconds delta : deltas) {
        least = std::min(least, delta);
        most = std::max(most, delta);
    }
    result.frames = static_cast<std::int64_t>(count);
    result.durationS = toSeconds(total);
    result.fps = framesPerSecond(count, total);
    result.meanMs = toMs(total) / static_cast<double>(count);
    result.minMs = toMs(least);
    result.maxMs = toMs(most);

    RisingRanks ranks(deltas);
    const auto low = [&](std::size_t slowest) {
        return framesPerSecond(slowest, ranks.sumOfSlowest(slowest));
    };
    result.p10Ms = ranks.percentileMs(0.1);
    result.p50Ms = ranks.percentileMs(0.5);
    result.p95Ms = ranks.percentileMs(0.95);
    result.p99Ms = ranks.percentileMs(0.99);
    result.low1Fps = low(count / 100 + 1);
    result.low01Fps = low(count / 1000 + 1);
    return result;
}

double percentileMs(std::span<const Nanoseconds> deltas, double fraction)
{
    return RisingRanks(deltas).percentileMs(fraction);
}

double lateMsPerSecond(std::span<const Nanoseconds> deltas, double budgetMs)
{
    Nanoseconds total{};
    double lateMs = 0;
    for (const Nanoseconds delta : deltas) {
        total += delta;
        lateMs += toMs(delta) > 1.5 * budgetMs ? toMs(delta) - budgetMs : 0;
    }
    return total.count() > 0 ? lateMs / toSeconds(total) : 0;
}

Histogram frameHistogram(std::span<const Nanoseconds> deltas, int mostBins)
{
    Histogram result;
    if (deltas.empty())
        return result;
    const auto [least, most] = std::ranges::minmax(deltas);
    const Nanoseconds reach = std::min(most, fromMs(4 * RisingRanks(deltas).percentileMs(0.95)));
    const std::int64_t width = roundBinWidth(least.count(), reach.count(), std::max(1, mostBins));
    const std::int64_t first = least.count() / width;
    result.binMs = toMs(Nanoseconds(width));
    result.firstMs = toMs(Nanoseconds(first * width));
    result.counts.resize(static_cast<std::size_t>(reach.count() / width - first + 1));
    for (const Nanoseconds delta : deltas) {
        const auto bin = static_cast<std::size_t>(delta.count() / width - first);
        ++(bin < result.counts.size() ? result.counts[bin] : result.beyond);
    }
    return result;
}

std::vector<PercentilePoint> percentileCurve(std::span<const Nanoseconds> deltas)
{
    std::vector<PercentilePoint> curve;
    if (deltas.empty())
        return curve;
    std::vector<Nanoseconds> sorted(deltas.begin(), deltas.end());
    std::ranges::sort(sorted);
    for (int hundredths = 0; hundredths <= 10'000; hundredths += hundredths < 9900 ? 100 : 1) {
        const double rank = static_cast<double>(sorted.size() - 1) * hundredths / 10'000;
        const auto below = static_cast<std::size_t>(rank);
        const std::size_t above = std::min(below + 1, sorted.size() - 1);
        curve.push_back({hundredths / 100.0, msAtRank(rank, sorted[below], sorted[above])});
    }
    return curve;
}

} // namespace loopscope
