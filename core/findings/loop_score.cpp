#include "core/findings/loop_score.h"

#include "core/run/lane_specs.h"
#include "core/run/run.h"
#include "core/text/text.h"

namespace loopscope {
namespace {

/// Returns the lane as it was played, which for a script has the steps.
LaneChoice playInto(LoopScore& score, const LaneChoice& choice, const TestFrames& frames,
                    const std::function<void()>& checkpoint)
{
    Scenario scenario = frames.scenarioFor(choice);
    scenario.lanes.front().hasScene = false;
    Run run(scenario, {}, Run::History::None);
    const Lane& lane = run.now().lanes().front();
    frames.play(run, [&] {
        score.deltas.push_back(lane.lastFrame().stepping.raw);
        if (checkpoint && score.deltas.size() % 64 == 0)
            checkpoint();
    });
    score.totals = lane.totals();
    const FrameRecord& last = lane.lastFrame();
    if (const double clock = toSeconds(last.time) - lane.totals().unlogged(); clock > 1e-9)
        score.speed = (last.simulated + last.stepping.accumulator) / clock;
    return run.log().scenario.lanes.front();
}

} // namespace

TestFrames TestFrames::simulated(const std::string& display, double seconds)
{
    TestFrames test{.count = 0};
    test.frames.display.read(display, {Phrase::tr("display %1", inQuotes(display)), 0, 1},
                             Phrase::tr("a display"));
    SimulatedDisplay model(test.frames.display);
    for (model.next({}); model.presented() <= fromSeconds(seconds); model.next({})) {
        if (++test.count > limits::frames)
            throw InputError(Phrase::tr("so many seconds of %1 are over the limit of 20 million frames",
                                        inQuotes(display)));
    }
    return test;
}

void TestFrames::scoreOn(std::optional<double> displayHz)
{
    frames.chooseDeltas(true);
    if (displayHz) {
        frames.giveDisplay(*displayHz);
        return;
    }
    SimulatedDisplay display(frames.display);
    if (!frames.isModelled() || load != Load() || !display.hidesItsRefreshes())
        return;
    const auto times = std::make_shared<DisplayTimes>();
    for (std::int64_t frame = 0; frame < count && display.presented() <= limits::runLength; ++frame) {
        display.next({});
        times->append({Nanoseconds(0), display.presented()});
    }
    frames.displayTimes = times;
}

Scenario TestFrames::scenarioFor(LaneChoice lane) const
{
    if (playsLoggedSteps(lane) && load != Load())
        throw InputError(
            Phrase::tr("a measured loop cannot answer a load; leave out --step-cost and --draw-cost"));
    giveLoggedSteps(lane, frames);
    return {.lanes = {lane}, .frames = frames, .load = load};
}

void TestFrames::play(Run& run, const std::function<void()>& afterFrame) const
{
    const FrameFeed feed = frames.makeFeed();
    const FrameRecord& last = run.now().lanes().front().lastFrame();
    const bool hasScript = run.log().scenario.lanes.front().script() != nullptr;
    // Where steps cost time, a frame's length is known only once the frame before has been run.
    const std::size_t batch = load.step.count() > 0 ? 1 : 1024;
    for (Deltas next;; next.clear()) {
        while (next.size() < batch && last.number + std::ssize(next) < count) {
            const auto delta = feed(load.of(last.stepping.steps));
            if (!delta)
                break;
            next.push_back(std::min(*delta, limits::delta));
        }
        run.expect(next);
        for (const Nanoseconds delta : next) {
            run.advance(delta);
            if (hasScript && last.unlogged.steps)
                break;
            if (afterFrame)
                afterFrame();
        }
        if (const auto failure = run.scriptFailure(0))
            throw InputError(*failure);
        if (next.empty())
            return;
    }
}

LoopScore playLoop(const LaneChoice& lane, const TestFrames& frames, const std::function<void()>& checkpoint)
{
    LoopScore score;
    playInto(score, lane, frames, checkpoint);
    return score;
}

LoopScore scoreLoop(const LaneChoice& lane, const TestFrames& frames, const std::function<void()>& checkpoint)
{
    LoopScore score;
    const LaneChoice played = playInto(score, lane, frames, checkpoint);
    LaneStretch stretch{.deltas = score.deltas,
                        .start = Lane(played, {.frames = frames.frames}),
                        .stepCost = frames.load.step,
                        .checkpoint = checkpoint};
    if (stretch.stepCost.count() > 0)
        stretch.framesUnder = [&](const std::string& other) {
            return playLoop({other}, frames, checkpoint).deltas;
        };
    score.review = reviewLoop(stretch);
    return score;
}

const std::vector<StandardDisplay>& standardDisplays()
{
    static const std::vector<StandardDisplay> displays{{"hz=30"},
                                                       {"hz=50"},
                                                       {"hz=59.94"},
                                                       {"hz=60"},
                                                       {"hz=75"},
                                                       {"hz=120"},
                                                       {"hz=144"},
                                                       {"hz=165"},
                                                       {"hz=240"},
                                                       {"hz=60,noise=0.7", Phrase::trLater("Noisy clock")},
                                                       {"hz=60,clock=1", Phrase::trLater("1 ms clock")},
                                                       {"hz=144,vrr=48", Phrase::trLater("Variable refresh")},
                                                       {"hz=60,hitch-every=2000", Phrase::trLater("Hitches")},
                                                       {"hz=30,vrr=10", Phrase::trLater("Slow machine")}};
    return displays;
}

} // namespace loopscope
