#pragma once

#include "core/solve/flight_search.h"

namespace loopscope {

/// How precisely one jump must be made.
struct JumpWindow {
    enum Limit { Ground, Hazard, AirJump };

    int steps = 0;
    Limit limit = Ground;
    /// The player's x at the leftmost and the rightmost take-off.
    double left = 0;
    double right = 0;
};

/// A jump as a route makes it.
struct RouteJump {
    Errand errand;
    State arrival; ///< on the ground that it starts from
    State before;  ///< just before the step that leaves the ground
    State takeOff; ///< just after it
    Flight flight;
    bool startsFromGround = true; ///< false if it is a fall with an air jump
};

/// Measures windows, by playing every take-off that it counts. None is counted beyond `enough` steps.
class JumpGauge {
public:
    JumpGauge(const Level& level, double rate, WorkCounter& counter);

    /// The window if nothing moved. `player` stands on the errand's first stretch.
    int stillSteps(const Errand& errand, const Player& player, int enough) const;

    /// At least one step, since the route itself makes the jump.
    JumpWindow measure(const RouteJump& jump, int enough) const;

private:
    class GroundScan;

    JumpWindow stillWindow(GroundScan& plain, GroundScan& withAirJumps, int enough) const;
    int airSteps(const Level& level, const Errand& errand, const State& start, Flight flight,
                 int enough) const;
    bool mayMeetMover(const RouteJump& jump, const GroundScan& scan) const;
    JumpWindow windowAmongMovers(const RouteJump& jump, GroundScan& scan, JumpWindow still) const;

    const Level& m_level;
    Level m_still; ///< without its movers
    double m_rate;
    WorkCounter& m_counter;
};

} // namespace loopscope
