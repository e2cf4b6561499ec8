#include "core/findings/cadence.h"
#include "core/findings/findings.h"
#include "core/findings/loop_change.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"

namespace loopscope {
namespace {

/// Smoothing is worth naming if it leaves less than this share of the animation error.
constexpr double smoothedShare = 0.6;

/// The loop with interpolation on and its steps unchanged, so that all of its error is the clock's.
LoopChange interpolating(const LoopSpec& loop)
{
    const LoopChange same{loop.text()};
    return Stepper(same.spec).traits().interpolates ? same : changeToInterpolatedDrawing(loop).value_or(same);
}

/// Puts first a setting of the engine's own that smooths these frames. False if it has none.
bool offerOwnSmoothing(Finding& finding, const LaneStretch& stretch, const LoopSpec& loop,
                       const Smoothness& unsmoothed)
{
    for (const auto& setting : {changeOption(loop, "smoothing", 1), changeOption(loop, "vsync", 0),
                                changeOption(loop, "display", std::round(stretch.displayHz()))}) {
        if (!setting)
            continue;
        const LoopChange drawing = interpolating(LoopSpec::parse(setting->spec));
        if (!hasLessError(tryLoop(stretch, drawing.spec), unsmoothed, smoothedShare))
            continue;
        const Smoothness before = tryLoop(stretch, loop.text());
        for (const LoopChange& change :
             {*setting, LoopChange{drawing.spec, wording::sentences({setting->advice, drawing.advice})}}) {
            const Smoothness after = tryLoop(stretch, change.spec);
            if (!hasLessError(after, before, smoothedShare))
                continue;
            finding.suggestedLoop = change.spec;
            finding.remedy = wording::sentences({change.advice,
                                                 Phrase::tr("That cuts the animation error from %1 to %2.",
                                                            wording::total(*before.animationError()),
                                                            wording::total(*after.animationError())),
                                                 describePrice(before, after), finding.remedy});
            return true;
        }
    }
    return false;
}

/// Offers what does much better on these frames than a loop that trusts its clock: an engine's own smoothing,
/// or else the best loop that smooths.
void offerSmoothing(Finding& finding, const LaneStretch& stretch)
{
    if (stretch.displayHz() <= 0 && !stretch.start.display().times) {
        finding.remedy = wording::sentences(
            {finding.remedy, Phrase::tr("A loop that smooths its deltas, such as smooth, may also help. The "
                                        "figures here cannot show "
                                        "that, since they take each picture to appear at its timestamp.")});
        return;
    }
    const LoopSpec loop = LoopSpec::parse(stretch.start.loopName());
    const Smoothness trusting = tryLoop(stretch, trustingLoop);
    if (loop.info->isEngine) {
        const Smoothness own = tryLoop(stretch, interpolating(loop).spec);
        if (offerOwnSmoothing(finding, stretch, loop, own))
            return;
        if (hasLessError(own, trusting, smoothedShare)) {
            finding.remedy = wording::sentences(
                {Phrase::tr("%1 already smooths these deltas.", loop.info->id), finding.remedy});
            return;
        }
    }
    const auto [spec, smoothed] = bestSmoothing(stretch);
    if (!hasLessError(smoothed, trusting, smoothedShare))
        return;
    finding.suggestedLoop = spec;
    const std::string before = wording::total(*trusting.animationError());
    const std::string after = wording::total(*smoothed.animationError());
    finding.remedy = wording::sentences(
        {finding.remedy,
         stretch.displayHz() > 0 ? Phrase::tr("Or smooth the deltas: on a display of %1, a loop that trusts "
                                              "this clock has an animation error of %2, and %3 has %4.",
                                              wording::rate(stretch.displayHz()), before, spec, after)
                                 : Phrase::tr("Or smooth the deltas: against the real display times, a loop "
                                              "that trusts this clock has an "
                                              "animation error of %1, and %2 has %3.",
                                              before, spec, after),
         describePrice(trusting, smoothed),
         loop.info->isEngine
             ? Phrase::tr("No setting of %1 does that here, so it takes a loop of your own.", loop.info->id)
             : ""});
}

Finding coarseClockFinding(const LaneStretch& stretch, double tick, const Cadence& cadence)
{
    Finding finding{
        .id = "coarse-clock",
        .lastFrame = std::ssize(stretch.deltas),
        .message = Phrase::tr("The clock ticks only every %1, so the deltas jump between its multiples.",
                              wording::duration(tick)),
        .evidence =
            Phrase::tr("The deltas are whole multiples of %1, and any of them can be wrong by that much.",
                       wording::duration(tick)),
        .remedy =
            Phrase::tr("Read a finer clock, such as std::chrono::steady_clock, SDL_GetPerformanceCounter "
                       "or Time.get_ticks_usec, and keep its fractions.")};
    if (cadence.share > 0.5)
        offerSmoothing(finding, stretch);
    else
        finding.remedy = wording::sentences(
            {finding.remedy,
             Phrase::tr(
                 "The frames keep to no steady rate, so no loop can recover what the clock left out.")});
    return finding;
}

Finding timestampNoiseFinding(const LaneStretch& stretch, const Cadence& cadence)
{
    const double frameHz = steadyFrameRate(stretch.deltas);
    Finding finding{
        .id = "timestamp-noise",
        .firstFrame = static_cast<std::int64_t>(cadence.noisyBegin) + 1,
        .lastFrame = static_cast<std::int64_t>(cadence.noisyEnd),
        .message = Phrase::tr("The frames keep a steady %1, but their timestamps are noisy, so a loop that "
                              "trusts its deltas moves unevenly.",
                              wording::rate(frameHz > 0 ? frameHz : 1 / cadence.period)),
        .evidence =
            Phrase::tr("Half of the deltas are more than %1 from %2, yet the errors cancel and never add up.",
                       wording::duration(cadence.noise), wording::duration(cadence.period)),
        .remedy = Phrase::tr("Take each frame's time from the display (its presentation or animation-frame "
                             "timestamp), not from a clock read during the frame.")};
    offerSmoothing(finding, stretch);
    return finding;
}

} // namespace

std::vector<Finding> clockFindings(const LaneStretch& stretch, double tick)
{
    const DeltaSpan deltas = stretch.deltas;
    const Cadence cadence = findCadence(deltas, tick);
    std::vector<Finding> findings;
    if (tick > 0)
        findings.push_back(coarseClockFinding(stretch, tick, cadence));
    if (deltas.size() >= framesToFindAll && cadence.noisyShare > 0.34 && cadence.share > 0.5) {
        // Display times can show that the screen really was that uneven. Then smoothing does not help, and it
        // is no noise.
        Finding noise = timestampNoiseFinding(stretch, cadence);
        if (stretch.start.display().basis != LaneDisplay::Measured ||
            hasLessError(bestSmoothing(stretch).totals, tryLoop(stretch, trustingLoop), smoothedShare))
            findings.push_back(std::move(noise));
    }
    if (auto mismatch = displayMismatchFinding(deltas, stretch.displayHz()))
        findings.push_back(std::move(*mismatch));
    return findings;
}

} // namespace loopscope
