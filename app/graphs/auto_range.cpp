#include "app/graphs/auto_range.h"

namespace loopscope {
namespace {

/// How many times the usual a value must be to be left out. Ten keeps a delta clamped to eight steps in
/// sight; costs are small parts of a frame, and need the room more.
double outlierFactorOf(GraphId id)
{
    return id == GraphId::Cost ? 2.5 : 10;
}

/// The greatest magnitude that is no outlier. The usual one is the median of the peaks of equal parts.
double ordinaryPeak(const Series& series, FrameSpan frames, double leastUsual, double outlierFactor)
{
    std::array<float, 24> peaks{};
    const std::int64_t parts = std::min<std::int64_t>(frames.count(), peaks.size());
    for (std::int64_t part = 0; part < parts; ++part) {
        const MinMax values = series.extremes(frames.begin + frames.count() * part / parts,
                                              frames.begin + frames.count() * (part + 1) / parts);
        peaks[part] = values.isEmpty() ? 0 : std::max(-values.min, values.max);
    }
    std::sort(peaks.begin(), peaks.begin() + parts);
    const double limit = outlierFactor * std::max<double>(peaks[(parts - 1) / 2], leastUsual);
    return *std::prev(std::upper_bound(peaks.begin(), peaks.begin() + parts, limit));
}

/// What the axis must hold.
MinMax neededRange(const GraphKind& kind, const GraphSource& source, TimeRange view, bool showsAll)
{
    const double outlierFactor = outlierFactorOf(kind.id);
    MinMax needed;
    for (const int index : source.lanesIn(kind)) {
        const GraphLane& lane = source.lanes[index];
        // A cap of hundreds of steps would flatten the bars; the header still names it.
        constexpr double highestCapShown = 12;
        double guide = 0;
        for (const LaneSettings& settings : lane.settingsIn(view))
            guide = std::max(guide, kind.guideOf(settings));
        const auto shownGuide =
            static_cast<float>(kind.id == GraphId::Steps && guide > highestCapShown ? 0 : guide);
        if (!kind.isSigned())
            needed.include({0, shownGuide});
        const FrameSpan frames = framesIn(*lane.trace, view);
        if (frames.count() <= 0)
            continue;
        const double leastUsual = kind.id == GraphId::Error ? 3 : kind.id == GraphId::Steps ? 2 : guide;
        for (const GraphKind::Curve& curve : kind.curves) {
            const Series& series = (*lane.trace)[curve.metric];
            MinMax values = series.extremes(frames.begin, frames.end);
            if (!showsAll && std::max(-values.min, values.max) > outlierFactor * leastUsual) {
                const auto peak = static_cast<float>(ordinaryPeak(series, frames, leastUsual, outlierFactor));
                values = {std::max(values.min, -peak), std::min(values.max, peak)};
            }
            needed.include(values);
        }
    }
    return needed.isEmpty() || !std::isfinite(needed.max - needed.min) ? MinMax{0, 0} : needed;
}

ValueAxis roundedAxis(GraphId id, double low, double high)
{
    constexpr double headroom = 1.12;
    switch (id) {
    case GraphId::Steps:
        return {0, high < 10 ? std::max(high, 2.0) + 1 : roundLimitAbove(high * headroom)};
    case GraphId::Error: {
        const double reach = roundLimitAbove(std::max({-low, high, 0.8}) * headroom);
        return {-reach, reach};
    }
    case GraphId::Lag: {
        const double step = roundStepAbove(std::max({high - low, 2.0, std::abs(high) * 1e-4}) / 4);
        return {(std::round(low / step) - 1) * step, (std::round(high / step) + 1) * step};
    }
    default:
        return {low < -high / 20 ? -roundLimitAbove(-low * headroom) : 0,
                high > 0 ? roundLimitAbove(high * headroom) : 20};
    }
}

} // namespace

ValueAxis automaticAxis(const GraphKind& kind, const GraphSource& source, TimeRange view, bool isLogarithmic,
                        const std::optional<ValueAxis>& current)
{
    const MinMax needed = neededRange(kind, source, view, isLogarithmic || kind.id == GraphId::Lag);
    ValueAxis wanted = roundedAxis(kind.id, needed.min, needed.max);
    wanted.isLogarithmic = isLogarithmic;
    const bool stillSuits = current && current->isLogarithmic == isLogarithmic &&
                            current->low <= wanted.low && current->high >= wanted.high &&
                            wanted.high - wanted.low > 0.6 * (current->high - current->low);
    return stillSuits ? *current : wanted;
}

} // namespace loopscope
