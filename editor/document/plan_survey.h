#pragma once

#include "editor/document/legend.h"

namespace loopscope {

struct PlanProblem {
    enum Severity { StopsPlay, Warning };

    Severity severity = Warning;
    QString text;
    std::optional<QPoint> cell;
    bool isRaggedness = false; ///< withEvenRows() mends it
};

/// What one pass over a plan finds.
struct PlanSurvey {
    std::vector<PlanProblem> problems; ///< the worst first, and at most 50 of each sort
    CharacterCounts counts;
};

PlanSurvey surveyPlan(const Plan& plan, const Legend& legend);

/// Leaves out the ends of rows that are too long, as the game does.
qint64 countInPlay(const Plan& plan, const Legend& legend, Kind kind);

/// The cell nearest to `cell` where the player can start without touching a wall, lava or a monster. Of two
/// that are as near, the higher.
std::optional<QPoint> nearestRoomForPlayer(const Plan& plan, const Legend& legend, QPoint cell);

} // namespace loopscope
