#include "core/findings/stepped_run.h"
#include "core/findings/trial.h"
#include "core/findings/wording.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Counts the updates that a limiter lets through, leaving out stalls and the time that smoothing takes to
/// settle.
class UpdateRate {
public:
    explicit UpdateRate(DeltaSpan deltas)
        : m_settling(std::min<std::int64_t>(std::ssize(deltas) / 4, 120)),
          m_stall(std::max(2.5 * typicalDelta(deltas), toSeconds(LaneDisplay::usualLongestFrame)))
    {
    }

    void add(Nanoseconds delta, bool skipped)
    {
        m_isOrdinary = m_isOrdinary && toSeconds(delta) <= m_stall;
        m_gap.seconds += toSeconds(delta);
        m_gap.frames += 1;
        --m_settling;
        if (skipped)
            return;
        if (m_isOrdinary) {
            m_updates += 1;
            m_all.seconds += m_gap.seconds;
            m_all.frames += m_gap.frames;
        }
        m_gap = {};
        m_isOrdinary = m_settling <= 0;
    }

    bool isKnown() const { return m_all.seconds > 0; }
    double hz() const { return m_updates / m_all.seconds; }
    double frameHz() const { return m_all.frames / m_all.seconds; }

private:
    struct Span {
        double seconds = 0;
        double frames = 0;
    };

    std::int64_t m_settling;
    double m_stall;
    bool m_isOrdinary = false;
    Span m_gap; ///< since the last update
    Span m_all;
    double m_updates = 0;
};

/// A limit that is barely met is missed by rounding and noise, so this one has a quarter frame to spare.
/// Empty unless it gives the rate that was asked for, or more.
std::string describeBetterLimit(const SteppedRun& run, double askedHz)
{
    const double framesApart = std::floor(run.frameHz / askedHz + 0.02);
    if (framesApart < 2)
        return {};
    const double limit = std::ceil(run.frameHz / (framesApart - 0.25));
    const auto change =
        changeOption(run.loop, "limit", limit, Phrase::trLater("To keep a limit, set %1 to %2."));
    if (!change)
        return {};
    UpdateRate rate(run.deltas);
    tryLoop(run.stretch, change->spec,
            [&](const FrameRecord& frame) { rate.add(frame.stepping.raw, frame.stepping.skipped); });
    if (!rate.isKnown() || rate.hz() < 0.98 * askedHz)
        return {};
    return wording::sentences({change->advice, Phrase::tr("On these frames that gives %1 updates a second.",
                                                          wording::number(rate.hz()))});
}

std::string describeLimit(const Option& limiter, double value, const UpdateRate& rate)
{
    if (!rate.isKnown())
        return Phrase::tr("With %1 set to %2, the loop skips frames.", limiter.label(), limiter.text(value));
    return Phrase::tr("With %1 set to %2, the loop skips frames: of %3 a second, it updates on %4.",
                      limiter.label(), limiter.text(value), wording::number(rate.frameHz()),
                      wording::number(rate.hz()));
}

} // namespace

std::optional<Finding> frameLimitFinding(const SteppedRun& run)
{
    const auto skipped = std::ranges::count(run.frames, true, &SteppedRun::Frame::skipped);
    if (skipped < 4 || run.frames.size() < 20)
        return std::nullopt;
    Finding finding{.id = "frame-limit", .firstFrame = 0};
    UpdateRate rate(run.deltas);
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
        rate.add(run.deltas[index], run.frames[index].skipped);
        if (!run.frames[index].skipped)
            continue;
        finding.lastFrame = static_cast<std::int64_t>(index) + 1;
        finding.firstFrame = finding.firstFrame > 0 ? finding.firstFrame : finding.lastFrame;
    }
    const Option& limiter = *run.loop.settings.find(run.loop.info->limiter);
    const double value = run.loop.settings[limiter.key];
    const bool fallsShort = limiter.unit == "Hz" && rate.isKnown() && rate.hz() < 0.98 * value;
    finding.message = describeLimit(limiter, value, rate);
    finding.evidence = wording::sentences(
        {Phrase::tr("Of %1 frames, it skipped %2.", run.frames.size(), skipped),
         fallsShort
             ? Phrase::tr("That is short of the limit: a frame that comes even a little too soon is skipped, "
                          "and the update waits for the next.")
             : ""});
    addJudderRemedy(finding, run,
                    changeOption(run.loop, limiter.key, limiter.initial,
                                 Phrase::trLater("Leave %1 at its default, so that no frame is skipped.")));
    if (fallsShort)
        finding.remedy = wording::sentences({finding.remedy, describeBetterLimit(run, value)});
    return finding;
}

} // namespace loopscope
