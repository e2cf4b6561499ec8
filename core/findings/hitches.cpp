#include "core/findings/cadence.h"
#include "core/findings/causes.h"
#include "core/findings/findings.h"
#include "core/findings/recurrence.h"
#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>
#include <map>

namespace loopscope {
namespace {

/// Long frames that come close together, and so are felt as one stall. The doubles are seconds.
struct HitchBurst {
    std::size_t first = 0;
    std::size_t last = 0;
    int frames = 0;
    double start = 0;
    double lastStart = 0;
    std::size_t worst = 0; ///< the longest frame
    double longest = 0;
    double usual = 0; ///< the frames around it
    double excess = 0;
};

constexpr double hitchRatio = 1.7;
constexpr Nanoseconds shortestHitch = std::chrono::milliseconds(8);

struct HitchThreshold {
    double usual = 0;
    double least = 0;
};

/// A hitch is long against its neighbours' median, and also against how much they vary.
HitchThreshold thresholdAmong(DeltaSpan neighbours, double tick)
{
    std::vector<Nanoseconds> sorted(neighbours.begin(), neighbours.end());
    std::ranges::sort(sorted);
    const auto quartile = [&](std::size_t which) {
        return toSeconds(sorted[(sorted.size() - 1) * which / 4]);
    };
    const double usual = quartile(2);
    return {usual, std::max({hitchRatio * usual, quartile(3) + 3 * (quartile(3) - quartile(1)),
                             usual + 1.5 * tick, usual + 0.004, toSeconds(shortestHitch)})};
}

std::vector<HitchBurst> findBursts(DeltaSpan deltas, double tick)
{
    constexpr std::size_t block = 32;
    constexpr std::size_t margin = 24;
    constexpr std::size_t burstGap = 4;
    const std::size_t width = std::min(deltas.size(), block + 2 * margin);
    std::vector<HitchBurst> bursts;
    Nanoseconds clock{};
    for (std::size_t begin = 0; begin < deltas.size(); begin += block) {
        const DeltaSpan frames = deltas.subspan(begin, std::min(block, deltas.size() - begin));
        const DeltaSpan neighbours =
            deltas.subspan(std::min(begin - std::min(begin, margin), deltas.size() - width), width);
        // Counting rules out nearly every block, and is far cheaper than sorting.
        const Nanoseconds longest = std::ranges::max(frames);
        const Nanoseconds bound = fromSeconds(toSeconds(longest) / hitchRatio);
        const bool mayHitch = longest >= shortestHitch &&
                              2 * std::ranges::count_if(neighbours, [&](auto one) { return one <= bound; }) >=
                                  std::ssize(neighbours);
        const HitchThreshold threshold = mayHitch ? thresholdAmong(neighbours, tick) : HitchThreshold{};
        for (std::size_t index = begin; index < begin + frames.size(); clock += deltas[index++]) {
            if (!mayHitch || toSeconds(deltas[index]) <= threshold.least)
                continue;
            if (bursts.empty() || index > bursts.back().last + burstGap)
                bursts.push_back({.first = index, .start = toSeconds(clock), .usual = threshold.usual});
            HitchBurst& burst = bursts.back();
            burst.last = index;
            ++burst.frames;
            burst.lastStart = toSeconds(clock);
            burst.worst = toSeconds(deltas[index]) > burst.longest ? index : burst.worst;
            burst.longest = toSeconds(deltas[burst.worst]);
            burst.excess += toSeconds(deltas[index]) - threshold.usual;
        }
    }
    return bursts;
}

HitchBurst mergedBursts(std::span<const HitchBurst> bursts)
{
    HitchBurst all = bursts.front();
    for (const HitchBurst& burst : bursts.subspan(1)) {
        all.first = std::min(all.first, burst.first);
        all.last = std::max(all.last, burst.last);
        all.frames += burst.frames;
        all.worst = burst.longest > all.longest ? burst.worst : all.worst;
        all.longest = std::max(all.longest, burst.longest);
        all.excess += burst.excess;
    }
    return all;
}

/// Only a capture with display times knows whether the player saw a hitch.
std::string describeScreen(const HitchBurst& burst, const Measurements* capture)
{
    const auto picture =
        capture != nullptr ? longestPicture(*capture, burst.worst, burst.worst) : std::nullopt;
    if (!picture)
        return {};
    return *picture < 1.3 * burst.usual
               ? Phrase::tr("The screen did not stall: no picture stayed for more than %1.",
                            wording::duration(*picture))
               : Phrase::tr("On the screen, one picture stayed for %1.", wording::duration(*picture));
}

/// The cause that most of `bursts` have, in the words for the longest that has it.
std::optional<Cause> sharedCause(std::span<const HitchBurst> bursts, const Measurements* capture)
{
    if (capture == nullptr)
        return std::nullopt;
    struct Vote {
        int count = 0;
        double longest = 0;
        Cause cause;
    };
    std::map<std::string, Vote> votes;
    int asked = 0;
    for (std::size_t index = 0; index < bursts.size(); index += 1 + bursts.size() / 30, ++asked) {
        const std::optional<Cause> cause = causeOfHitch(*capture, bursts[index].worst, bursts[index].usual);
        if (!cause)
            continue;
        Vote& vote = votes[cause->channel];
        ++vote.count;
        if (bursts[index].longest > vote.longest)
            vote = {vote.count, bursts[index].longest, *cause};
    }
    for (const auto& [channel, vote] : votes) {
        if (vote.count * 2 > asked)
            return vote.cause;
    }
    return std::nullopt;
}

/// One finding for all of `bursts`.
Finding hitchFinding(std::span<const HitchBurst> bursts, const Measurements* capture,
                     const std::string& message, const std::string& advice)
{
    const HitchBurst all = mergedBursts(bursts);
    const std::optional<Cause> cause = sharedCause(bursts, capture);
    const HitchBurst& worst = *std::ranges::max_element(bursts, {}, &HitchBurst::longest);
    const Phrase evidence = all.frames > 1
                                ? Phrase::trLater("Nearby frames take %1, so these were %2 late in all.")
                                : Phrase::trLater("Nearby frames take %1, so it was %2 late.");
    return {.id = "hitch",
            .firstFrame = static_cast<std::int64_t>(all.first) + 1,
            .lastFrame = static_cast<std::int64_t>(all.last) + 1,
            .message = wording::sentences({message, cause ? cause->sentence : ""}),
            .evidence = wording::sentences(
                {evidence.text(wording::duration(all.usual), wording::duration(all.excess)),
                 describeScreen(all, capture),
                 capture != nullptr ? describeGamesWords(*capture, worst.first, worst.last) : ""}),
            .remedy = wording::sentences(
                {Phrase::tr("No loop can cure this: nothing is drawn while a frame is late."),
                 cause && !cause->advice.empty() ? cause->advice : advice}),
            .cause = cause ? cause->channel : "",
            .harm = all.excess};
}

std::string describeBurst(const HitchBurst& burst)
{
    const std::string length = wording::duration(burst.longest);
    if (burst.usual <= 0)
        return burst.frames == 1
                   ? Phrase::tr("A frame took %1.", length)
                   : Phrase::tr("%1 frames close together took up to %2.", burst.frames, length);
    const std::string times = formatRounded(burst.longest / burst.usual, 1);
    return burst.frames == 1 ? Phrase::tr("A frame took %1, %2 times the usual.", length, times)
                             : Phrase::tr("%1 frames close together took up to %2, %3 times the usual.",
                                          burst.frames, length, times);
}

/// Takes the bursts that recur at a steady period out of `bursts`.
std::vector<Finding> takeRecurring(std::vector<HitchBurst>& bursts, double frame, const Measurements* capture)
{
    std::vector<Occurrence> occurrences;
    occurrences.reserve(bursts.size());
    for (const HitchBurst& burst : bursts)
        occurrences.push_back(
            {{burst.start, burst.lastStart},
             {static_cast<double>(burst.first) * frame, static_cast<double>(burst.last) * frame}});
    std::vector<Finding> findings;
    for (Recurrence& recurrence : findRecurrences(occurrences, frame)) {
        // Work that comes every so many frames is in step with the start-up too, which is something else.
        constexpr std::size_t startUpFrames = 5;
        if (const std::vector<std::size_t>& all = recurrence.members;
            all.size() > 3 && bursts[all[0]].first < startUpFrames &&
            std::abs(std::log(bursts[all[0]].longest / bursts[all[1]].longest)) > std::log(2)) {
            recurrence.members.erase(all.begin());
            --recurrence.times;
            recurrence.period = (bursts[all.back()].start - bursts[all.front()].start) /
                                static_cast<double>(recurrence.times - 1);
        }
        std::vector<HitchBurst> members;
        std::vector<double> lengths;
        for (const std::size_t index : recurrence.members) {
            members.push_back(bursts[index]);
            lengths.push_back(bursts[index].longest);
            bursts[index].frames = 0;
        }
        const std::string every = wording::duration(recurrence.period);
        const double usual = quantileOf(lengths, 0.5);
        const double longest = std::ranges::max(lengths);
        const std::string message =
            longest < 1.2 * usual
                ? Phrase::tr("A hitch of up to %1 recurs every %2, %3 times.", wording::duration(longest),
                             every, recurrence.times)
                : Phrase::tr("A hitch of about %1 recurs every %2, %3 times. The longest took %4.",
                             wording::duration(usual), every, recurrence.times, wording::duration(longest));
        findings.push_back(hitchFinding(
            members, capture, message,
            Phrase::tr(
                "Look for work on a timer of %1, such as garbage collection, an autosave or device polling.",
                every)));
        findings.back().period = recurrence.period;
    }
    std::erase_if(bursts, [](const HitchBurst& burst) { return burst.frames == 0; });
    return findings;
}

/// At the edge of a slow stretch, its ordinary frames are long against the neighbours outside it.
bool belongsTo(const Finding& stretch, const HitchBurst& burst, DeltaSpan deltas)
{
    const auto first = static_cast<std::size_t>(stretch.firstFrame - 1);
    const auto end = static_cast<std::size_t>(stretch.lastFrame);
    return burst.worst >= first && burst.worst < end &&
           burst.longest < hitchRatio * typicalDelta(deltas.subspan(first, end - first));
}

} // namespace

Hitches findHitches(DeltaSpan deltas, double tick, std::span<const Finding> slow, const Measurements* capture)
{
    std::vector<HitchBurst> bursts = findBursts(deltas, tick);
    std::erase_if(bursts, [&](const HitchBurst& burst) {
        return std::ranges::any_of(slow,
                                   [&](const Finding& stretch) { return belongsTo(stretch, burst, deltas); });
    });
    Hitches hitches{.count = bursts.size()};
    std::vector<Finding>& findings = hitches.findings;
    if (capture == nullptr || !capture->isSampled)
        findings = takeRecurring(bursts, typicalDelta(deltas), capture);

    const std::string advice = Phrase::tr(
        "Profile the game there; loading, shader compilation and garbage collection are the usual causes.");
    constexpr std::size_t listed = 8;
    std::optional<Finding> rest;
    if (bursts.size() > listed + 1) {
        std::ranges::stable_sort(bursts, std::greater(), &HitchBurst::excess);
        const auto smaller = std::span(bursts).subspan(listed);
        rest = hitchFinding(smaller, capture,
                            Phrase::tr("%1 smaller hitches, of up to %2, come at no regular interval.",
                                       smaller.size(), wording::duration(mergedBursts(smaller).longest)),
                            advice);
        rest->harm = smaller.front().excess; // so that it stays below those that are listed
        bursts.resize(listed);
    }
    for (const HitchBurst& burst : bursts)
        findings.push_back(hitchFinding({&burst, 1}, capture, describeBurst(burst), advice));
    std::ranges::sort(findings, {}, &Finding::firstFrame);
    if (rest)
        findings.push_back(std::move(*rest));
    return hitches;
}

} // namespace loopscope
