#include "app/graphs/run_graphs.h"

#include "app/graphs/graph_stack.h"
#include "core/loop/registry.h"
#include "core/run/run.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct RunGraphs {
    Q_DECLARE_TR_FUNCTIONS(RunGraphs)
};

LaneSettings settingsOfLane(const Lane& lane, Nanoseconds since, bool dropsTime = false)
{
    const StepperTraits traits = lane.traits();
    const double hz = lane.frames().nominalHz();
    // The most steps in a log are its limit only if time was thrown away.
    const bool hasCap = lane.stepper() ? traits.accumulates || traits.maxSteps > 1 : dropsTime;
    const auto& budget = lane.frames().budget;
    return {since,
            budget   ? toMs(*budget)
            : hz > 0 ? 1000 / hz
                     : 0,
            traits.step * 1000, hasCap ? traits.maxSteps : 0, traits.accumulates};
}

/// Only what differs: "rate=120", not the whole spec again.
QString loopChangeText(const std::string& before, const std::string& after)
{
    const LoopSpec from = LoopSpec::parse(before);
    const LoopSpec to = LoopSpec::parse(after);
    if (from.info != to.info)
        return QString::fromStdString(after);
    QStringList changes;
    for (const Option& option : to.info->options) {
        if (const double value = to.settings[option.key]; value != from.settings[option.key])
            changes << QString::fromStdString(option.key + "=" + option.text(value));
    }
    return changes.join(',');
}

/// Empty for an event that gets no mark. `before` has not had the event yet.
QString markTextFor(const Event& change, const World& before)
{
    if (const auto* loop = std::get_if<event::LoopChanged>(&change)) {
        const QString text = loopChangeText(before.lanes()[loop->lane].loopName(), loop->loop);
        return before.lanes().size() > 1 ? RunGraphs::tr("lane %1: %2").arg(loop->lane + 1).arg(text) : text;
    }
    if (const auto* frames = std::get_if<event::FramesChanged>(&change))
        return QString::fromStdString(frames->frames->label());
    if (const auto* note = std::get_if<event::Noted>(&change))
        return QString::fromStdString(note->text);
    return std::holds_alternative<event::Refocused>(change) ? RunGraphs::tr("window hidden") : QString();
}

void noteSettings(GraphLane& graphed, const Lane& lane, Nanoseconds time)
{
    std::vector<LaneSettings>& history = graphed.settings;
    const bool hasCap = history.back().maxSteps > 0;
    if (history.back() == settingsOfLane(lane, history.back().since, hasCap))
        return;
    if (history.back().since == time)
        history.pop_back(); // no frame ran that way
    history.push_back(settingsOfLane(lane, time, hasCap));
}

} // namespace

GraphData graphDataOf(const Run& run, const std::vector<LaneName>& names)
{
    GraphData data;
    World world = run.beginning();
    for (int lane = 0; lane < run.laneCount(); ++lane)
        data.lanes.push_back(
            {&run.trace(lane),
             QString::fromStdString(names[lane].whole),
             {settingsOfLane(world.lanes()[lane], {}, run.now().lanes()[lane].totals().dropped() > 0)},
             world.lanes()[lane].hasOwnFrames(),
             world.lanes()[lane].hasLoop() && !world.lanes()[lane].stepper()});
    for (const auto& [moment, change] : run.log().events) {
        if (const QString text = markTextFor(change, world); !text.isEmpty())
            data.marks.push_back({moment.time, text});
        if (!std::holds_alternative<event::LoopChanged>(change) &&
            !std::holds_alternative<event::FramesChanged>(change))
            continue;
        world.apply(change);
        for (int lane = 0; lane < run.laneCount(); ++lane)
            noteSettings(data.lanes[lane], world.lanes()[lane], moment.time);
    }
    return data;
}

QStringList graphsOfLog(const Run& run, int most)
{
    const Trace& trace = run.trace(0);
    const Measurements* log =
        trace.capture() != nullptr && trace.capture()->isGameLog ? trace.capture() : nullptr;
    QStringList keys;
    for (const GraphKind& kind : graphKinds()) {
        if (log != nullptr && kind.isOfCapture && !kind.parts.empty() && hasWhatItShows(trace, kind))
            keys << kind.key;
    }
    const auto addChannelsOf = [&](const Measurements* source) {
        for (const Channel& channel :
             source != nullptr ? std::span(source->channels) : std::span<const Channel>()) {
            const QString key = QString::fromStdString(std::string(seriesName::channelPrefix) + channel.name);
            if (channel.role == Channel::Role::Other && channel.values.size() > 0 && keys.size() < most &&
                !keys.contains(key))
                keys << key;
        }
    };
    for (int lane = 0; lane < run.laneCount(); ++lane)
        addChannelsOf(run.trace(lane).watched());
    addChannelsOf(log);
    return keys;
}

QStringList graphsOfCaptures(const Run& run)
{
    QStringList keys;
    for (const GraphKind& kind : graphKinds()) {
        const bool matters =
            (kind.isOfCapture && !(kind.key == "load" && keys.contains("work"))) || kind.key == "error";
        for (int lane = 0; lane < run.laneCount() && matters && !keys.contains(kind.key); ++lane) {
            if (hasWhatItShows(run.trace(lane), kind))
                keys << kind.key;
        }
    }
    keys += graphsOfLog(run, 4);
    keys.removeDuplicates();
    return keys.isEmpty() ? QStringList("dt") : keys;
}

QImage pictureOfRun(const Run& run, QSize size, const QPalette& palette, const QStringList& graphs)
{
    QStringList keys = graphs;
    if (graphs.isEmpty() && !run.log().scenario.hasLoop()) {
        keys = graphsOfCaptures(run);
    } else if (graphs.isEmpty()) {
        keys = graphsOfLog(run, 2);
        for (const GraphKind& kind : graphKinds()) {
            if (kind.isShownAtFirst)
                keys << kind.key;
        }
    }
    return renderGraphs(graphDataOf(run, laneNames(run.now())), size, palette, keys);
}

} // namespace loopscope
