#include "app/graphs/graph_kinds.h"

#include "app/graphs/graph_data.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

class GraphKindTable {
    Q_DECLARE_TR_FUNCTIONS(GraphKind)

public:
    using Shape = GraphKind::Shape;
    using Range = GraphKind::Range;

    static GraphKind::Curve curve(std::string_view series, const QString& name)
    {
        return {std::string(series), name};
    }
    static double budget(const LaneSettings& settings) { return settings.budgetMs; }

    static std::vector<GraphKind> make()
    {
        std::vector<GraphKind> kinds = ofLoops();
        const std::vector<GraphKind> more = ofCaptures();
        kinds.insert(std::ranges::find(kinds, QString("error"), &GraphKind::key), more.begin(), more.end());
        return kinds;
    }

    static std::vector<GraphKind> ofCaptures()
    {
        const QString ms = tr("ms");
        return {
            {.key = "frames",
             .title = tr("Frame time"),
             .unit = ms,
             .help = tr("How long the game took to make each frame, and how long after the picture before it "
                        "was shown"),
             .curves = {curve(seriesName::made, tr("made")), curve(seriesName::shown, tr("shown"))},
             .shape = Shape::LineOverArea,
             .guideName = tr("budget"),
             .guideOf = budget,
             .outlierFactor = 4,
             .heightShare = 3,
             .isOfCapture = true},
            {.key = "parts",
             .title = tr("Frame parts"),
             .unit = ms,
             .help = tr("Where each frame's time went, by the game's own timers"),
             .curves = {curve(seriesName::made, tr("frame"))},
             .parts = {curve(seriesName::timedPart, {})},
             .restName = tr("other"),
             .shape = Shape::Stack,
             .outlierFactor = 4,
             .isOfCapture = true},
            {.key = "thread",
             .title = tr("Thread"),
             .unit = ms,
             .help = tr("What the thread that presents was doing in each frame: running, asleep or blocked, "
                        "waiting for a processor, or inside the present call"),
             .curves = {curve(seriesName::made, tr("frame"))},
             .parts = {curve(seriesName::running, tr("running")),
                       curve(seriesName::presenting, tr("present")),
                       curve(seriesName::preempted, tr("pre-empted")),
                       curve(seriesName::blocked, tr("blocked"))},
             .shape = Shape::Stack,
             .outlierFactor = 4,
             .isOfCapture = true},
            {.key = "never-shown",
             .title = tr("Never shown"),
             .help = tr("The frames that the game made and that never reached the screen. The height is "
                        "their share"),
             .curves = {curve(seriesName::neverShown, {})},
             .shape = Shape::Ticks,
             .isOfCapture = true},
            {.key = "work",
             .title = tr("CPU and GPU time"),
             .unit = ms,
             .help = tr("How long the CPU and the GPU were busy with each frame. The CPU's time can include "
                        "waiting"),
             .curves = {curve(seriesName::cpuTime, tr("CPU")),
                        curve(seriesName::renderTime, tr("render thread")),
                        curve(seriesName::gpuTime, tr("GPU"))},
             .shape = Shape::Lines,
             .outlierFactor = 4,
             .isOfCapture = true},
            {.key = "load",
             .title = tr("CPU and GPU load"),
             .unit = tr("%"),
             .help = tr("How busy the whole CPU and the whole GPU were, other programs included"),
             .curves = {curve(seriesName::cpuLoad, tr("CPU")), curve(seriesName::gpuLoad, tr("GPU"))},
             .shape = Shape::Lines,
             .leastUsual = 100,
             .isOfCapture = true},
            {.key = "latency",
             .title = tr("Latency"),
             .unit = ms,
             .help = tr("From the CPU's start of each frame until it was on the screen"),
             .curves = {curve(seriesName::latency, {})},
             .outlierFactor = 4,
             .isOfCapture = true},
        };
    }

    static std::vector<GraphKind> ofLoops()
    {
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
            {.key = "input",
             .title = tr("Input latency"),
             .unit = ms,
             .help = tr("From a key press until the screen showed the whole step that used it, for the "
                        "presses that were shown last"),
             .curves = {curve(seriesName::inputLatency, tr("latency"))},
             .whyEmpty = noLoop},
            {.key = "cost",
             .title = tr("Frame cost"),
             .unit = ms,
             .help = tr("Where each live frame's time went: the update, the stage, Loopscope's own drawing, "
                        "and idle"),
             .curves = {curve(seriesName::rawDt, tr("frame"))},
             .parts = {curve(seriesName::updateCost, tr("update")), curve(seriesName::stageCost, tr("stage")),
                       curve(seriesName::toolCost, tr("tool"))},
             .restName = tr("idle"),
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
    const bool isChannel = series.name.starts_with(seriesName::channelPrefix);
    const bool isNeverNegative = series.values.extremes(0, series.values.size()).min >= 0;
    return {.key = name,
            .title = isChannel ? name.mid(std::ssize(seriesName::channelPrefix)) : name,
            .unit = QString::fromStdString(series.unit),
            .curves = {{series.name, {}}},
            .range = isChannel && isNeverNegative && !series.unit.empty() ? Range::FromZero : Range::Free,
            .whyEmpty = GraphKindTable::tr("No lane has this series"),
            .isOfCapture = isChannel};
}

std::vector<GraphKind::Curve> timedPartsOf(const Measurements& log)
{
    std::vector<const Channel*> timed;
    for (const Channel& channel : log.channels) {
        if (channel.isTimedPart())
            timed.push_back(&channel);
    }
    std::ranges::stable_sort(timed, std::greater(), &Channel::max);
    timed.resize(std::min<std::size_t>(timed.size(), limits::lanes));
    std::ranges::sort(timed);
    std::vector<GraphKind::Curve> parts;
    parts.reserve(timed.size());
    for (const Channel* channel : timed)
        parts.push_back({std::string(seriesName::channelPrefix) + channel->name,
                         QString::fromStdString(channel->name).chopped(3)});
    return parts;
}

const std::vector<GraphKind>& graphKinds()
{
    static const std::vector<GraphKind> kinds = GraphKindTable::make();
    return kinds;
}

} // namespace loopscope
