#pragma once

#include "core/run/scenario.h"

namespace loopscope {

class World;

struct LaneName {
    std::string whole; ///< its loop, and its frames too where the lanes' differ
    std::string brief; ///< the same, without the options that all lanes have

    bool operator==(const LaneName&) const = default;
};

/// Names that tell the lanes apart. Working them out takes a while, so keep them.
std::vector<LaneName> laneNames(const Scenario& scenario);
/// With the loops and frames that the lanes have at that moment.
std::vector<LaneName> laneNames(const World& world);

} // namespace loopscope
