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
    std::vector<PlanProblem> problems; ///< the worst first, and only so many of a sort
    std::vector<char32_t> unknownCharacters;
};

PlanSurvey surveyPlan(const Plan& plan, const Legend& legend);

} // namespace loopscope
