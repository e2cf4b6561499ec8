#include "app/live/diagnosis.h"

#include "app/live/scenario.h"
#include "core/findings/wording.h"
#include "core/run/run.h"

#include <array>
#include <numeric>

namespace loopscope {
namespace {

/// The first frame that was run entirely under today's frames and, if `ofLane` is given, that lane's loop.
std::int64_t settledSince(const Run& run, std::optional<int> ofLane)
{
    const auto& events = run.log().events;
    const auto last = std::find_if(events.rbegin(), events.rend(), [&](const LoggedEvent& logged) {
        const auto* loop = std::get_if<event::LoopChanged>(&logged.event);
        return (loop && loop->lane == ofLane) || std::holds_alternative<event::FramesChanged>(logged.event);
    });
    return last == events.rend() ? 0 : last->afterFrame + 1;
}

std::vector<Nanoseconds> refocusesSince(const Run& run, std::int64_t frame)
{
    std::vector<Nanoseconds> times;
    for (const auto& [afterFrame, change] : run.log().events) {
        if (afterFrame >= frame && std::holds_alternative<event::Refocused>(change))
            times.push_back(run.timeOf(afterFrame));
    }
    return times;
}

/// What a new lane with these frames of its own would get, up to the time `until`.
Deltas ownFramesUnder(const std::string& loop, const FramesChoice& frames, Load load, Nanoseconds until)
{
    Deltas deltas;
    Stepper stepper(loop);
    const auto feed = frames.makeFeed();
    for (auto delta = feed->next(load.of(0)); delta && *delta <= until && std::ssize(deltas) < limits::frames;
         delta = feed->next(load.of(stepper.advance(*delta).steps))) {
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
        m_subjects.push_back(subjectOf(run, scenario, lane, true, mostFrames));
    }
}

Diagnosis::Subject Diagnosis::subjectOf(const Run& run, const Scenario& scenario, int lane, bool isLoop,
                                        std::int64_t mostFrames)
{
    const std::int64_t loopSettled = settledSince(run, lane);
    const World start = run.at(
        std::max(isLoop ? loopSettled : settledSince(run, std::nullopt), run.lastFrame() - mostFrames));
    const Lane& own = start.lanes()[lane];
    const FramesChoice& frames = scenario.framesOf(lane);
    Subject subject{.lane = lane,
                    .isLoop = isLoop,
                    .deltas = run.trace(lane).deltas(own.lastFrame().number, run.trace(lane).size()),
                    .stretch = {{}, own, scenario.load.step, refocusesSince(run, start.frame())},
                    .isWhole = start.frame() == 0 && loopSettled == 0,
                    .askedHz = !isLoop && frames.kind == FramesChoice::Live ? frames.hz() : 0,
                    .keepsDeadlines = frames.pacer == "deadline"};
    if (const std::string& loop = run.now().lanes()[lane].stepper().spec(); loop != own.stepper().spec())
        subject.stretch.start.setLoop(loop);
    // A lane that is added takes the frames that the first lane had, unless it has a source of its own.
    if (subject.isWhole && own.hasOwnFrames() &&
        (frames.kind == FramesChoice::Simulated || frames.isWholeList()))
        subject.stretch.framesUnder = [frames, load = scenario.load,
                                       until = run.now().time()](const std::string& other) {
            return ownFramesUnder(other, frames, load, until);
        };
    return subject;
}

std::vector<Finding> Diagnosis::findingsOf(const Subject& subject)
{
    LaneStretch stretch = subject.stretch;
    stretch.deltas = subject.deltas;
    std::vector<Finding> found = subject.isLoop ? loopFindings(stretch) : frameFindings(stretch);
    for (Finding& finding : found) {
        if (!subject.isWhole && (subject.isLoop || finding.suggestedLoop))
            finding.remedy = wording::sentences(
                {finding.remedy,
                 phrase("These figures are for the last %1 frames under the present settings, "
                        "while the lane's totals are for the whole run.",
                        subject.deltas.size())});
    }
    if (auto offRate = subject.askedHz > 0 ? offRateFinding(subject.deltas, subject.askedHz) : std::nullopt) {
        if (subject.keepsDeadlines)
            offRate->remedy = phrase("This pacer already aims at deadlines, so frames are missing "
                                     "them. Lower the rate or the load, or close other programs.");
        found.push_back(std::move(*offRate));
    }
    return found;
}

std::vector<LaneFinding> Diagnosis::findings() const
{
    std::vector<LaneFinding> all;
    for (const Subject& subject : m_subjects) {
        const auto timeAfter = [&](std::int64_t frames) {
            frames = std::clamp<std::int64_t>(frames, 0, std::ssize(subject.deltas));
            return std::accumulate(subject.deltas.begin(), subject.deltas.begin() + frames,
                                   subject.stretch.start.lastFrame().time);
        };
        for (const Finding& finding : findingsOf(subject))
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
