#include "app/files/experiment.h"

#include "app/files/experiment/setup_format.h"
#include "core/time/units.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

QJsonObject setupFramesJson(const FramesChoice& frames)
{
    if (!frames.isList() || frames.deltas->empty())
        return {{"source", frames.kind == FramesChoice::Simulated ? "simulated" : "live"},
                {"pacer", frames.pacer},
                {"display", frames.display.text().c_str()}};
    QJsonArray deltas;
    for (const Nanoseconds delta : *frames.deltas)
        deltas.append(toMs(delta));
    QJsonObject object{{"source", frames.kind == FramesChoice::Listed ? "list" : "capture"},
                       {"name", frames.name},
                       {"deltas_ms", deltas}};
    if (frames.listDisplayHz > 0)
        object["display_hz"] = frames.listDisplayHz;
    return object;
}

QJsonObject setupSceneJson(const Experiment& experiment)
{
    if (experiment.scenario.boxSpeed)
        return {{"box_speed", *experiment.scenario.boxSpeed}};
    QJsonObject scene;
    if (const Level* level = experiment.level.get()) {
        QJsonArray rows;
        for (int y = 0; y < level->height(); ++y) {
            QString row;
            for (int x = 0; x < level->width(); ++x)
                row += standardCharacter(level->at(x, y));
            rows.append(row);
        }
        const Rules& rules = level->rules();
        scene["level"] = rows;
        scene["rules"] = QJsonObject{{"run_speed", rules.runSpeed},
                                     {"gravity", rules.gravity},
                                     {"jump_speed", rules.jumpSpeed},
                                     {"lava_below", rules.lavaBelow}};
    }
    if (experiment.script)
        scene["keys"] = QJsonArray::fromStringList(
            QString::fromStdString(experiment.script->toText()).split('\n', Qt::SkipEmptyParts));
    return scene;
}

} // namespace

QByteArray experimentToJson(const Experiment& experiment)
{
    const Scenario& scenario = experiment.scenario;
    QJsonArray lanes;
    for (const LaneChoice& lane : scenario.lanes) {
        QJsonObject object{{"loop", lane.loop.c_str()}};
        if (lane.ownFrames)
            object["frames"] = setupFramesJson(*lane.ownFrames);
        lanes.append(object);
    }
    QJsonObject view{{"graphs", QJsonArray::fromStringList(experiment.graphs)},
                     {"split", experiment.split},
                     {"peaks", experiment.showsPeaks}};
    if (experiment.graphSpan)
        view["span_s"] = toSeconds(*experiment.graphSpan);
    // The keys come out in alphabetical order, which puts "format" first, where recognising the file looks
    // for it.
    QJsonObject root{
        {"format", setupFormat},
        {"version", setupVersion},
        {"title", experiment.title},
        {"text", experiment.text},
        {"scene", setupSceneJson(experiment)},
        {"frames", setupFramesJson(scenario.frames)},
        {"lanes", lanes},
        {"load", QJsonObject{{"step_ms", toMs(scenario.load.step)}, {"draw_ms", toMs(scenario.load.draw)}}},
        {"view", view}};
    if (experiment.speed)
        root["speed"] = *experiment.speed;
    if (experiment.pauseAt)
        root["pause_at_s"] = toSeconds(*experiment.pauseAt);
    return QJsonDocument(root).toJson();
}

} // namespace loopscope
