#include "app/files/experiment.h"

#include "app/files/experiment/setup_format.h"
#include "app/files/experiment/setup_object.h"
#include "app/live/pacer.h"
#include "core/limits.h"
#include "core/loop/registry.h"
#include "core/qt/file_io.h"
#include "core/qt/format_version.h"
#include "core/time/units.h"
#include "editor/formats/source/level_source.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

#include <cmath>

namespace loopscope {
namespace {

/// An item is a delta, or [count, delta] for a row of equal ones.
std::shared_ptr<const Deltas> readSetupDeltas(const QJsonArray& items)
{
    std::vector<std::pair<std::int64_t, Nanoseconds>> rows;
    std::int64_t total = 0;
    for (const QJsonValue item : items) {
        const double count =
            item.isArray() ? SetupObject::numberIn(item[0], "deltas_ms", 1, limits::frames) : 1;
        if (item.isArray() && (item.toArray().size() > 2 || count != std::floor(count)))
            SetupObject::refuse(SetupObject::tr(
                "a list in 'deltas_ms' must be a whole count and one delta, as in [120, 16.7]"));
        rows.emplace_back(count, fromMs(SetupObject::numberIn(item.isArray() ? item[1] : item, "deltas_ms", 0,
                                                              toMs(limits::delta))));
        total += rows.back().first;
    }
    if (total == 0 || total > limits::frames)
        SetupObject::refuse(
            SetupObject::tr("'deltas_ms' must hold from one frame to the limit of 20 million"));
    auto deltas = std::make_shared<Deltas>();
    deltas->reserve(static_cast<std::size_t>(total));
    for (const auto& [count, delta] : rows)
        deltas->insert(deltas->end(), count, delta);
    return deltas;
}

FramesChoice readSetupFrames(const QJsonValue& value)
{
    const SetupObject object(value, "frames",
                             {"source", "pacer", "display", "deltas_ms", "name", "display_hz"});
    const QString source = object.has("source") ? object.text("source") : "live";
    const qsizetype kind = QStringList{"live", "simulated", "list", "capture"}.indexOf(source);
    if (kind < 0)
        SetupObject::refuse(SetupObject::tr("'source' must be live, simulated, list or capture"));
    FramesChoice frames{.kind = static_cast<FramesChoice::Kind>(kind)};
    if (object.has("pacer"))
        frames.pacer = pacerNamed(object.text("pacer")).id;
    frames.display.read(object.text("display").toStdString(), {"display", 0, 1}, "a display");
    if (frames.isList()) {
        frames.deltas = readSetupDeltas(object.list("deltas_ms"));
        frames.name = object.has("name") ? object.text("name") : SetupObject::tr("Listed frames");
        frames.listDisplayHz =
            object.number("display_hz", limits::lowestRate, limits::highestRate).value_or(0);
    }
    return frames;
}

LevelPtr readSetupLevel(const SetupObject& scene)
{
    const SetupObject given(scene["rules"], "rules", {"run_speed", "gravity", "jump_speed", "lava_below"});
    Rules rules{.lavaBelow = given.flag("lava_below")};
    for (const auto& [key, rule] : {std::pair("run_speed", &rules.runSpeed),
                                    {"gravity", &rules.gravity},
                                    {"jump_speed", &rules.jumpSpeed}})
        *rule = given.number(key, 0, 1e6).value_or(*rule);
    try {
        return std::make_shared<const Level>(
            Level::fromPlan(scene.texts("level").join('\n').toStdString(), rules));
    } catch (const InputError& error) {
        SetupObject::refuse(SetupObject::tr("in 'level', %1").arg(QString::fromUtf8(error.what())));
    }
}

Experiment readSetup(const QJsonObject& root)
{
    if (root["format"] != setupFormat)
        SetupObject::refuse(SetupObject::tr("this is not a set-up: its 'format' is not %1").arg(setupFormat));
    if (const QString problem = versionProblem(root["version"], setupVersion); !problem.isEmpty())
        SetupObject::refuse(problem);
    const SetupObject top(root, SetupObject::tr("a set-up"),
                          {"format", "version", "title", "text", "scene", "frames", "lanes", "load",
                           "pause_at_s", "speed", "view"});
    Experiment experiment{
        top.text("title"), top.text("text"), {.lanes = {}, .frames = readSetupFrames(top["frames"])}};
    Scenario& scenario = experiment.scenario;
    if (const qsizetype lanes = top.list("lanes").size(); lanes < 1 || lanes > limits::lanes)
        SetupObject::refuse(SetupObject::tr("'lanes' must list one to six lanes"));
    for (const QJsonValue item : top.list("lanes")) {
        const SetupObject lane(item, SetupObject::tr("a lane"), {"loop", "frames"});
        if (scenario.lanes.empty() && lane.has("frames"))
            SetupObject::refuse(
                SetupObject::tr("'frames' of the first lane belong at the top, since they are the run's"));
        scenario.lanes.push_back(
            {LoopSpec::parse(lane.text("loop").toStdString()).text(),
             lane.has("frames") ? std::optional(readSetupFrames(lane["frames"])) : std::nullopt});
    }
    const SetupObject load(top["load"], "load", {"step_ms", "draw_ms"});
    scenario.load = {fromMs(load.number("step_ms", 0, 1000).value_or(0)),
                     fromMs(load.number("draw_ms", 0, 1000).value_or(0))};

    const SetupObject scene(top["scene"], "scene", {"box_speed", "level", "rules", "keys"});
    scenario.boxSpeed = scene.number("box_speed", -1e6, 1e6);
    if (scene.has("level"))
        experiment.level = readSetupLevel(scene);
    if (scene.has("keys"))
        experiment.script = std::make_shared<const KeyScript>(
            KeyScript::parse(scene.texts("keys").join('\n').toStdString(), "keys"));

    const SetupObject view(top["view"], "view", {"graphs", "span_s", "split", "peaks"});
    if (const auto seconds = top.number("pause_at_s", 0.001, toSeconds(limits::delta)))
        experiment.pauseAt = fromSeconds(*seconds);
    if (const auto seconds = view.number("span_s", 0.01, toSeconds(limits::delta)))
        experiment.graphSpan = fromSeconds(*seconds);
    experiment.speed = top.number("speed", 0.1, 4);
    experiment.graphs = view.texts("graphs");
    experiment.split = view.flag("split");
    experiment.showsPeaks = view.flag("peaks");
    return experiment;
}

} // namespace

bool startsLikeExperiment(const QByteArray& head)
{
    static const QRegularExpression mark(QString(R"(:\s*"%1")").arg(setupFormat));
    const QString text = QString::fromUtf8(toPlainUtf8(head));
    return text.contains(mark) && text.contains("\"format\"");
}

Experiment parseExperiment(const QByteArray& bytes, const std::string& file)
{
    const QByteArray text = toPlainUtf8(bytes);
    QJsonParseError failure;
    const QJsonDocument document = QJsonDocument::fromJson(text, &failure);
    if (failure.error != QJsonParseError::NoError) {
        // Qt's offset is just past the character at fault.
        Location where = locationIn(viewOf(text), std::max(failure.offset, 1) - 1);
        where.file = file;
        throw InputError(
            where, SetupObject::tr("this is not valid JSON: %1").arg(failure.errorString()).toStdString());
    }
    try {
        return readSetup(document.object());
    } catch (const InputError& error) {
        throw InputError({file}, error.what());
    }
}

Experiment readExperiment(const QString& path)
{
    return parseExperiment(readFile(path, limits::levelFileBytes), nameInMessages(path));
}

QStringList readyExperiments()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(":/experiments").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace loopscope
