#include "app/live/run_labels.h"

#include "app/graphs/run_lanes.h"
#include "core/loop/registry.h"
#include "core/run/run.h"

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

std::vector<GraphMark> marksOf(const Run& run)
{
    std::vector<GraphMark> marks;
    std::vector<LaneSetup> lanes = run.log().setup.lanes;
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

QString laneName(const World& world, int lane)
{
    const Lane& own = world.lanes()[lane];
    const bool framesDiffer =
        std::ranges::any_of(world.lanes(), [&](const Lane& other) { return other.frames() != own.frames(); });
    std::string frames = own.frames().label;
    if (const std::string_view prefix = "simulated "; frames.starts_with(prefix))
        frames.erase(0, prefix.size());
    const std::string& loop = own.stepper().spec();
    if (!framesDiffer)
        return QString::fromStdString(loop);
    // What tells the lanes apart comes first, since a long name is cut short.
    const bool loopsDiffer =
        std::ranges::any_of(world.lanes(), [&](const Lane& other) { return other.stepper().spec() != loop; });
    return QString::fromStdString(loopsDiffer ? loop + " · " + frames : frames + " · " + loop);
}

GraphData graphDataOf(const Run& run, const World& shown, const FrameCosts* costs)
{
    GraphData data{graphLanesOf(run), marksOf(run), costs};
    for (int lane = 0; lane < run.laneCount(); ++lane)
        data.lanes[lane].name = laneName(shown, lane);
    return data;
}

} // namespace loopscope
