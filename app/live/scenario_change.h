#pragma once

#include "app/live/scenario.h"

namespace loopscope {

/// The ways of taking a run to another scenario, from the one that keeps most.
enum class ScenarioChange {
    Events, ///< from now on, and the past stays
    Replay, ///< the same frames and keys again, from the start
    NewRun,
};

struct RunSituation {
    bool isInPast = false;
    bool isWhole = true; ///< none of its oldest frames has been dropped
};

ScenarioChange gentlestChange(const Scenario& current, const Scenario& wanted, RunSituation run);

} // namespace loopscope
