#include "app/graphs/graph_kinds.h"

#include "app/graphs/graph_data.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

class GraphKindTable {
    Q_DECLARE_TR_FUNCTIONS(GraphKind)

public:
    static std::vector<GraphKind> make()
    {
        const QString ms = tr("ms");
        return {
            {GraphId::Dt,
             "dt",
             tr("dt"),
             ms,
             tr("Each frame's delta, as the clock gave it and as the loop used it"),
             {{Metric::RawDt, tr("raw")}, {Metric::Dt, tr("used")}},
             tr("budget")},
            {GraphId::Accumulator,
             "accumulator",
             tr("Accumulator"),
             ms,
             tr("Time waiting to be simulated: each frame fills it, and each step drains it"),
             {{Metric::AccumulatorBefore, tr("before")}, {Metric::Accumulator, tr("after")}},
             tr("step")},
            {GraphId::Steps,
             "steps",
             tr("Sub-steps"),
             tr("per frame"),
             tr("The steps run in each frame. Frames that threw time away are marked along the top"),
             {{Metric::Steps, tr("steps")}},
             tr("max")},
            {GraphId::Error,
             "error",
             tr("Animation error"),
             ms,
             tr("How much further the picture moved than the display's time did. A flat line is smooth "
                "motion"),
             {{Metric::AnimationError, tr("error")}},
             {}},
            {GraphId::Lag,
             "lag",
             tr("Game time − clock"),
             ms,
             tr("How far the picture's game time is ahead of the clock, or behind it"),
             {{Metric::Lag, tr("lead", "how far game time is ahead")}},
             {}},
            {GraphId::Cost,
             "cost",
             tr("Frame cost"),
             ms,
             tr("Where each live frame's time went: the update, the stage, Loopscope's own drawing, and "
                "idle"),
             {{Metric::RawDt, tr("frame")}},
             tr("budget")},
        };
    }
};

} // namespace

const std::vector<GraphKind>& graphKinds()
{
    static const std::vector<GraphKind> kinds = GraphKindTable::make();
    return kinds;
}

double GraphKind::guideOf(const LaneSettings& settings) const
{
    switch (id) {
    case GraphId::Dt:
    case GraphId::Cost:
        return settings.budgetMs;
    case GraphId::Accumulator:
        return settings.stepMs;
    case GraphId::Steps:
        return settings.maxSteps;
    default:
        return 0;
    }
}

} // namespace loopscope
