#include "core/findings/review.h"

#include "core/findings/cadence.h"
#include "core/findings/wording.h"

#include "core/run/measured_loop.h"
#include <cmath>

namespace loopscope {
namespace {

bool hasFinding(const Review& review, std::string_view id)
{
    return std::ranges::count(review.findings, id, &Finding::id) > 0;
}

void noteWhatWasSkipped(Review& review, const Measurements* capture)
{
    const auto frames = static_cast<std::size_t>(review.statistics.frames);
    const auto skipUnless = [&](const char* id, bool isEnough) {
        if (!isEnough && !hasFinding(review, id))
            review.notChecked.emplace_back(id);
    };
    skipUnless("hitch", frames >= framesToFindHitches && !review.isSampled);
    skipUnless("slow-stretch", frames >= 40 && review.statistics.durationS >= 2 && !review.isSampled);
    skipUnless("coarse-clock", frames >= 30 && !review.isSampled);
    skipUnless("timestamp-noise", frames >= framesToFindAll && !review.isSampled);
    if (capture == nullptr)
        return;
    for (const char* id : {"never-shown", "display-freeze"}) {
        if (review.displayed)
            skipUnless(id, frames >= framesToFindHitches);
        else
            review.notMeasured.emplace_back(id);
    }
    if (capture->channelFor({Channel::Role::GpuBusy, Channel::Role::GpuLoad}) != nullptr)
        skipUnless("gpu-bound", frames >= framesToFindHitches);
    else
        review.notMeasured.emplace_back("gpu-bound");
}

/// A poor clock makes deltas uneven where the frames are not, and has a finding of its own.
bool isOnlyTheClock(const Review& review, DeltaSpan deltas, double tick)
{
    const double slow = percentileMs(deltas, 0.9);
    return (hasFinding(review, "coarse-clock") && slow - review.statistics.p10Ms < 2.1 * tick * 1000) ||
           (hasFinding(review, "timestamp-noise") && slow < 1.5 * review.statistics.p50Ms);
}

bool hasUnlikelyUnit(const FrameStatistics& of)
{
    return of.p50Ms < 0.11 || of.p50Ms > 1000;
}

/// What is amiss and yet makes no finding; empty if nothing.
std::string otherFault(const Review& review)
{
    const FrameStatistics& of = review.statistics;
    const auto ms = [](double value) { return wording::duration(value / 1000); };
    if (review.isUneven)
        return Phrase::tr(
            "The frame times are uneven throughout: the median is %1, and 1 in 100 takes %2 or more.",
            ms(of.p50Ms), ms(of.p99Ms));
    if (!review.findings.empty() || of.frames == 0)
        return {};
    if (hasUnlikelyUnit(of))
        return Phrase::tr("The usual frame takes %1, which is unlikely: check the unit.", ms(of.p50Ms));
    if (const auto& pace = review.unsteadyPace)
        return Phrase::tr("The frame rate is not steady: it ranges from %1 to %2 fps.",
                          wording::number(pace->lowestFps), wording::number(pace->highFps));
    if (of.p99Ms >= std::max(1.9 * of.p50Ms, of.p50Ms + 1.5))
        return Phrase::tr("The frame times vary widely: the median is %1, and 1 in 100 takes %2 or more.",
                          ms(of.p50Ms), ms(of.p99Ms));
    if (review.isBudgetGiven && review.lateMsPerS >= 1)
        return Phrase::tr("The frames miss their budget of %1, by %2 in each second.", ms(review.budgetMs),
                          ms(review.lateMsPerS));
    const DisplayStatistics shown = review.displayed.value_or(DisplayStatistics());
    const double pictureMs = shown.fps > 0 ? 1000 / shown.fps : 0;
    if (shown.animationErrorMs > std::max(pictureMs / 4, 1.0))
        return Phrase::tr("Motion on the screen is uneven: each picture is off by %1 on average.",
                          ms(shown.animationErrorMs));
    if (shown.maxMs > std::max(2.5 * pictureMs, pictureMs + 20))
        return Phrase::tr("The frames are even, but one picture stayed on the screen for %1.",
                          ms(shown.maxMs));
    return {};
}

/// What each kind of finding is called in a verdict.
std::string inVerdict(const Review& review, const Finding& worst)
{
    if (worst.id == "hitch")
        return review.hitches == 1 ? Phrase::tr("a hitch") : Phrase::tr("%1 hitches", review.hitches);
    const bool isOne = std::ranges::count(review.findings, worst.id, &Finding::id) == 1;
    if (worst.id == "slow-stretch")
        return isOne ? Phrase::tr("a slow stretch") : Phrase::tr("slow stretches");
    if (worst.id == "display-freeze")
        return isOne ? Phrase::tr("a freeze of the screen") : Phrase::tr("freezes of the screen");
    if (worst.id == "never-shown")
        return Phrase::tr("%1 frames that were never shown", review.displayed->dropped);
    if (worst.id == "gpu-bound")
        return Phrase::tr("a GPU bottleneck");
    if (worst.id == "coarse-clock")
        return Phrase::tr("a coarse clock");
    if (worst.id == "timestamp-noise")
        return Phrase::tr("noisy timestamps");
    if (worst.id == "display-mismatch")
        return Phrase::tr("frames that do not keep to the display");
    if (worst.id == "wrong-speed")
        return Phrase::tr("a wrong game speed");
    if (worst.id == "spiral")
        return Phrase::tr("a loop that cannot keep up");
    if (worst.id == "dropped-time")
        return Phrase::tr("time that the loop threw away");
    return Phrase::tr("steps that do not fit the frames");
}

void reviewOwnLoop(Review& review, const LaneStretch& frames, const Measurements& log)
{
    const LaneChoice lane{
        .loop = "", .hasScene = false, .givenSteps = MeasuredLoop(std::string(measuredId), log).steps()};
    LoopReview own = reviewLoop({.deltas = log.deltas,
                                 .start = Lane(lane, {.frames = frames.start.frames()}),
                                 .checkpoint = frames.checkpoint});
    review.ownLoopFindings = own.findings.size();
    review.findings = std::move(own.findings);
    review.behavesAs = std::move(own.behavesAs);
}

std::string describeFindings(const Review& review)
{
    std::vector<std::string> kinds;
    for (const Finding& finding : worstFirst(review.findings)) {
        if (const std::string words = inVerdict(review, finding); std::ranges::count(kinds, words) == 0)
            kinds.push_back(words);
    }
    if (kinds.size() <= 1)
        return kinds.empty() ? "" : Phrase::tr("Found %1.", kinds.front());
    const std::string last = kinds.back();
    kinds.pop_back();
    return Phrase::tr("Found %1 and %2.", joined(kinds), last);
}

} // namespace

Review reviewFrames(const LaneStretch& stretch, const Measurements* capture, std::optional<double> budgetMs)
{
    const DeltaSpan deltas = capture != nullptr ? capture->deltas : stretch.deltas;
    Review review{.statistics = frameStatistics(deltas)};
    review.budgetMs = budgetMs.value_or(review.statistics.p10Ms);
    review.isBudgetGiven = budgetMs.has_value();
    review.lateMsPerS = lateMsPerSecond(deltas, review.budgetMs);
    if (capture != nullptr) {
        review.isSampled = capture->isSampled;
        review.warnings = capture->warnings;
        if (capture->times.isSound())
            review.displayed = capture->times.statistics();
        if (capture->loop.isComplete())
            reviewOwnLoop(review, stretch, *capture);
    }
    const auto add = [&](std::vector<Finding> more) {
        std::ranges::move(more, std::back_inserter(review.findings));
    };

    // A slow sample is a slow frame, but samples say nothing of how frames follow one another.
    const double tick = review.isSampled ? 0 : coarseTick(deltas);
    const std::vector<Finding> slow =
        review.isSampled ? std::vector<Finding>() : slowStretchFindings(deltas, capture);
    Hitches hitches = findHitches(deltas, tick, slow, capture);
    review.hitches = hitches.count;
    add(std::move(hitches.findings));
    if (!review.isSampled)
        add(clockFindings(stretch, tick));
    add(slow);
    if (review.displayed)
        add(screenFindings(*capture));
    if (const auto bound = capture != nullptr ? gpuBoundFinding(*capture) : std::nullopt)
        add({*bound});

    review.isUneven = isUnevenThroughout(deltas) && !isOnlyTheClock(review, deltas, tick);
    review.unsteadyPace = review.isSampled ? std::nullopt : unsteadyPace(deltas);
    noteWhatWasSkipped(review, capture);
    return review;
}

std::vector<Finding> worstFirst(std::vector<Finding> findings)
{
    std::ranges::stable_sort(findings, std::greater(), &Finding::harm);
    return findings;
}

bool Review::isClear() const
{
    return findings.empty() && otherFault(*this).empty() && notChecked.empty();
}

std::string Review::verdict() const
{
    if (statistics.frames == 0)
        return Phrase::tr("There are no frames to judge.");
    if (isClear())
        return Phrase::tr("Nothing wrong was found in these frames.");
    std::vector<std::string> parts{describeFindings(*this), otherFault(*this)};
    if (isSampled)
        parts.push_back(
            Phrase::tr("These are samples, which can miss any hitch. Record every frame to be sure."));
    else if (findings.empty() && parts.back().empty() && !notChecked.empty() && !hasUnlikelyUnit(statistics))
        parts.push_back(Phrase::tr(
            "There are too few frames to judge. Record 2 seconds and %1 frames, or more.", framesToFindAll));
    return wording::sentences(parts);
}

std::string Review::headline() const
{
    if (statistics.durationS <= 0)
        return {};
    std::vector<std::string> parts{Phrase::tr("The game made %1 fps, with a 1% low of %2 fps.",
                                              wording::number(statistics.fps),
                                              wording::number(statistics.low1Fps))};
    if (displayed && displayed->fps > 0 && !std::isnan(displayed->animationErrorMs))
        parts.push_back(
            Phrase::tr("The screen showed %1 fps, with a latency of %2 and an animation error of %3.",
                       wording::number(displayed->fps), wording::duration(displayed->latencyMs / 1000),
                       wording::duration(displayed->animationErrorMs / 1000)));
    if (!behavesAs.empty())
        parts.push_back(Phrase::tr("Its loop behaves as %1.", behavesAs));
    return wording::sentences(parts);
}

std::string Review::gaps() const
{
    const auto lacks = [&](const char* id) { return std::ranges::count(notMeasured, id) > 0; };
    return wording::sentences(
        {isUneven ? Phrase::tr("Slow frames among others like them do not count as hitches.") : "",
         notChecked.empty()
             ? ""
             : Phrase::tr("These frames are too few or too coarse to look for: %1.", joined(notChecked)),
         lacks("never-shown") ? Phrase::tr("Without display times, what the screen showed is not known.")
                              : "",
         lacks("gpu-bound") ? Phrase::tr("The capture does not say how busy the GPU was.") : ""});
}

} // namespace loopscope
