#include "core/findings/findings.h"

#include "core/findings/cadence.h"
#include "core/findings/wording.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Long frames that come close together, and so are felt as one stall. The doubles are seconds.
struct HitchBurst {
    std::size_t first = 0;
    std::size_t last = 0;
    int frames = 0;
    double start = 0;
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
            burst.longest = std::max(burst.longest, toSeconds(deltas[index]));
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
        all.longest = std::max(all.longest, burst.longest);
        all.excess += burst.excess;
    }
    return all;
}

Finding hitchFinding(const HitchBurst& burst, std::string message, const std::string& advice)
{
    const Phrase evidence =
        burst.frames > 1
            ? Phrase::trLater(
                  "Nearby frames take %1. The picture stood still for %2 longer than it should, in all.")
            : Phrase::trLater("Nearby frames take %1. The picture stood still for %2 longer than it should.");
    return {.id = "hitch",
            .firstFrame = static_cast<std::int64_t>(burst.first) + 1,
            .lastFrame = static_cast<std::int64_t>(burst.last) + 1,
            .message = std::move(message),
            .evidence = evidence.text(wording::duration(burst.usual), wording::duration(burst.excess)),
            .remedy = wording::sentences(
                {Phrase::tr("No loop can cure this: nothing is drawn while a frame is late."), advice})};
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
std::optional<Finding> takeRecurring(std::vector<HitchBurst>& bursts)
{
    if (bursts.size() < 3)
        return std::nullopt;
    // Gaps to the next few bursts, so that a stray hitch between two regular ones does not hide the period.
    constexpr std::size_t reach = 3;
    std::vector<double> gaps;
    for (std::size_t index = 1; index < bursts.size(); ++index)
        gaps.push_back(bursts[index].start - bursts[index - 1].start);
    const double period = quantileOf(gaps, 0.65);
    const double tolerance = std::min(period / 8, period / 50 + 1.5 * bursts.front().usual);
    std::vector<bool> recurs(bursts.size());
    double total = 0;
    std::size_t matches = 0;
    for (std::size_t index = 0; index < bursts.size(); ++index) {
        for (std::size_t next = index + 1; next <= index + reach && next < bursts.size(); ++next) {
            if (const double gap = bursts[next].start - bursts[index].start;
                std::abs(gap - period) <= tolerance) {
                recurs[index] = recurs[next] = true;
                total += gap;
                ++matches;
                break;
            }
        }
    }
    if (matches * 10 < gaps.size() * 6 || matches < std::min<std::size_t>(gaps.size(), 4))
        return std::nullopt;
    std::vector<HitchBurst> regular;
    std::vector<HitchBurst> others;
    for (std::size_t index = 0; index < bursts.size(); ++index)
        (recurs[index] ? regular : others).push_back(bursts[index]);
    bursts = std::move(others);
    const HitchBurst all = mergedBursts(regular);
    const std::string every = wording::duration(total / static_cast<double>(matches));
    return hitchFinding(
        all,
        Phrase::tr("A hitch of up to %1 recurs every %2, %3 times.", wording::duration(all.longest), every,
                   regular.size()),
        Phrase::tr(
            "Look for work on a timer of %1, such as garbage collection, an autosave or device polling.",
            every));
}

} // namespace

std::size_t countHitches(DeltaSpan deltas)
{
    return findBursts(deltas, coarseTick(deltas)).size();
}

std::vector<Finding> hitchFindings(DeltaSpan deltas, double tick)
{
    std::vector<HitchBurst> bursts = findBursts(deltas, tick);
    std::vector<Finding> findings;
    if (auto recurring = takeRecurring(bursts))
        findings.push_back(std::move(*recurring));

    const std::string advice = Phrase::tr(
        "Profile the game there; loading, shader compilation and garbage collection are the usual causes.");
    constexpr std::size_t listed = 8;
    std::optional<Finding> rest;
    if (bursts.size() > listed + 1) {
        std::ranges::stable_sort(bursts, std::greater(), &HitchBurst::excess);
        const HitchBurst all = mergedBursts(std::span(bursts).subspan(listed));
        rest = hitchFinding(all,
                            Phrase::tr("%1 smaller hitches, of up to %2, come at no regular interval.",
                                       bursts.size() - listed, wording::duration(all.longest)),
                            advice);
        bursts.resize(listed);
    }
    for (const HitchBurst& burst : bursts)
        findings.push_back(hitchFinding(burst, describeBurst(burst), advice));
    std::ranges::sort(findings, {}, &Finding::firstFrame);
    if (rest)
        findings.push_back(std::move(*rest));
    return findings;
}

} // namespace loopscope
