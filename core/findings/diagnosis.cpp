#include "core/findings/diagnosis.h"

#include "core/findings/wording.h"
#include "core/run/run.h"

#include "core/run/lane_specs.h"
#include <array>

namespace loopscope {
namespace {

/// The end of the first frame that was run entirely under today's frames and, if `ofLane` is given, that
/// lane's loop. The start of the run if they never changed.
Moment settledSince(const Run& run, std::optional<int> ofLane)
{
    const auto& events = run.log().events;
    const auto last = std::find_if(events.rbegin(), events.rend(), [&](const LoggedEvent& logged) {
        const auto* loop = std::get_if<event::LoopChanged>(&logged.event);
        return (loop && loop->lane == ofLane) || std::holds_alternative<event::FramesChanged>(logged.event);
    });
    if (last == events.rend())
        return {};
    const std::int64_t next = last->moment.sharedFrames + 1;
    return next <= run.now().moment().sharedFrames ? run.momentOf(0, next) : run.now().moment();
}

std::vector<Nanoseconds> refocusesSince(const Run& run, Moment since)
{
    std::vector<Nanoseconds> times;
    for (const auto& [moment, change] : run.log().events) {
        if (moment >= since && std::holds_alternative<event::Refocused>(change))
            times.push_back(moment.time);
    }
    return times;
}

/// What a new lane with these frames of its own would get, up to the time `until`.
Deltas ownFramesUnder(const std::string& loop, const Frames& frames, Load load, Nanoseconds until)
{
    Deltas deltas;
    Stepper stepper(loop);
    FrameFeed feed = frames.makeFeed();
    for (auto delta = feed(load.of(0)); delta && *delta <= until && std::ssize(deltas) < limits::frames;
         delta = feed(load.of(stepper.advance(*delta).steps))) {
        deltas.push_back(*delta);
        until -= *delta;
    }
    return deltas;
}

} // namespace

bool LaneFinding::isJudder() const
{
    constexpr std::array ids{"boundary-judder", "rate-mismatch",   "beat", "frame-limit", "timestamp-noise",
                             "coarse-clock",    "display-mismatch"};
    return std::ranges::find(ids, finding.id) != ids.end();
}

Diagnosis::Diagnosis(const Run& run, const Scenario& scenario, std::int64_t mostFrames,
                     std::optional<Range> range)
{
    for (int lane = 0; lane < run.laneCount(); ++lane) {
        if (lane == 0 || scenario.lanes[lane].ownFrames)
            m_subjects.push_back(subjectOf(run, scenario, lane, false, mostFrames, range));
        if (run.now().lanes()[lane].hasLoop())
            m_subjects.push_back(subjectOf(run, scenario, lane, true, mostFrames, range));
    }
}

Diagnosis::Subject Diagnosis::subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                                        std::int64_t mostFrames, std::optional<Range> range)
{
    const Lane& present = run.now().lanes()[lane];
    const Moment loopSettled = settledSince(run, lane);
    Moment since = isLoop ? loopSettled : settledSince(run, std::nullopt);
    const Clock& clock = run.log().clockOf(lane);
    const std::int64_t end =
        std::min(present.lastFrame().number, range ? clock.upperBound(range->second) : clock.size());
    if (const std::int64_t skipped =
            std::max(end - mostFrames, range ? std::min(clock.upperBound(range->first), end) : 0);
        skipped > clock.first())
        since = std::max(since, run.momentOf(lane, skipped));
    const World start = since == Moment() ? run.beginning() : run.at(since);
    const Lane& own = start.lanes()[lane];
    const Frames& frames = scenario.framesOf(lane);
    Subject subject{.lane = lane,
                    .isLoop = isLoop,
                    .clock = clock,
                    .end = std::max(end, own.lastFrame().number),
                    .stretch = {{},
                                own,
                                frames.takesLoad() ? scenario.load.step : Nanoseconds(0),
                                refocusesSince(run, start.moment())},
                    .isWhole = start.moment() == Moment() && loopSettled == Moment() &&
                               end == present.lastFrame().number,
                    .askedHz = !isLoop && frames.needsPacer() ? frames.nominalHz() : 0,
                    .keepsDeadlines = frames.pacer == "deadline"};
    if (!own.stepper() && !isLoop) { // remedies for the frames are then tried on the default loop
        subject.stretch.start = wholeLane({}, "fixed", own.frames()).start;
        subject.stretch.start.skipTo(own.lastFrame().number);
    } else if (present.loopName() != own.loopName()) {
        subject.stretch.start.setLoop(present.loopName());
    }
    subject.begin = own.lastFrame().number;
    subject.startTime = own.lastFrame().time;
    subject.readsStarts = frames.starts != nullptr;
    subject.isOwnLoopPlayed = std::ranges::any_of(scenario.lanes, [&](const LaneChoice& other) {
        return playsLoggedSteps(other) &&
               (other.ownFrames ? *other.ownFrames : scenario.frames).measured == frames.measured;
    });
    subject.budgetMs = frames.budget ? std::optional(toMs(*frames.budget)) : std::nullopt;
    if (!isLoop && frames.measured && subject.end <= std::ssize(frames.measured->deltas)) {
        const bool isGrowing = frames.arrivesLate();
        subject.capture = isGrowing ? std::make_shared<const Measurements>(
                                          frames.measured->slice(subject.begin, subject.end, false))
                                    : frames.measured;
        subject.firstInCapture = isGrowing ? 0 : subject.begin;
    }
    // A lane that is added takes the frames that the first lane had, unless it has a source of its own.
    if (subject.isWhole && own.hasOwnFrames() && frames.takesLoad() && !frames.needsPacer())
        subject.stretch.framesUnder = [frames, load = scenario.load,
                                       until = run.now().time()](const std::string& other) {
            return ownFramesUnder(other, frames, load, until);
        };
    return subject;
}

