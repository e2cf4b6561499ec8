#include "core/findings/findings.h"

#include "core/findings/cadence.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

double guessDisplay(DeltaSpan deltas)
{
    const double tick = coarseTick(deltas);
    const Cadence cadence = findCadence(deltas, tick);
    if (cadence.share <= 0.5 || cadence.period > 1)
        return 0;
    // The mean over the whole run is far more exact than any stretch's.
    double time = 0;
    double refreshes = 0;
    const double slack = 6 * cadence.noise + tick + 1e-4;
    for (const Nanoseconds delta : deltas) {
        const double seconds = toSeconds(delta);
        const double count = tick < cadence.period / 3 ? std::round(seconds / cadence.period) : 1;
        if (seconds < 1.5 * cadence.period + slack || std::abs(seconds - count * cadence.period) < slack) {
            time += seconds;
            refreshes += count;
        }
    }
    const double hz = refreshes / time;
    const double allowed = std::max(cadence.period / 8, 4 * cadence.noise + tick);
    const auto slip = [&](double rate) { return std::abs(refreshes / rate - time); };
    const double whole = std::round(hz);
    const double ntsc = std::round(hz * 1.001 / 6) * 6 / 1.001;
    // 59.94 Hz is claimed only on clear evidence.
    const bool isNtsc = slip(ntsc) < slip(whole) / 3 && slip(whole) > 4 * cadence.noise + tick + 1e-4;
    const double common = isNtsc ? ntsc : whole;
    return slip(common) < allowed ? common : hz;
}

double guessDisplayFromSamples(DeltaSpan deltas)
{
    const double typical = typicalDelta(deltas);
    if (deltas.size() < 20 || medianDistance(inSeconds(deltas), typical) > typical / 20)
        return 0;
    for (const double hz : {30, 40, 50, 60, 72, 75, 90, 100, 120, 144, 165, 240, 360}) {
        if (std::abs(typical * hz - 1) < 0.005)
            return hz;
    }
    return 0;
}

} // namespace loopscope
