#include "core/findings/causes.h"
#include "core/findings/findings.h"
#include "core/findings/wording.h"

#include <numeric>

namespace loopscope {
namespace {

/// The frame time above which frames are slow beside ones of `usual` seconds.
double slowerThan(double usual)
{
    return std::max(1.5 * usual, usual + 0.003);
}

/// Indexes of frames, from `begin` up to `end`.
struct PaceBlock {
    std::size_t begin = 0;
    std::size_t end = 0;
    double usual = 0; ///< its median frame, in seconds
};

/// Blocks of about equal time, so that a menu at a thousand frames a second does not outvote the game.
std::vector<PaceBlock> paceBlocks(DeltaSpan deltas)
{
    constexpr Nanoseconds shortest = std::chrono::milliseconds(250);
    constexpr std::size_t fewestFrames = 5;
    std::vector<PaceBlock> blocks;
    std::vector<Nanoseconds> sample;
    Nanoseconds length{};
    for (std::size_t index = 0, begin = 0; index < deltas.size(); ++index) {
        length += deltas[index];
        if (length < shortest || index + 1 - begin < fewestFrames)
            continue;
        // Frames are taken in pairs, since with frame generation they are long and short by turns.
        sample.clear();
        for (std::size_t at = begin; at < index; at += 1 + (index - begin) / 12)
            sample.push_back((deltas[at] + deltas[at + 1]) / 2);
        const auto middle = sample.begin() + (std::ssize(sample) - 1) / 2;
        std::ranges::nth_element(sample, middle);
        blocks.push_back({begin, index + 1, toSeconds(*middle)});
        begin = index + 1;
        length = {};
    }
    return blocks;
}

std::vector<double> pacesOf(const std::vector<PaceBlock>& blocks)
{
    std::vector<double> paces(blocks.size());
    std::ranges::transform(blocks, paces.begin(), &PaceBlock::usual);
    return paces;
}

/// Moves the ends of a run of blocks to its first and last slow frame.
PaceBlock fittedToFrames(PaceBlock stretch, DeltaSpan deltas, double limit)
{
    const auto isSlow = [&](std::size_t index) { return toSeconds(deltas[index]) > limit; };
    while (stretch.begin > 0 && isSlow(stretch.begin - 1))
        --stretch.begin;
    while (stretch.begin + 1 < stretch.end && !isSlow(stretch.begin))
        ++stretch.begin;
    while (stretch.end < deltas.size() && isSlow(stretch.end))
        ++stretch.end;
    while (stretch.end > stretch.begin + 1 && !isSlow(stretch.end - 1))
        --stretch.end;
    return stretch;
}

/// Runs of slow blocks. A single quicker block does not end one.
std::vector<PaceBlock> slowRuns(const std::vector<PaceBlock>& blocks, DeltaSpan deltas, double limit)
{
    std::vector<PaceBlock> runs;
    for (std::size_t first = 0, last = 0; first < blocks.size(); first = last + 1) {
        last = first;
        if (blocks[first].usual <= limit)
            continue;
        int slow = 1;
        for (std::size_t next = first + 1; next < blocks.size() && next <= last + 2; ++next) {
            last = blocks[next].usual > limit ? next : last;
            slow += last == next ? 1 : 0;
        }
        if (slow >= 3)
            runs.push_back(fittedToFrames({blocks[first].begin, blocks[last].end}, deltas, limit));
    }
    return runs;
}

} // namespace

std::optional<PaceRange> unsteadyPace(DeltaSpan deltas)
{
    std::vector<double> paces = pacesOf(paceBlocks(deltas));
    if (paces.size() < 8)
        return std::nullopt;
    const double slowest = std::ranges::max(paces);
    const double quick = quantileOf(std::move(paces), 0.1);
    return quick > 0 && slowest > slowerThan(quick) ? std::optional(PaceRange{1 / slowest, 1 / quick})
                                                    : std::nullopt;
}

std::vector<Finding> slowStretchFindings(DeltaSpan deltas, const Measurements* capture)
{
    const std::vector<PaceBlock> blocks = paceBlocks(deltas);
    if (blocks.size() < 8)
        return {};
    const double usual = quantileOf(pacesOf(blocks), 0.35);
    const double total = toSeconds(std::reduce(deltas.begin(), deltas.end()));

    std::vector<Finding> findings;
    for (const PaceBlock& run : slowRuns(blocks, deltas, slowerThan(usual))) {
        const DeltaSpan frames = deltas.subspan(run.begin, run.end - run.begin);
        const double seconds = toSeconds(std::reduce(frames.begin(), frames.end()));
        const double mean = seconds / static_cast<double>(frames.size());
        const double elsewhere =
            (total - seconds) / static_cast<double>(std::max<std::size_t>(deltas.size() - frames.size(), 1));
        // Frames that are uneven throughout have slower patches by chance, which the mean of the rest shows.
        if (seconds < 1 || mean < 1.4 * std::max(elsewhere, usual) || usual <= 0)
            continue;
        // Most of a capture at 60 fps or more is the game, and the quicker rest is a menu with no limit.
        if (seconds > total / 2 && mean < 1.0 / 55)
            continue;
        const auto cause = capture != nullptr ? causeOfStretch(*capture, run.begin, run.end - 1, mean - usual)
                                              : std::nullopt;
        findings.push_back(
            {.id = "slow-stretch",
             .firstFrame = static_cast<std::int64_t>(run.begin) + 1,
             .lastFrame = static_cast<std::int64_t>(run.end),
             .message =
                 wording::sentences({Phrase::tr("For %1 the game runs at %2 fps, where it otherwise has %3.",
                                                wording::duration(seconds), wording::number(1 / mean),
                                                wording::number(1 / usual)),
                                     cause ? cause->sentence : ""}),
             .evidence = Phrase::tr("These %1 frames take %2 on average, and the usual frame takes %3.",
                                    frames.size(), wording::duration(mean), wording::duration(usual)),
             .remedy = Phrase::tr("No loop can cure this. Profile the game there. Under vsync, a frame that "
                                  "is only a little over its budget is enough to halve the rate."),
             .cause = cause ? cause->channel : "",
             .harm = seconds - usual * static_cast<double>(frames.size())});
    }
    constexpr std::size_t listed = 5;
    if (findings.size() > listed) {
        std::ranges::stable_sort(findings, std::greater(), &Finding::harm);
        Finding& least = findings[listed - 1];
        least.evidence =
            wording::sentences({least.evidence, Phrase::tr("Milder slow stretches that are not listed: %1.",
                                                           findings.size() - listed)});
        findings.resize(listed);
        std::ranges::sort(findings, {}, &Finding::firstFrame);
    }
    return findings;
}

} // namespace loopscope
