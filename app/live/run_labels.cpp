#include "app/live/run_labels.h"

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
    GraphData data{.marks = marksOf(run), .costs = costs};
    for (int index = 0; index < run.laneCount(); ++index) {
        const Lane& lane = shown.lanes()[index];
        const StepperTraits& traits = lane.stepper().traits();
        const double hz = lane.frames().nominalHz;
        const bool hasCap = traits.accumulates || traits.maxSteps > 1;
        data.lanes.push_back({&run.trace(index), laneName(shown, index), hz > 0 ? 1000 / hz : 0,
                              traits.step * 1000, hasCap ? traits.maxSteps : 0, traits.accumulates});
    }
    return data;
}

} // namespace loopscope
