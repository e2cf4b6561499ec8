#include "core/findings/findings.h"

#include "core/findings/cadence.h"
#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

std::string offRateCause(double interval, double askedHz)
{
    if (std::abs(interval * 1000 - std::floor(1000 / askedHz)) < 0.03)
        return Phrase::tr("A timer of whole milliseconds cannot make this rate.");
    if (interval * askedHz < 1)
        return Phrase::tr("The wait between frames is too short.");
    if (interval * askedHz < 1.25)
        return Phrase::tr("A pacer that waits from the end of one frame adds every delay to the next.");
    return Phrase::tr("Each frame's work may outlast its budget, or the display may refresh more slowly; no "
                      "pacer can cure those.");
}

} // namespace

std::optional<Finding> offRateFinding(DeltaSpan deltas, double askedHz)
{
    const double typical = typicalDelta(deltas);
    const double reach = std::max(typical / 2, 1.1 * coarseTick(deltas));
    double time = 0;
    std::int64_t frames = 0;
    for (const Nanoseconds delta : deltas) {
        if (std::abs(toSeconds(delta) - typical) < reach) {
            time += toSeconds(delta);
            ++frames;
        }
    }
    if (askedHz <= 0 || frames < 30 || time <= 0)
        return std::nullopt;
    // A coarse clock distorts the median and late frames distort the mean, so both must be off the asked
    // rate.
    const double interval = time / static_cast<double>(frames);
    const double excess = interval * askedHz - 1;
    const double tolerance = 0.003 + reach / 2 / time;
    if (std::abs(excess) < tolerance || (typical * askedHz - 1) / excess < 0.4)
        return std::nullopt;

    const Phrase message = excess < 0
                               ? Phrase::trLater("The pacer was asked for %1 and delivers %2, %3 fast.")
                               : Phrase::trLater("The pacer was asked for %1 and delivers %2, %3 slow.");
    return Finding{
        .id = "off-rate",
        .lastFrame = std::ssize(deltas),
        .message = message.text(wording::rate(askedHz), wording::rate(1 / interval, 1),
                                wording::percent(std::abs(1 / (1 + excess) - 1))),
        .evidence = Phrase::tr("Hitches aside, frames come every %1 ms, not every %2 ms.",
                               formatRounded(interval * 1000, 3), formatRounded(1000 / askedHz, 3)),
        .remedy = wording::sentences(
            {offRateCause(interval, askedHz),
             Phrase::tr("The deadline pacer holds a rate on any machine that can keep up with it.")})};
}

} // namespace loopscope
