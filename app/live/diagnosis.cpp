#include "app/live/diagnosis.h"

#include "app/live/scenario.h"
#include "core/run/run.h"
#include "core/text/phrase.h"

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

} // namespace

bool LaneFinding::isJudder() const
{
    constexpr std::array ids{"boundary-judder", "rate-mismatch", "beat", "timestamp-noise", "coarse-clock"};
    return std::ranges::find(ids, finding.id) != ids.end();
}

Diagnosis::Diagnosis(const Run& run, const Scenario& scenario, std::int64_t mostFrames)
    : m_stepCost(scenario.load.step)
{
    const auto add = [&](int lane, bool ofLoop) {
        const std::int64_t since = std::max(settledSince(run, ofLoop ? std::optional(lane) : std::nullopt),
                                            run.lastFrame() - mostFrames);
        const World start = run.at(since);
        const Lane& own = start.lanes()[lane];
        const FramesChoice& frames = scenario.framesOf(lane);
        m_stretches.push_back({lane, own.lastFrame().time,
                               run.trace(lane).deltas(own.lastFrame().number, run.trace(lane).size()),
                               ofLoop ? std::optional(own.stepper()) : std::nullopt,
                               frames.kind == FramesChoice::Live ? frames.hz() : 0,
                               frames.pacer == "deadline", run.now().lanes()[lane].stepper().spec()});
    };
    for (int lane = 0; lane < run.laneCount(); ++lane) {
        if (lane == 0 || scenario.lanes[lane].ownFrames)
            add(lane, false);
        add(lane, true);
    }
}

std::vector<LaneFinding> Diagnosis::findings() const
{
    std::vector<LaneFinding> all;
    for (const Stretch& stretch : m_stretches) {
        std::vector<Finding> found = stretch.stepper
                                         ? loopFindings(stretch.deltas, *stretch.stepper, m_stepCost)
                                         : frameFindings(stretch.deltas, stretch.loop);
        if (!stretch.stepper && stretch.askedHz > 0) {
            if (auto offRate = offRateFinding(stretch.deltas, stretch.askedHz)) {
                if (stretch.keepsDeadlines)
                    offRate->remedy = phrase("This pacer already aims at deadlines, so frames are missing "
                                             "them. Lower the rate or the load, or close other programs.");
                found.push_back(std::move(*offRate));
            }
        }
        const auto timeAfter = [&](std::int64_t frames) {
            frames = std::clamp<std::int64_t>(frames, 0, std::ssize(stretch.deltas));
            return std::accumulate(stretch.deltas.begin(), stretch.deltas.begin() + frames, stretch.start);
        };
        for (const Finding& finding : found)
            all.push_back({stretch.lane, stretch.stepper.has_value(), finding,
                           timeAfter(finding.firstFrame - 1), timeAfter(finding.lastFrame)});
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
