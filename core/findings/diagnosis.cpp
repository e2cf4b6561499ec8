#include "core/findings/diagnosis.h"

#include "core/findings/wording.h"
#include "core/run/run.h"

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

Diagnosis::Diagnosis(const Run& run, const Scenario& scenario, std::int64_t mostFrames)
{
    for (int lane = 0; lane < run.laneCount(); ++lane) {
        if (lane == 0 || scenario.lanes[lane].ownFrames)
            m_subjects.push_back(subjectOf(run, scenario, lane, false, mostFrames));
        if (run.now().lanes()[lane].stepper())
            m_subjects.push_back(subjectOf(run, scenario, lane, true, mostFrames));
    }
}

Diagnosis::Subject Diagnosis::subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                                        std::int64_t mostFrames)
{
    const Lane& present = run.now().lanes()[lane];
    const Moment loopSettled = settledSince(run, lane);
    Moment since = isLoop ? loopSettled : settledSince(run, std::nullopt);
    if (const std::int64_t skipped = present.lastFrame().number - mostFrames;
        skipped > run.log().clockOf(lane).first())
        since = std::max(since, run.momentOf(lane, skipped));
    const World start = since == Moment() ? run.beginning() : run.at(since);
    const Lane& own = start.lanes()[lane];
    const Frames& frames = scenario.framesOf(lane);
    Subject subject{.lane = lane,
                    .isLoop = isLoop,
                    .clock = run.log().clockOf(lane),
                    .end = present.lastFrame().number,
                    .stretch = {{},
                                own,
                                frames.takesLoad() ? scenario.load.step : Nanoseconds(0),
                                refocusesSince(run, start.moment())},
                    .isWhole = start.moment() == Moment() && loopSettled == Moment(),
                    .askedHz = !isLoop && frames.needsPacer() ? frames.nominalHz() : 0,
                    .keepsDeadlines = frames.pacer == "deadline"};
    if (!own.stepper()) // remedies for the frames are then tried on the default loop
        subject.stretch.start = wholeLane({}, "fixed", own.displayHz()).start;
    else if (present.loopName() != own.loopName())
        subject.stretch.start.setLoop(present.loopName());
    subject.begin = own.lastFrame().number;
    subject.startTime = own.lastFrame().time;
    // A lane that is added takes the frames that the first lane had, unless it has a source of its own.
    if (subject.isWhole && own.hasOwnFrames() && frames.takesLoad() && !frames.needsPacer())
        subject.stretch.framesUnder = [frames, load = scenario.load,
                                       until = run.now().time()](const std::string& other) {
            return ownFramesUnder(other, frames, load, until);
        };
    return subject;
}

std::vector<Finding> Diagnosis::findingsOf(const Subject& subject, DeltaSpan deltas)
{
    LaneStretch stretch = subject.stretch;
    stretch.deltas = deltas;
    std::vector<Finding> found = subject.isLoop ? loopFindings(stretch) : frameFindings(stretch);
    for (Finding& finding : found) {
        if (!subject.isWhole && (subject.isLoop || finding.suggestedLoop))
            finding.remedy = wording::sentences(
                {finding.remedy,
                 Phrase::tr("These figures are for the last %1 frames under the present settings, "
                            "while the lane's totals are for the whole run.",
                            deltas.size())});
    }
    if (auto offRate = subject.askedHz > 0 ? offRateFinding(deltas, subject.askedHz) : std::nullopt) {
        if (subject.keepsDeadlines)
            offRate->remedy = Phrase::tr("This pacer already aims at deadlines, so frames are missing "
                                         "them. Lower the rate or the load, or close other programs.");
        found.push_back(std::move(*offRate));
    }
    return found;
}

std::vector<LaneFinding> Diagnosis::findings(const std::function<void()>& beforeEach) const
{
    std::vector<LaneFinding> all;
    for (const Subject& subject : m_subjects) {
        if (beforeEach)
            beforeEach();
        const Deltas deltas = deltasOf(subject.clock, subject.begin, subject.end);
        const auto timeAfter = [&](std::int64_t frames) {
            frames = std::clamp<std::int64_t>(frames, 0, std::ssize(deltas));
            return frames > 0 ? subject.clock[subject.begin + frames - 1] : subject.startTime;
        };
        for (const Finding& finding : findingsOf(subject, deltas))
            all.push_back({subject.lane, subject.isLoop, finding, timeAfter(finding.firstFrame - 1),
                           timeAfter(finding.lastFrame)});
    }
    // What a setting can cure comes first, then the hitches, the longest first.
    const auto rank = [](const LaneFinding& found) {
        const bool isHitch = found.finding.id == "hitch";
        const auto frames = found.finding.lastFrame - found.finding.firstFrame + 1;
        return std::tuple(isHitch, !found.isAboutLoop,
                          isHitch ? (found.from - found.to) / frames : Nanoseconds(0));
    };
    std::ranges::stable_sort(all, {}, rank);
    return all;
}

} // namespace loopscope
