#include "core/findings/findings.h"

#include "core/findings/stepped_run.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"
#include "core/loop/step_rule.h"

#include <algorithm>

namespace loopscope {
namespace {

std::vector<bool> ordinaryFrames(const SteppedRun& run)
{
    const double typical = typicalDelta(run.deltas);
    const double longestWait = std::max(0.06, 2.5 * run.traits.step);
    const int cap = run.isMeasured && run.totals.dropped() > 0 && run.traits.maxSteps > 1
                        ? run.traits.maxSteps
                        : std::numeric_limits<int>::max();
    std::vector<bool> ordinary(run.frames.size());
    for (std::size_t begin = 0, end = 0; begin < run.frames.size(); begin = end) {
        double waited = 0;
        for (; end < run.frames.size() && (run.frames[end].steps == 0 || run.frames[end].taken == 0); ++end)
            waited += toSeconds(run.deltas[end]);
        end = std::max(end, begin + 1);
        for (std::size_t index = std::max<std::size_t>(begin, 1); index < end; ++index)
            ordinary[index] = !run.frames[index].isUnlogged && !run.frames[index - 1].isUnlogged &&
                              waited <= longestWait && run.frames[index].steps < cap &&
                              toSeconds(run.deltas[index]) <= 2.5 * typical;
    }
    return ordinary;
}

/// Works out from a log's steps how much of the clock earns one, and so which `fixed` loop is nearest.
void fitLoopToSteps(SteppedRun& run, std::span<const float> drained)
{
    double clock = 0;
    double steps = 0;

    for (std::size_t index = 0; index < run.frames.size(); ++index) {
        clock += run.isOrdinary[index] ? drained[index] : 0;
        steps += run.isOrdinary[index] ? run.frames[index].steps : 0;
        // A game that takes its steps unevenly has an accumulator, whether or not it logs that.
        run.traits.accumulates =
            run.traits.accumulates ||
            (run.frames[index].steps != 1 && (run.isOrdinary[index] || run.frames[index].steps > 1));
    }
    run.clockStep = steps > 0 && clock > 0 ? clock / steps : std::max(run.traits.step, 1e-4);
    // Without the accumulator the count is only good to a step or two, so a nearly right rate is right.
    const bool isNearlyRight = !run.stretch.start.traits().accumulates &&
                               std::abs(clock - steps * run.traits.step) < 2 * run.traits.step;
    if (run.traits.step > 0 && (isNearlyRight || !run.traits.accumulates))
        run.clockStep = run.traits.step;
    const bool dropped = run.totals.dropped() > 0;
    run.loop.settings.set(
        "rate", std::clamp(std::round(100 / run.clockStep) / 100, limits::lowestRate, limits::highestRate));
    // The most steps that were seen are its limit only if it threw time away.
    run.traits.maxSteps += dropped ? 0 : 1;
    run.loop.settings.set("max",
                          std::min<double>(dropped ? run.traits.maxSteps : std::max(run.traits.maxSteps, 5),
                                           run.loop.settings.find("max")->most));
    run.loop.settings.set("interpolate", run.traits.interpolates ? 1 : 0);
}

SteppedRun stepThrough(const LaneStretch& stretch)
{
    const bool isMeasured = !stretch.start.stepper();
    const LoopSpec loop = LoopSpec::parse(isMeasured ? "fixed" : stretch.start.loopName());
    SteppedRun run{.stretch = stretch,
                   .deltas = stretch.deltas,
                   .loop = loop,
                   .traits = stretch.start.traits(),
                   .clockStep = loop.info->make(loop.settings)->clockStep(),
                   .frameHz = steadyFrameRate(stretch.deltas),
                   .isMeasured = isMeasured};
    std::vector<float> drained; // of the clock, by each frame's steps
    run.frames.reserve(stretch.deltas.size());
    double leftOver = stretch.start.lastFrame().stepping.accumulator;
    run.totals = tryLoop(stretch, stretch.start.loopName(), [&](const FrameRecord& record) {
        const FrameSteps& frame = record.stepping;
        const double taken = frame.simulated() + frame.dropped + frame.accumulator - leftOver;
        run.frames.push_back({static_cast<float>(taken), static_cast<float>(frame.dropped),
                              static_cast<float>(frame.accumulator), frame.steps, frame.skipped,
                              record.unlogged.steps});
        if (isMeasured)
            drained.push_back(
                static_cast<float>(leftOver + toSeconds(frame.raw) - frame.dropped - frame.accumulator));
        leftOver = frame.accumulator;
    });
    // How a loop ends says whether it recovered, so frames after its last logged one are left out.
    while (run.frames.size() > 1 && run.frames.back().isUnlogged)
        run.frames.pop_back();
    run.deltas = run.deltas.first(run.frames.size());
    run.isOrdinary = ordinaryFrames(run);
    if (isMeasured)
        fitLoopToSteps(run, drained);
    return run;
}

/// A measured loop cannot be run again with other settings, so its remedies were tried on a model.
void sayWhatWasModelled(LoopReview& review)
{
    for (Finding& finding : review.findings) {
        if (!review.behavesAs.empty())
            finding.evidence =
                wording::sentences({finding.evidence, Phrase::tr("This behaves as %1.", review.behavesAs)});
        if (finding.suggestedLoop)
            finding.remedy =
                wording::sentences({finding.remedy, Phrase::tr("That was tried on %1, not on your own loop.",
                                                               *finding.suggestedLoop)});
    }
}

std::vector<Finding> findingsOfRun(const SteppedRun& run)
{
    std::vector<Finding> findings;
    const std::optional<Finding> spiral = spiralFinding(run);
    if (spiral)
        findings.push_back(*spiral);
    if (auto dropped = droppedTimeFinding(run, spiral.has_value()))
        findings.push_back(std::move(*dropped));
    // Beside a spiral, uneven steps are a symptom, and advice on them would mislead.
    if (spiral)
        return findings;
    if (auto limit = frameLimitFinding(run))
        findings.push_back(std::move(*limit));
    if (!run.emptiesAccumulator()) // its steps have no rate of their own
        std::ranges::move(judderFindings(run), std::back_inserter(findings));
    // In a game's own loop the wrong speed is the bug, and any judder follows from it.
    if (auto speed = wrongSpeedFinding(run))
        findings.insert(run.isMeasured ? findings.begin() : findings.end(), std::move(*speed));
    return findings;
}

} // namespace

LoopReview reviewLoop(const LaneStretch& stretch)
{
    const SteppedRun run = stepThrough(stretch);
    if (run.isMeasured && run.totals.steps() == 0)
        return {};
    LoopReview review{findingsOfRun(run)};
    for (Finding& finding : review.findings) {
        if (finding.suggestedLoop && !finding.statesPrice)
            finding.remedy = wording::sentences(
                {finding.remedy, describePrice(run.totals, tryLoop(stretch, *finding.suggestedLoop))});
    }
    if (run.isMeasured) {
        review.behavesAs = equivalentLoop(run);
        sayWhatWasModelled(review);
    }
    return review;
}

} // namespace loopscope
