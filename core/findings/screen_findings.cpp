#include "core/findings/causes.h"
#include "core/findings/findings.h"
#include "core/findings/wording.h"

#include <numeric>

namespace loopscope {
namespace {

/// The time between two pictures, and the indexes of their frames.
struct PictureGap {
    std::size_t from = 0;
    std::size_t to = 0;
    double seconds = 0;
    double usual = 0;
};

void forEachGap(const DisplayTimes& times, std::int64_t begin, std::int64_t end, const auto& visit)
{
    std::int64_t before = -1;
    Nanoseconds shownBefore{};
    for (std::int64_t index = std::max<std::int64_t>(begin, 0); index < std::min(end, times.size());
         ++index) {
        const FrameTimes frame = times[index];
        if (!frame.isShown())
            continue;
        if (before >= 0)
            visit(PictureGap{static_cast<std::size_t>(before), static_cast<std::size_t>(index),
                             toSeconds(frame.shown - shownBefore)});
        before = index;
        shownBefore = frame.shown;
    }
}

std::optional<Finding> neverShownFinding(const Measurements& capture)
{
    const DisplayStatistics shown = capture.times.statistics();
    const std::int64_t made = capture.times.size();
    if (shown.dropped < 5 || shown.dropped * 50 < made)
        return std::nullopt;
    Finding finding{.id = "never-shown", .lastFrame = made};
    while (capture.times[finding.firstFrame - 1].isShown())
        ++finding.firstFrame;
    while (capture.times[finding.lastFrame - 1].isShown())
        --finding.lastFrame;
    const double seconds = toSeconds(std::reduce(capture.deltas.begin(), capture.deltas.end()));
    finding.message =
        Phrase::tr("%1 of %2 frames (%3) were never shown.", shown.dropped, made,
                   wording::percent(static_cast<double>(shown.dropped) / static_cast<double>(made)));
    if (seconds > 0 && shown.fps > 0)
        finding.evidence =
            Phrase::tr("The game made %1 frames a second, and the screen showed %2.",
                       wording::number(static_cast<double>(made) / seconds), wording::number(shown.fps));
    finding.remedy = Phrase::tr(
        "A frame is dropped when a newer one is ready before the screen takes it, and motion is then uneven. "
        "Turn on vsync, or limit the frame rate to the display's. No loop can cure this.");
    return finding;
}

/// Whether the game's own frames were late enough to account for the gap, which makes it a hitch.
bool isFromLateFrames(const PictureGap& gap, DeltaSpan deltas)
{
    const std::size_t begin = gap.from - std::min(gap.from, queuedFrames);
    const DeltaSpan nearby =
        deltas.subspan(begin, std::min(gap.to + queuedFrames + 1, deltas.size()) - begin);
    return toSeconds(std::ranges::max(nearby)) - gap.usual > (gap.seconds - gap.usual) / 3;
}

std::vector<PictureGap> findFreezes(const Measurements& capture)
{
    constexpr double leastExcess = 0.045;
    constexpr std::int64_t neighbours = 40;
    std::vector<PictureGap> freezes;
    forEachGap(capture.times, 0, capture.times.size(), [&](PictureGap gap) {
        if (gap.seconds < leastExcess)
            return;
        std::vector<double> nearby;
        forEachGap(capture.times, static_cast<std::int64_t>(gap.from) - neighbours,
                   static_cast<std::int64_t>(gap.to) + neighbours,
                   [&](const PictureGap& other) { nearby.push_back(other.seconds); });
        gap.usual = quantileOf(std::move(nearby), 0.5);
        if (gap.seconds > std::max(2.5 * gap.usual, gap.usual + leastExcess) &&
            !isFromLateFrames(gap, capture.deltas))
            freezes.push_back(gap);
    });
    // Frames that go unshown at either end of the capture have a picture on only one side.
    constexpr double leastAtAnEnd = 0.25;
    const DeltaSpan deltas = DeltaSpan(capture.deltas).first(static_cast<std::size_t>(capture.times.size()));
    std::size_t first = 0;
    while (!capture.times[static_cast<std::int64_t>(first)].isShown())
        ++first;
    const auto last = static_cast<std::size_t>(capture.times.shownBefore(capture.times.size()).value_or(0));
    const double usual = typicalDelta(deltas);
    for (PictureGap gap : {PictureGap{0, first, 0, usual}, {last, deltas.size() - 1, 0, usual}}) {
        gap.seconds = toSeconds(std::reduce(deltas.begin() + static_cast<std::ptrdiff_t>(gap.from) + 1,
                                            deltas.begin() + static_cast<std::ptrdiff_t>(gap.to) + 1));
        if (gap.seconds > std::max(leastAtAnEnd, 4 * usual) && !isFromLateFrames(gap, deltas))
            freezes.push_back(gap);
    }
    return freezes;
}

Finding freezeFinding(const PictureGap& gap, DeltaSpan deltas)
{
    const std::size_t dropped = gap.to - gap.from - 1;
    const double longestFrame = toSeconds(std::ranges::max(deltas.subspan(gap.from, gap.to - gap.from + 1)));
    return {.id = "display-freeze",
            .firstFrame = static_cast<std::int64_t>(gap.from) + 2,
            .lastFrame = static_cast<std::int64_t>(gap.to) + 1,
            .message =
                Phrase::tr("The screen froze for %1 while the game went on.", wording::duration(gap.seconds)),
            .evidence = wording::sentences(
                {Phrase::tr("A picture usually stays for %1, and no frame here took over %2.",
                            wording::duration(gap.usual), wording::duration(longestFrame)),
                 dropped == 0   ? ""
                 : dropped == 1 ? Phrase::tr("One frame was never shown.")
                                : Phrase::tr("%1 frames in a row were never shown.", dropped)}),
            .remedy = Phrase::tr(
                "The delay came after the game's present call, so no loop can cure it. Look at the GPU, the "
                "driver, overlays, and changes between windowed and full screen."),
            .harm = gap.seconds - gap.usual};
}

} // namespace

std::vector<Finding> screenFindings(const Measurements& capture)
{
    constexpr std::size_t listed = 3;
    std::vector<PictureGap> freezes = findFreezes(capture);
    std::ranges::stable_sort(freezes, std::greater(), &PictureGap::seconds);
    const bool sumsUp = freezes.size() > listed + 1;

    std::vector<Finding> findings;
    for (const PictureGap& gap : std::span(freezes).first(sumsUp ? listed + 1 : freezes.size()))
        findings.push_back(freezeFinding(gap, capture.deltas));
    if (sumsUp) {
        const auto rest = std::span(freezes).subspan(listed);
        Finding& all = findings.back();
        all.firstFrame = static_cast<std::int64_t>(std::ranges::min(rest, {}, &PictureGap::from).from) + 2;
        all.lastFrame = static_cast<std::int64_t>(std::ranges::max(rest, {}, &PictureGap::to).to) + 1;
        all.message = Phrase::tr("The screen froze %1 more times, for up to %2.", rest.size(),
                                 wording::duration(rest.front().seconds));
        all.evidence = Phrase::tr("A picture usually stays for %1.", wording::duration(rest.front().usual));
    }
    if (auto dropped = neverShownFinding(capture))
        findings.push_back(std::move(*dropped));
    return findings;
}

} // namespace loopscope