Review Diagnosis::reviewOf(const Subject& subject, std::optional<double> budgetMs)
{
    const std::int64_t count = subject.end - subject.begin;
    const Measurements* capture = subject.capture.get();
    Measurements part;
    if (capture != nullptr && count < std::ssize(capture->deltas)) {
        part = capture->slice(subject.firstInCapture, subject.firstInCapture + count, false);
        capture = &part;
    }
    const Deltas deltas = capture != nullptr && subject.readsStarts
                              ? capture->startDeltas()
                              : deltasOf(subject.clock, subject.begin, subject.end);
    LaneStretch stretch = subject.stretch;
    stretch.deltas = deltas;
    return reviewFrames(stretch, capture, budgetMs);
}

std::vector<Finding> Diagnosis::findingsOf(const Subject& subject, const Review* review)
{
    const bool needsDeltas = subject.isLoop || subject.askedHz > 0;
    const Deltas deltas = needsDeltas ? deltasOf(subject.clock, subject.begin, subject.end) : Deltas();
    LaneStretch stretch = subject.stretch;
    stretch.deltas = deltas;
    std::vector<Finding> found = review != nullptr ? review->findings : loopFindings(stretch);
    if (review != nullptr && subject.isOwnLoopPlayed)
        found.erase(found.begin(),
                    found.begin() + static_cast<std::ptrdiff_t>(review->ownLoopFindings.value_or(0)));
    for (Finding& finding : found) {
        if (!subject.isWhole && (subject.isLoop || finding.suggestedLoop))
            finding.remedy = wording::sentences(
                {finding.remedy, Phrase::tr("These figures are for the %1 frames that were judged, while the "
                                            "lane's totals are for the whole run.",
                                            subject.end - subject.begin)});
    }
    if (auto offRate = subject.askedHz > 0 ? offRateFinding(deltas, subject.askedHz) : std::nullopt) {
        if (subject.keepsDeadlines)
            offRate->remedy = Phrase::tr("This pacer already aims at deadlines, so frames are missing "
                                         "them. Lower the rate or the load, or close other programs.");
        found.push_back(std::move(*offRate));
    }
    return found;
}

Diagnosis::Result Diagnosis::result(const std::function<void()>& checkpoint) const
{
    Result all;
    for (Subject subject : m_subjects) {
        subject.stretch.checkpoint = checkpoint;
        if (checkpoint)
            checkpoint();
        // Captures are compared by one budget, which is the first one's.
        const bool sharesBudget = !all.reviews.empty() && all.reviews.front().review.statistics.frames > 0;
        if (!subject.isLoop)
            all.reviews.push_back(
                {subject.lane,
                 reviewOf(subject, sharesBudget ? all.reviews.front().review.budgetMs : subject.budgetMs)});
        const auto timeAfter = [&](std::int64_t frames) {
            frames = std::clamp<std::int64_t>(frames, 0, subject.end - subject.begin);
            return frames > 0 ? subject.clock[subject.begin + frames - 1] : subject.startTime;
        };
        for (const Finding& finding :
             findingsOf(subject, subject.isLoop ? nullptr : &all.reviews.back().review))
            all.findings.push_back({subject.lane, subject.isLoop, finding, timeAfter(finding.firstFrame - 1),
                                    timeAfter(finding.lastFrame)});
    }
    std::ranges::stable_sort(all.findings, std::greater(), [](const LaneFinding& found) {
        return std::pair(found.isAboutLoop, found.finding.harm);
    });
    return all;
}

} // namespace loopscope
