#include "core/findings/findings.h"

#include "core/findings/hitches.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Offers `steady` if it does much better on these frames than a loop that trusts its clock.
void offerSmoothing(Finding& finding, DeltaSpan deltas, double period)
{
    const DeltaSpan frames = trialFrames(deltas, static_cast<std::size_t>(finding.firstFrame));
    const double trusting =
        tryLoop(frames, Stepper("fixed:max=100,interpolate=on"), 1 / period).animationError;
    const double smoothed = tryLoop(frames, Stepper("steady"), 1 / period).animationError;
    if (smoothed >= 0.6 * trusting)
        return;
    finding.suggestedLoop = "steady";
    finding.remedy += " Or smooth the deltas: a loop that trusts this clock has an animation error of " +
                      wording::duration(trusting) + ", and steady has " + wording::duration(smoothed) + ".";
}

Finding coarseClockFinding(DeltaSpan deltas, double tick, const Cadence& cadence)
{
    Finding finding{.id = "coarse-clock",
                    .lastFrame = std::ssize(deltas),
                    .message = "The clock ticks only every " + wording::duration(tick) +
                               ", so the deltas jump between its multiples.",
                    .evidence = "The deltas are whole multiples of " + wording::duration(tick) +
                                ", and any of them can be wrong by that much.",
                    .remedy =
                        "Read a finer clock, such as std::chrono::steady_clock, SDL_GetPerformanceCounter or "
                        "Time.get_ticks_usec, and keep its fractions."};
    if (cadence.share > 0.5)
        offerSmoothing(finding, deltas, cadence.period);
    else
        finding.remedy +=
            " The frames keep to no steady rate, so no loop can recover what the clock left out.";
    return finding;
}

Finding timestampNoiseFinding(DeltaSpan deltas, const Cadence& cadence)
{
    const double display = guessDisplay(deltas);
    const std::string rate = wording::rate(display > 0 ? display : 1 / cadence.period);
    Finding finding{.id = "timestamp-noise",
                    .firstFrame = static_cast<std::int64_t>(cadence.noisyBegin) + 1,
                    .lastFrame = static_cast<std::int64_t>(cadence.noisyEnd),
                    .message = "The frames keep a steady " + rate +
                               ", but their timestamps are noisy, so a loop "
                               "that trusts its deltas moves unevenly.",
                    .evidence = "Half of the deltas are more than " + wording::duration(cadence.noise) +
                                " from " + wording::duration(cadence.period) +
                                ", yet the errors cancel and never add up.",
                    .remedy = "Take each frame's time from the display (its presentation or animation-frame "
                              "timestamp), not from a clock read during the frame."};
    offerSmoothing(finding, deltas, cadence.period);
    return finding;
}

} // namespace

std::vector<Finding> frameFindings(DeltaSpan deltas)
{
    const double tick = coarseTick(deltas);
    const Cadence cadence = findCadence(deltas, tick);
    std::vector<Finding> findings = hitchFindings(deltas, tick);
    if (tick > 0)
        findings.push_back(coarseClockFinding(deltas, tick, cadence));
    // Fewer frames cannot tell noise that cancels from frames that differ.
    constexpr std::size_t enoughForNoise = 120;
    if (deltas.size() >= enoughForNoise && cadence.noisyShare > 0.34 && cadence.share > 0.5)
        findings.push_back(timestampNoiseFinding(deltas, cadence));
    return findings;
}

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
    // The mean is exact under a coarse clock, and the median under late frames; both must be off.
    const double interval = time / static_cast<double>(frames);
    const double excess = interval * askedHz - 1;
    const double tolerance = 0.003 + reach / 2 / time;
    if (std::abs(excess) < tolerance || (typical * askedHz - 1) / excess < 0.4)
        return std::nullopt;

    const bool wholeMs = std::abs(interval * 1000 - std::floor(1000 / askedHz)) < 0.03;
    const char* remedy = wholeMs      ? "A timer of whole milliseconds cannot make this rate. "
                         : excess < 0 ? "The wait between frames is too short. "
                         : excess < 0.25
                             ? "A pacer that waits from the end of one frame adds every delay to the next. "
                             : "Each frame's work may outlast its budget, or the display may refresh more "
                               "slowly; no pacer can cure those. ";
    return Finding{.id = "off-rate",
                   .lastFrame = std::ssize(deltas),
                   .message = "The pacer was asked for " + wording::rate(askedHz) + " and delivers " +
                              formatRounded(1 / interval, 1) + " Hz, " +
                              wording::percent(std::abs(1 / (1 + excess) - 1)) +
                              (excess < 0 ? " fast." : " slow."),
                   .evidence = "Hitches aside, frames come every " + formatRounded(interval * 1000, 3) +
                               " ms, not every " + formatRounded(1000 / askedHz, 3) + " ms.",
                   .remedy = std::string(remedy) +
                             "The deadline pacer holds a rate on any machine that can keep up with it."};
}

} // namespace loopscope
