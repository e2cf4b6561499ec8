#include "core/findings/stepped_run.h"

#include "core/text/text.h"

#include <list>

namespace loopscope {
namespace {

/// The plainest come first, since the first of equally good ones is named.
std::vector<std::string> likelyLoops(const SteppedRun& run)
{
    if (run.traits.step <= 0) {
        const double longest = std::ranges::max(run.frames, {}, &SteppedRun::Frame::taken).taken;
        return {"raw", "variable:clamp=" + formatRounded(std::clamp(longest * 1000, 0.1, 1e6), 1), "substep",
                "laya"};
    }
    std::vector<std::string> specs;
    LoopSpec fixed = run.loop;
    for (const double most : {fixed.settings.find("max")->initial, run.loop.settings["max"]}) {
        fixed.settings.set("max", most);
        specs.push_back(fixed.text());
    }
    for (const StepperInfo& info : allSteppers()) {
        LoopSpec other = LoopSpec::parse(info.id);
        if (other.settings.find("rate") == nullptr || other.info == fixed.info)
            continue;
        other.settings.set("rate", fixed.settings["rate"]);
        if (other.settings.find("interpolate") != nullptr)
            other.settings.set("interpolate", fixed.settings["interpolate"]);
        specs.push_back(other.text());
    }
    return specs;
}

struct Candidate {
    Stepper stepper;
    std::size_t unlike = 0;
};

} // namespace

std::string equivalentLoop(const SteppedRun& run)
{
    std::list<Candidate> candidates;
    for (const std::string& spec : likelyLoops(run)) {
        try {
            candidates.push_back({Stepper(spec)});
        } catch (const InputError&) {
            continue; // at that rate, this loop would pass the limit on steps
        }
    }
    Lane game = run.stretch.start;
    std::size_t compared = 0;
    for (const Nanoseconds delta : run.deltas) {
        if (game.lastFrame().number % 65'536 == 0 && run.stretch.checkpoint)
            run.stretch.checkpoint();
        if (candidates.empty())
            return {};
        game.advance(delta);
        const FrameSteps& real = game.lastFrame().stepping;
        if (game.lastFrame().unlogged.steps)
            continue;
        // A log can begin with time in its accumulator, so the loops start from what the first frame left.
        const bool onlySetsPhase = compared++ == 0 && !game.lastFrame().unlogged.accumulator;
        for (Candidate& candidate : candidates) {
            if (onlySetsPhase) {
                candidate.stepper.inherit(real.accumulator);
                continue;
            }
            const FrameSteps model = candidate.stepper.advance(delta);
            const bool lengthsDiffer =
                run.traits.step <= 0 &&
                std::abs(model.simulated() - real.simulated()) > 2e-5 + real.simulated() / 200;
            const bool drawsFirst = game.lastFrame().shownWhole < game.lastFrame().firstStepEnd;
            const bool orderDiffers =
                run.traits.step <= 0 && real.steps > 0 && drawsFirst != (model.blend == 0);
            candidate.unlike += model.steps != real.steps || lengthsDiffer || orderDiffers ? 1 : 0;
        }
        candidates.remove_if([&](const Candidate& one) { return one.unlike * 100 > run.deltas.size(); });
    }
    constexpr std::size_t fewestToTell = 30;
    const auto best = std::ranges::min_element(candidates, {}, &Candidate::unlike);
    const bool fits = best != candidates.end() && compared >= fewestToTell &&
                      best->unlike * 100 <= compared && game.lastFrame().shown > 0;
    return fits ? best->stepper.spec() : std::string();
}

} // namespace loopscope
