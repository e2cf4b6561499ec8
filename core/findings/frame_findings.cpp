#include "core/findings/findings.h"

#include "core/findings/cadence.h"
#include "core/findings/hitches.h"
#include "core/findings/loop_change.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"

namespace loopscope {
namespace {

/// Smoothing is worth naming if it leaves less than this share of the animation error.
constexpr double smoothedShare = 0.6;

/// With interpolation on, so that all of the error is the clock's.
double errorFromClock(DeltaSpan frames, std::string_view spec, double displayHz)
{
    const auto interpolating = changeOption(LoopSpec::parse(spec), "interpolate", 1);
    return tryLoop(frames, Stepper(interpolating ? interpolating->spec : spec), displayHz).animationError;
}

/// Puts first a setting of the engine's own that smooths these frames. False if it has none.
bool offerOwnSmoothing(Finding& finding, DeltaSpan frames, const LoopSpec& loop, double displayHz)
{
    const double before = errorFromClock(frames, loop.text(), displayHz);
    for (const auto& change : {changeOption(loop, "smoothing", 1), changeOption(loop, "vsync", 0),
                               changeOption(loop, "display", std::round(displayHz))}) {
        const double after = change ? errorFromClock(frames, change->spec, displayHz) : before;
        if (after >= smoothedShare * before)
            continue;
        finding.suggestedLoop = change->spec;
        finding.remedy =
            wording::sentences({change->advice,
                                phrase("That cuts the animation error that the clock causes from %1 to %2.",
                                       wording::duration(before), wording::duration(after)),
                                finding.remedy});
        return true;
    }
    return false;
}

/// Offers what does much better on these frames than a loop that trusts its clock: an engine's own smoothing,
/// or else `steady`.
void offerSmoothing(Finding& finding, DeltaSpan deltas, const LoopSpec& loop, double displayHz)
{
    const DeltaSpan frames = trialFrames(deltas, static_cast<std::size_t>(finding.firstFrame));
    const double trusting = errorFromClock(frames, trustingLoop, displayHz);
    if (loop.info->isEngine) {
        if (offerOwnSmoothing(finding, frames, loop, displayHz))
            return;
        if (const double own = errorFromClock(frames, loop.text(), displayHz);
            own < smoothedShare * trusting) {
            finding.remedy = wording::sentences(
                {phrase("%1 already smooths these deltas, which cuts the animation error that the clock "
                        "causes from %2 to %3.",
                        loop.info->id, wording::duration(trusting), wording::duration(own)),
                 finding.remedy});
            return;
        }
    }
    const double smoothed = errorFromClock(frames, "steady", displayHz);
    if (smoothed >= smoothedShare * trusting)
        return;
    finding.suggestedLoop = "steady";
    finding.remedy = wording::sentences(
        {finding.remedy,
         phrase("Or smooth the deltas: a loop that trusts this clock has an animation error of %1, and "
                "steady has %2.",
                wording::duration(trusting), wording::duration(smoothed)),
         loop.info->isEngine
             ? phrase("No setting of %1 does that here, so it takes a loop of your own.", loop.info->id)
             : ""});
}

/// The display that the window and `stats` propose, so that the figures quoted are the ones seen there.
double rateOfCadence(DeltaSpan deltas, const Cadence& cadence)
{
    const double display = guessDisplay(deltas);
    return display > 0 ? display : 1 / cadence.period;
}

Finding coarseClockFinding(DeltaSpan deltas, double tick, const Cadence& cadence, const LoopSpec& loop)
{
    Finding finding{
        .id = "coarse-clock",
        .lastFrame = std::ssize(deltas),
        .message = phrase("The clock ticks only every %1, so the deltas jump between its multiples.",
                          wording::duration(tick)),
        .evidence = phrase("The deltas are whole multiples of %1, and any of them can be wrong by that much.",
                           wording::duration(tick)),
        .remedy = phrase("Read a finer clock, such as std::chrono::steady_clock, SDL_GetPerformanceCounter "
                         "or Time.get_ticks_usec, and keep its fractions.")};
    if (cadence.share > 0.5)
        offerSmoothing(finding, deltas, loop, rateOfCadence(deltas, cadence));
    else
        finding.remedy = wording::sentences(
            {finding.remedy,
             phrase("The frames keep to no steady rate, so no loop can recover what the clock left out.")});
    return finding;
}

Finding timestampNoiseFinding(DeltaSpan deltas, const Cadence& cadence, const LoopSpec& loop)
{
    const double display = rateOfCadence(deltas, cadence);
    Finding finding{
        .id = "timestamp-noise",
        .firstFrame = static_cast<std::int64_t>(cadence.noisyBegin) + 1,
        .lastFrame = static_cast<std::int64_t>(cadence.noisyEnd),
        .message = phrase("The frames keep a steady %1, but their timestamps are noisy, so a loop that "
                          "trusts its deltas moves unevenly.",
                          wording::rate(display)),
        .evidence =
            phrase("Half of the deltas are more than %1 from %2, yet the errors cancel and never add up.",
                   wording::duration(cadence.noise), wording::duration(cadence.period)),
        .remedy = phrase("Take each frame's time from the display (its presentation or animation-frame "
                         "timestamp), not from a clock read during the frame.")};
    offerSmoothing(finding, deltas, loop, display);
    return finding;
}

} // namespace

std::vector<Finding> frameFindings(DeltaSpan deltas, std::string_view spec)
{
    const LoopSpec loop = LoopSpec::parse(spec);
    const double tick = coarseTick(deltas);
    const Cadence cadence = findCadence(deltas, tick);
    std::vector<Finding> findings = hitchFindings(deltas, tick);
    if (tick > 0)
        findings.push_back(coarseClockFinding(deltas, tick, cadence, loop));
    if (deltas.size() >= framesToFindAll && cadence.noisyShare > 0.34 && cadence.share > 0.5)
        findings.push_back(timestampNoiseFinding(deltas, cadence, loop));
    return findings;
}

} // namespace loopscope
