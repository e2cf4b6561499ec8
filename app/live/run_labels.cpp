#include "app/live/run_labels.h"

#include "app/graphs/run_lanes.h"
#include "core/loop/registry.h"
#include "core/run/run.h"
#include "core/text/text.h"

#include <QObject>

namespace loopscope {
namespace {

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

QStringList optionsIn(const Lane& lane)
{
    return QString::fromStdString(lane.stepper().spec()).section(':', 1).split(',', Qt::SkipEmptyParts);
}

QString loopIdOf(const Lane& lane)
{
    return QString::fromStdString(lane.stepper().spec()).section(':', 0, 0);
}

QString loopName(const World& world, const Lane& own, LaneNameLength length)
{
    const auto namesRate = [](const Lane& lane) { return optionsIn(lane).value(0).startsWith("rate="); };
    QStringList options = optionsIn(own);
    // A spec leaves the default rate out, but beside another rate it is the point.
    if (!namesRate(own) && own.stepper().traits().step > 0 &&
        std::ranges::any_of(world.lanes(), [&](const Lane& other) {
            return loopIdOf(other) == loopIdOf(own) && namesRate(other);
        }))
        options.prepend("rate=" + QString::fromStdString(formatRounded(1 / own.stepper().traits().step, 3)));
    if (length == LaneNameLength::Short && world.lanes().size() > 1) {
        options.removeIf([&](const QString& option) {
            return std::ranges::all_of(world.lanes(),
                                       [&](const Lane& lane) { return optionsIn(lane).contains(option); });
        });
    }
    return options.isEmpty() ? loopIdOf(own) : loopIdOf(own) + ':' + options.join(',');
}

std::vector<GraphMark> marksOf(const Run& run)
{
    std::vector<GraphMark> marks;
    std::vector<LaneSetup> lanes = run.log().setup.lanes;
    if (!run.log().isWhole()) { // changes went with the oldest frames
        const World oldest = run.at(run.firstFrame());
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane].loop = oldest.lanes()[lane].stepper().spec();
    }
    for (const auto& [frame, change] : run.log().events) {
        QString text;
        if (const auto* loop = std::get_if<event::LoopChanged>(&change)) {
            text = loopChangeText(std::exchange(lanes[loop->lane].loop, loop->loop), loop->loop);
            if (lanes.size() > 1)
                text = QObject::tr("lane %1: %2").arg(loop->lane + 1).arg(text);
        } else if (const auto* frames = std::get_if<event::FramesChanged>(&change)) {
            text = QString::fromStdString(frames->frames.label);
        } else if (const auto* note = std::get_if<event::Noted>(&change)) {
            text = QString::fromStdString(note->text);
        } else if (std::holds_alternative<event::Refocused>(change)) {
            text = QObject::tr("window hidden");
        }
        if (!text.isEmpty())
            marks.push_back({run.timeOf(frame), text});
    }
    return marks;
}

} // namespace

QString laneName(const World& world, int lane, LaneNameLength length)
{
    const Lane& own = world.lanes()[lane];
    const bool framesDiffer =
        std::ranges::any_of(world.lanes(), [&](const Lane& other) { return other.frames() != own.frames(); });
    std::string frames = own.frames().label;
    if (const std::string_view prefix = "simulated "; frames.starts_with(prefix))
        frames.erase(0, prefix.size());
    QString loop = loopName(world, own, length);
    if (!framesDiffer)
        return loop;
    // What tells the lanes apart comes first, since a long name is cut short.
    const bool loopsDiffer = std::ranges::any_of(
        world.lanes(), [&](const Lane& other) { return other.stepper().spec() != own.stepper().spec(); });
    return QString(loopsDiffer ? "%1 · %2" : "%2 · %1").arg(loop, QString::fromStdString(frames));
}

GraphData graphDataOf(const Run& run, const World& shown, const FrameCosts* costs)
{
    GraphData data{graphLanesOf(run), marksOf(run), costs};
    for (int lane = 0; lane < run.laneCount(); ++lane)
        data.lanes[lane].name = laneName(shown, lane);
    return data;
}

} // namespace loopscope
