#pragma once

#include "core/frames/frames.h"
#include "core/game/campaign.h"
#include "core/run/key_script.h"
#include "core/trace/shared_column.h"
#include "core/trace/trace.h"

#include <loopscope/stepper.h>

#include <algorithm>

namespace loopscope {

using ScriptPtr = std::shared_ptr<const KeyScript>;

struct GivenFrame {
    static constexpr int afterAllSteps = -1;
    static constexpr int never = -2; ///< the picture before stays

    FrameSteps stepping;
    Unlogged unlogged;
    int drawnAfter = afterAllSteps; ///< or so many of its steps
    /// Of each step, where `stepping` cannot hold them. It then has their mean.
    std::shared_ptr<const std::vector<double>> lengths;
};

struct LoopScript;

/// Steps that were taken elsewhere, by a game that logs its own loop or by a script. They are played as they
/// are.
struct GivenSteps {
    std::string name;
    /// A script's traits are learnt as it runs. Each change is added, so that other threads can read them.
    SharedColumn<StepperTraits, 16> traitsSoFar;
    SharedColumn<GivenFrame, 256> frames;        ///< a frame beyond the last takes no step
    std::shared_ptr<const Measurements> watched; ///< a script's channels and marks
    /// If set, each run makes the steps afresh with this. A recording does not keep it.
    std::shared_ptr<const LoopScript> script;

    StepperTraits traits() const { return traitsSoFar[std::max<std::int64_t>(traitsSoFar.size() - 1, 0)]; }
};

/// What one lane is made of: frames, and perhaps a loop, and perhaps a scene for that loop to move.
struct LaneChoice {
    std::string loop = "fixed"; ///< a stepper's spec; empty for none
    /// Empty if the lane runs on the shared frames, as the first lane always does.
    std::optional<Frames> ownFrames;
    bool hasScene = true;
    std::shared_ptr<const GivenSteps> givenSteps; ///< the loop of a lane that has no stepper

    bool hasLoop() const { return !loop.empty() || givenSteps; }
    /// That of its stepper, or the name of its given steps. Empty without a loop.
    const std::string& spec() const { return loop.empty() && givenSteps ? givenSteps->name : loop; }
    const LoopScript* script() const
    {
        return loop.empty() && givenSteps ? givenSteps->script.get() : nullptr;
    }
    bool hasOwnPacer() const { return ownFrames && ownFrames->needsPacer(); }
    bool operator==(const LaneChoice&) const = default;
};

/// All that the user sets about a run, but for the game.
struct Scenario {
    std::vector<LaneChoice> lanes{LaneChoice{}};
    Frames frames; ///< the shared ones
    Load load;
    std::optional<double> boxSpeed; ///< set for the moving box, in place of the levels
    bool roundsToPixels = false;    ///< the box is drawn only at whole pixels

    const Frames& framesOf(int lane) const { return lanes[lane].ownFrames ? *lanes[lane].ownFrames : frames; }
    Frames& framesOf(int lane) { return lanes[lane].ownFrames ? *lanes[lane].ownFrames : frames; }
    bool hasLoop() const { return std::ranges::any_of(lanes, &LaneChoice::hasLoop); }
    /// See Frames::chooseDeltas(). Call it when the loops or the frames have changed.
    void chooseDeltas()
    {
        bool isSharedRead = false;
        for (LaneChoice& lane : lanes) {
            if (lane.ownFrames)
                lane.ownFrames->chooseDeltas(lane.hasLoop());
            else
                isSharedRead = isSharedRead || lane.hasLoop();
        }
        frames.chooseDeltas(isSharedRead);
    }

    bool operator==(const Scenario&) const = default;
};

/// How the game begins.
struct Opening {
    PlaylistPtr levels;
    int level = 0;
    PlayMode mode = PlayMode::Campaign;
    ScriptPtr script; ///< if set, it plays instead of the live keys
};

} // namespace loopscope
