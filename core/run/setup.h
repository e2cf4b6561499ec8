#pragma once

#include "core/game/campaign.h"
#include "core/run/key_script.h"

namespace loopscope {

using ScriptPtr = std::shared_ptr<const KeyScript>;

/// What is known of the source of a lane's frames.
struct FramesInfo {
    std::string label;
    double nominalHz = 0; ///< the rate that was asked for, which gives the frame budget; 0 if none was
    double displayHz = 0; ///< the rate at which pictures appear; 0 if each appears at its frame's time

    bool operator==(const FramesInfo&) const = default;
};

struct LaneSetup {
    std::string loop = "fixed";
    /// Set if the lane has frames of its own. Never for the first lane, whose frames the others share.
    std::optional<FramesInfo> ownFrames;
};

/// How a run begins.
struct Setup {
    std::vector<LaneSetup> lanes{LaneSetup{}};
    FramesInfo frames;
    std::optional<double> boxSpeed; ///< set for the moving box, in place of the levels
    PlaylistPtr levels;
    int firstLevel = 0;
    PlayMode mode = PlayMode::Campaign;
    ScriptPtr script; ///< if set, it plays instead of the live keys
};

} // namespace loopscope
