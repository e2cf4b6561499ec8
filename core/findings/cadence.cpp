#include "core/findings/cadence.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace loopscope {
namespace {

struct SteadyStretch {
    std::size_t begin = 0;
    std::size_t end = 0;
    double period = 0;
    double noise = 0;
};

/// The mean of the deltas that are about `seed`, or within a tick of it.
double meanNear(const std::vector<double>& deltas, double seed, double tick)
{
    double sum = 0;
    int count = 0;
    for (const double delta : deltas) {
        if (std::abs(delta - seed) <= std::max(0.6 * seed, 1.1 * tick)) {
            sum += delta;
            ++count;
        }
    }
    return count > 0 ? sum / count : seed;
}

/// On a steady display a late timestamp is made up by the next, so the errors of many deltas add up to no
/// more than the error of one. Frames of independent lengths wander off as the square root of their number.
std::optional<SteadyStretch> fitStretch(const std::vector<double>& deltas, double period, double tick)
{
    if (period < 1e-4)
        return std::nullopt;
    const bool countsRefreshes = tick < period / 3; // a tick of a whole frame hides missed refreshes
    std::vector<double> errors;
    errors.reserve(deltas.size());
    for (const double delta : deltas)
        errors.push_back(delta - (countsRefreshes ? std::round(delta / period) : 1) * period);
    const double noise = medianDistance(errors, 0);

    std::vector<double> phases{0};
    double refreshes = 0;
    for (std::size_t index = 0; index < deltas.size(); ++index) {
        const bool isStall =
            deltas[index] > 1.9 * period + tick && std::abs(errors[index]) > 4 * noise + tick;
        phases.push_back(phases.back() + (isStall ? 0 : errors[index]));
        refreshes += isStall ? 0 : (deltas[index] - errors[index]) / period;
    }
    const std::size_t lag = std::min<std::size_t>(32, deltas.size() / 4);
    std::vector<double> drifts;
    for (std::size_t index = lag; index < phases.size(); ++index)
        drifts.push_back(phases[index] - phases[index - lag]);
    const double drift = quantileOf(drifts, 0.5);
    const double wander = medianDistance(drifts, drift);
    if (wander > 1.6 * noise + tick + 1e-5 || wander > period / 5 + tick || refreshes < 1)
        return std::nullopt;
    const double refreshesInLag = refreshes * static_cast<double>(lag) / static_cast<double>(deltas.size());
    return SteadyStretch{.period = period + (tick > 0 ? phases.back() / refreshes : drift / refreshesInLag),
                         .noise = noise};
}

std::vector<SteadyStretch> steadyStretches(DeltaSpan deltas, double tick, std::size_t& examined)
{
    constexpr std::size_t mostStretches = 64;
    const std::size_t pieces = std::max<std::size_t>(1, deltas.size() / 200);
    examined = std::min(pieces, mostStretches);
    std::vector<SteadyStretch> found;
    for (std::size_t index = 0; index < examined; ++index) {
        const std::size_t begin = deltas.size() * index / examined;
        const std::vector<double> seconds = inSeconds(deltas.subspan(begin, deltas.size() / pieces));
        const double middle = quantileOf(seconds, 0.5);
        auto fit = fitStretch(seconds, meanNear(seconds, middle, tick), tick);
        // A game that misses most refreshes shows the display's period only in its shortest frames.
        if (const double shortest = quantileOf(seconds, 0.08);
            shortest < 0.7 * middle && tick < shortest / 3) {
            const double period = meanNear(seconds, 0.9 * shortest, tick);
            const auto finer = fitStretch(seconds, period, tick);
            if (finer && finer->noise < period / 16)
                fit = finer;
        }
        if (fit)
            found.push_back({begin, deltas.size() * (index + 1) / examined, fit->period, fit->noise});
    }
    return found;
}

} // namespace

Cadence findCadence(DeltaSpan deltas, double tick)
{
    Cadence cadence;
    if (deltas.size() < 20)
        return cadence;
    std::size_t examined = 0;
    const std::vector<SteadyStretch> stretches = steadyStretches(deltas, tick, examined);
    const auto agrees = [&](const SteadyStretch& stretch, double period) {
        return std::abs(stretch.period - period) < (stretch.noise + tick) / 40 + period / 2000;
    };
    std::ptrdiff_t most = 0;
    for (const SteadyStretch& candidate : stretches) {
        const auto votes =
            std::ranges::count_if(stretches, [&](const auto& one) { return agrees(one, candidate.period); });
        if (votes > most) {
            most = votes;
            cadence.period = candidate.period;
        }
    }
    cadence.share = static_cast<double>(most) / static_cast<double>(examined);

    std::vector<double> noises;
    for (const SteadyStretch& stretch : stretches) {
        constexpr double visibleNoise = 1e-4;
        if (!agrees(stretch, cadence.period) || stretch.noise < visibleNoise + tick * 0.7)
            continue;
        cadence.noisyBegin = noises.empty() ? stretch.begin : cadence.noisyBegin;
        cadence.noisyEnd = stretch.end;
        noises.push_back(stretch.noise);
    }
    cadence.noisyShare = static_cast<double>(noises.size()) / static_cast<double>(examined);
    cadence.noise = noises.empty() ? 0 : quantileOf(noises, 0.5);
    return cadence;
}

} // namespace loopscope
