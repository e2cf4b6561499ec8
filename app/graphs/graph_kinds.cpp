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
        using Shape = GraphKind::Shape;
        using Range = GraphKind::Range;
        const auto curve = [](std::string_view series, const QString& name) {
            return GraphKind::Curve{std::string(series), name};
        };
        const auto budget = [](const LaneSettings& settings) { return settings.budgetMs; };
        const QString ms = tr("ms");
        const QString noLoop = tr("No loop runs on these frames");
        return {
            {.key = "dt",
             .title = tr("dt"),
             .unit = ms,
             .help = tr("Each frame's delta, as the clock gave it and as the loop used it"),
             .curves = {curve(seriesName::rawDt, tr("raw")), curve(seriesName::dt, tr("used"))},
             .shape = Shape::LineOverArea,
             .guideName = tr("budget"),
             .guideOf = budget,
             .isShownAtFirst = true},
            {.key = "accumulator",
             .title = tr("Accumulator"),
             .unit = ms,
             .help = tr("Time waiting to be simulated: each frame fills it, and each step drains it"),
             .curves = {curve(seriesName::accumulatorBefore, tr("before")),
                        curve(seriesName::accumulator, tr("after"))},
             .shape = Shape::Sawtooth,
             .guideName = tr("step"),
             .guideOf = [](const LaneSettings& settings) { return settings.stepMs; },
             .whyEmpty = tr("No accumulator in this loop"),
             .isShownAtFirst = true},
            {.key = "steps",
             .title = tr("Sub-steps"),
             .unit = tr("per frame"),
             .help = tr("The steps run in each frame. Frames that threw time away are marked along the top"),
             .curves = {curve(seriesName::steps, tr("steps"))},
             .shape = Shape::Bars,
             .guideName = tr("max"),
             .guideOf = [](const LaneSettings& settings) -> double { return settings.maxSteps; },
             .leastUsual = 2,
             .whyEmpty = noLoop,
             .isShownAtFirst = true},
            {.key = "error",
             .title = tr("Animation error"),
             .unit = ms,
             .help = tr("How much further the picture moved than the display's time did. A flat line is "
                        "smooth motion"),
             .curves = {curve(seriesName::animationError, tr("error"))},
             .range = Range::AroundZero,
             .leastUsual = 3,
             .whyEmpty = noLoop},
            {.key = "lag",
             .title = tr("Game time − clock"),
             .unit = ms,
             .help = tr("How far the picture's game time is ahead of the clock, or behind it"),
             .curves = {curve(seriesName::lag, tr("lead", "how far game time is ahead"))},
             .range = Range::Free,
             .whyEmpty = noLoop},
            {.key = "cost",
             .title = tr("Frame cost"),
             .unit = ms,
             .help = tr("Where each live frame's time went: the update, the stage, Loopscope's own drawing, "
                        "and idle"),
             .curves = {curve(seriesName::rawDt, tr("frame"))},
             .parts = {curve(seriesName::updateCost, tr("update")), curve(seriesName::stageCost, tr("stage")),
                       curve(seriesName::toolCost, tr("tool"))},
             .shape = Shape::Stack,
             .guideName = tr("budget"),
             .guideOf = budget,
             .outlierFactor = 2.5, // costs are small parts of a frame, and need the room
             .whyEmpty = tr("Measured on live frames only")},
        };
    }
};

} // namespace

GraphKind GraphKind::of(const NamedSeries& series)
{
    const QString name = QString::fromStdString(series.name);
    return {.key = name,
            .title = name,
            .unit = QString::fromStdString(series.unit),
            .curves = {{series.name, {}}},
            .range = Range::Free,
            .whyEmpty = GraphKindTable::tr("No lane has this series")};
}

const std::vector<GraphKind>& graphKinds()
{
    static const std::vector<GraphKind> kinds = GraphKindTable::make();
    return kinds;
}

} // namespace loopscope
