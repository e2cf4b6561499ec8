#include "app/files/experiment.h"

#include "app/live/pacer.h"
#include "core/limits.h"
#include "core/loop/registry.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/files/file_io.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

constexpr const char* setupFormat = "loopscope-setup";
constexpr int setupVersion = 1;

/// One JSON object of a set-up. A value of the wrong type, or a key that means nothing, is an error.
class SetupObject {
public:
    SetupObject(const QJsonValue& value, const QString& name, const QStringList& keys)
        : m_object(value.toObject())
    {
        if (!value.isObject() && !value.isUndefined())
            refuse(name, "must be an object");
        for (const QString& key : m_object.keys()) {
            if (!keys.contains(key))
                refuse(key, QString("is not a key of %1; its keys are %2").arg(name, keys.join(", ")));
        }
    }

    [[noreturn]] static void refuse(const QString& key, const QString& fault)
    {
        throw InputError(inQuotes(key.toStdString()) + " " + fault.toStdString());
    }

    static double numberIn(const QJsonValue& value, const QString& key, double least, double most)
    {
        if (!value.isDouble() || value.toDouble() < least || value.toDouble() > most)
            refuse(key, QString("must be a number from %1 to %2")
                            .arg(formatNumber(least).c_str(), formatNumber(most).c_str()));
        return value.toDouble();
    }

    bool has(const QString& key) const { return m_object.contains(key); }
    QJsonValue operator[](const QString& key) const { return m_object[key]; }
    QString text(const QString& key) const { return typed(key, QJsonValue::String, "text").toString(); }
    bool flag(const QString& key) const { return typed(key, QJsonValue::Bool, "true or false").toBool(); }
    QJsonArray list(const QString& key) const { return typed(key, QJsonValue::Array, "a list").toArray(); }

    std::optional<double> number(const QString& key, double least, double most) const
    {
        return has(key) ? std::optional(numberIn(m_object[key], key, least, most)) : std::nullopt;
    }

    QStringList texts(const QString& key) const
    {
        QStringList items;
        for (const QJsonValue item : list(key)) {
            if (!item.isString())
                refuse(key, "must be a list of texts");
            items << item.toString();
        }
        return items;
    }

private:
    QJsonValue typed(const QString& key, QJsonValue::Type type, const QString& wanted) const
    {
        if (has(key) && m_object[key].type() != type)
            refuse(key, "must be " + wanted);
        return m_object[key];
    }

    QJsonObject m_object;
};

/// An item is a delta, or [count, delta] for a row of equal ones.
std::shared_ptr<const Deltas> readSetupDeltas(const QJsonArray& items)
{
    std::vector<std::pair<std::int64_t, Nanoseconds>> rows;
    std::int64_t total = 0;
    for (const QJsonValue item : items) {
        const double count =
            item.isArray() ? SetupObject::numberIn(item[0], "deltas_ms", 1, limits::frames) : 1;
        rows.emplace_back(count, fromMs(SetupObject::numberIn(item.isArray() ? item[1] : item, "deltas_ms", 0,
                                                              toMs(limits::delta))));
        total += rows.back().first;
    }
    if (total == 0 || total > limits::frames)
        SetupObject::refuse("deltas_ms", "must hold from one frame to the limit of 20 million");
    auto deltas = std::make_shared<Deltas>();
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
        SetupObject::refuse("source", "must be live, simulated, list or capture");
    FramesChoice frames{.kind = static_cast<FramesChoice::Kind>(kind)};
    if (object.has("pacer"))
        frames.pacer = pacerNamed(object.text("pacer")).id;
    frames.display.read(object.text("display").toStdString(), {"display", 0, 1}, "a display");
    if (frames.isList()) {
        frames.deltas = readSetupDeltas(object.list("deltas_ms"));
        frames.name = object.has("name") ? object.text("name") : QObject::tr("Listed frames");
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
        throw InputError(std::string("in 'level', ") + error.what());
    }
}

Experiment readSetup(const QJsonObject& root)
{
    if (root["format"] != setupFormat)
        throw InputError(std::string("this is not a set-up: its 'format' is not ") + setupFormat);
    if (root["version"] != setupVersion)
        throw InputError("this Loopscope reads set-ups of version 1 only; a newer one may read this file");
    const SetupObject top(root, "a set-up",
                          {"format", "version", "title", "text", "scene", "frames", "lanes", "load",
                           "pause_at_s", "speed", "view"});
    Experiment experiment{
        top.text("title"), top.text("text"), {.lanes = {}, .frames = readSetupFrames(top["frames"])}};
    Scenario& scenario = experiment.scenario;
    if (const qsizetype lanes = top.list("lanes").size(); lanes < 1 || lanes > limits::lanes)
        SetupObject::refuse("lanes", "must list one to six lanes");
    for (const QJsonValue item : top.list("lanes")) {
        const SetupObject lane(item, "a lane", {"loop", "frames"});
        if (scenario.lanes.empty() && lane.has("frames"))
            SetupObject::refuse("frames", "of the first lane belong at the top, since they are the run's");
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

bool startsLikeExperiment(const QByteArray& head)
{
    return toPlainUtf8(head).contains(QByteArray("\"") + setupFormat + '"');
}

Experiment parseExperiment(const QByteArray& bytes, const std::string& file)
{
    const QByteArray text = toPlainUtf8(bytes);
    QJsonParseError failure;
    const QJsonDocument document = QJsonDocument::fromJson(text, &failure);
    if (failure.error != QJsonParseError::NoError) {
        const QByteArray before = text.left(failure.offset);
        throw InputError({file, before.count('\n') + 1,
                          std::max<qsizetype>(before.size() - before.lastIndexOf('\n') - 1, 1)},
                         "this is not valid JSON: " + failure.errorString().toStdString());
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

QStringList readyExperiments()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(":/experiments").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace loopscope
