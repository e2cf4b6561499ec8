#include "app/store/setup.h"

#include "app/store/script_lanes.h"
#include "core/limits.h"
#include "core/loop/registry.h"
#include "core/qt/file_io.h"
#include "core/qt/format_version.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/formats/mechanics_keys.h"
#include "editor/formats/source/level_source.h"

#include <loopscope/error.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace loopscope {

SetupObject::SetupObject(const QJsonValue& value, const QString& name, const QStringList& keys)
    : m_object(value.toObject())
{
    if (!value.isObject() && !value.isUndefined())
        refuse(tr("'%1' must be an object").arg(name));
    for (const QString& key : m_object.keys()) {
        if (!keys.contains(key))
            refuse(tr("%1 is not a key of %2; its keys are %3")
                       .arg(QString::fromStdString(inQuotes(key.toStdString())), name, keys.join(", ")));
    }
}

void SetupObject::refuse(const QString& cause)
{
    throw InputError(cause.toStdString());
}

double SetupObject::numberIn(const QJsonValue& value, const QString& key, double least, double most)
{
    if (!value.isDouble() || value.toDouble() < least || value.toDouble() > most)
        refuse(tr("'%1' must be a number from %2 to %3")
                   .arg(key, formatNumber(least).c_str(), formatNumber(most).c_str()));
    return value.toDouble();
}

QString SetupObject::text(const QString& key) const
{
    return typed(key, QJsonValue::String, tr("'%1' must be text")).toString();
}

bool SetupObject::flag(const QString& key) const
{
    return typed(key, QJsonValue::Bool, tr("'%1' must be true or false")).toBool();
}

QJsonArray SetupObject::list(const QString& key) const
{
    return typed(key, QJsonValue::Array, tr("'%1' must be a list")).toArray();
}

QStringList SetupObject::texts(const QString& key) const
{
    QStringList items;
    for (const QJsonValue item : list(key)) {
        if (!item.isString())
            refuse(tr("'%1' must be a list of texts").arg(key));
        items << item.toString();
    }
    return items;
}

std::optional<double> SetupObject::number(const QString& key, double least, double most) const
{
    return has(key) ? std::optional(numberIn(m_object[key], key, least, most)) : std::nullopt;
}

QJsonValue SetupObject::typed(const QString& key, QJsonValue::Type type, const QString& otherwise) const
{
    if (has(key) && m_object[key].type() != type)
        refuse(otherwise.arg(key));
    return m_object[key];
}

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

Frames readSetupFrames(const QJsonValue& value)
{
    const SetupObject object(value, "frames",
                             {"source", "pacer", "display", "deltas_ms", "name", "display_hz"});
    const QString source = object.has("source") ? object.text("source") : "live";
    const QMap<QString, Frames::Kind> kinds{{"live", Frames::Live},
                                            {"simulated", Frames::Simulated},
                                            {"list", Frames::Listed},
                                            {"capture", Frames::Captured}};
    if (!kinds.contains(source))
        SetupObject::refuse(SetupObject::tr("'source' must be live, simulated, list or capture"));
    Frames frames{.kind = kinds[source]};
    if (object.has("pacer"))
        frames.pacer = pacerNamed(object.text("pacer").toStdString()).id;
    frames.display.read(object.text("display").toStdString(), {"display", 0, 1}, "a display");
    if (!frames.isEndless()) {
        frames.deltas = readSetupDeltas(object.list("deltas_ms"));
        frames.name =
            (object.has("name") ? object.text("name") : SetupObject::tr("Listed frames")).toStdString();
        frames.givenDisplayHz = object.number("display_hz", limits::lowestRate, limits::highestRate);
    }
    return frames;
}

LevelPtr readSetupLevel(const SetupObject& scene)
{
    const SetupObject given(scene["rules"], "rules",
                            {"run_speed", "gravity", "jump_speed", "lava_below", "mechanics"});
    QJsonObject mechanics = given["mechanics"].toObject();
    Rules rules{.lavaBelow = given.flag("lava_below"), .mechanics = takeMechanics(mechanics)};
    if (!mechanics.isEmpty() || (given.has("mechanics") && !given["mechanics"].isObject()))
        SetupObject::refuse(
            SetupObject::tr("'mechanics' must be an object with a rules file's keys, such as airJumps"));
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

/// A script's text is in the set-up, so that it never reads a file of its own choosing.
LaneChoice readSetupLane(const SetupObject& lane)
{
    const QString spec = lane["loop"].isNull() ? QString() : lane.text("loop");
    const QString file = scriptPathIn(spec);
    if (file.isEmpty() == lane.has("script"))
        SetupObject::refuse(SetupObject::tr(
            "a lane's 'script', a list of its lines, goes with a 'loop' such as script:file=loop.js"));
    LaneChoice choice =
        file.isEmpty()
            ? LaneChoice{lane["loop"].isNull() ? std::string() : LoopSpec::parse(spec.toStdString()).text()}
            : scriptLane(QFileInfo(file).fileName(), lane.texts("script").join('\n'));
    if (lane.has("frames"))
        choice.ownFrames = readSetupFrames(lane["frames"]);
    return choice;
}

Setup setupFromJson(const QJsonObject& root)
{
    if (root["format"] != setupFormat)
        SetupObject::refuse(SetupObject::tr("this is not a set-up: its 'format' is not %1").arg(setupFormat));
    if (const QString problem = versionProblem(root["version"], setupVersion); !problem.isEmpty())
        SetupObject::refuse(problem);
    const SetupObject top(root, SetupObject::tr("a set-up"),
                          {"format", "version", "title", "text", "scene", "frames", "lanes", "load",
                           "pause_at_s", "speed", "view"});
    Setup setup{top.text("title"), top.text("text"), {.lanes = {}, .frames = readSetupFrames(top["frames"])}};
    Scenario& scenario = setup.scenario;
    if (const qsizetype lanes = top.list("lanes").size(); lanes < 1 || lanes > limits::lanes)
        SetupObject::refuse(SetupObject::tr("'lanes' must list one to six lanes"));
    for (const QJsonValue item : top.list("lanes")) {
        const SetupObject lane(item, SetupObject::tr("a lane"), {"loop", "script", "frames"});
        if (scenario.lanes.empty() && lane.has("frames"))
            SetupObject::refuse(
                SetupObject::tr("'frames' of the first lane belong at the top, since they are the run's"));
        scenario.lanes.push_back(readSetupLane(lane));
    }
    const SetupObject load(top["load"], "load", {"step_ms", "draw_ms"});
    scenario.load = {fromMs(load.number("step_ms", 0, 1000).value_or(0)),
                     fromMs(load.number("draw_ms", 0, 1000).value_or(0))};

    const SetupObject scene(top["scene"], "scene", {"box_speed", "whole_pixels", "level", "rules", "keys"});
    scenario.boxSpeed = scene.number("box_speed", -1e6, 1e6);
    scenario.roundsToPixels = scene.flag("whole_pixels");
    if (scene.has("level"))
        setup.level = readSetupLevel(scene);
    if (scene.has("keys"))
        setup.script = std::make_shared<const KeyScript>(
            KeyScript::parse(scene.texts("keys").join('\n').toStdString(), "keys"));

    const SetupObject view(top["view"], "view", {"graphs", "span_s", "split", "peaks"});
    if (const auto seconds = top.number("pause_at_s", 0.001, toSeconds(limits::delta)))
        setup.pauseAt = fromSeconds(*seconds);
    if (const auto seconds = view.number("span_s", 0.01, toSeconds(limits::delta)))
        setup.graphSpan = fromSeconds(*seconds);
    setup.speed = top.number("speed", 0.1, 4);
    setup.graphs = view.texts("graphs");
    setup.split = view.flag("split");
    setup.showsPeaks = view.flag("peaks");
    return setup;
}

} // namespace

bool startsLikeSetup(const QByteArray& head)
{
    static const QRegularExpression mark(QString(R"(:\s*"%1")").arg(setupFormat));
    const QString text = QString::fromUtf8(toPlainUtf8(head));
    return text.contains(mark) && text.contains("\"format\"");
}

Setup parseSetup(const QByteArray& bytes, const std::string& file)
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
        return setupFromJson(document.object());
    } catch (const InputError& error) {
        throw InputError({file}, error.what());
    }
}

Setup readSetup(const QString& path)
{
    return parseSetup(readFile(path, limits::levelFileBytes), nameInMessages(path));
}

QStringList readyExperiments()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(":/experiments").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

namespace {

QJsonObject setupFramesJson(const Frames& frames)
{
    if (frames.isEndless() || frames.deltas->empty())
        return {{"source", frames.isModelled() ? "simulated" : "live"},
                {"pacer", frames.pacer.c_str()},
                {"display", frames.display.text().c_str()}};
    QJsonArray deltas;
    for (const Nanoseconds delta : *frames.deltas)
        deltas.append(toMs(delta));
    QJsonObject object{{"source", frames.kind == Frames::Listed ? "list" : "capture"},
                       {"name", frames.name.c_str()},
                       {"deltas_ms", deltas}};
    if (frames.displayHz() > 0)
        object["display_hz"] = frames.displayHz();
    return object;
}

QJsonObject setupSceneJson(const Setup& setup)
{
    if (setup.scenario.boxSpeed && setup.scenario.roundsToPixels)
        return {{"box_speed", *setup.scenario.boxSpeed}, {"whole_pixels", true}};
    if (setup.scenario.boxSpeed)
        return {{"box_speed", *setup.scenario.boxSpeed}};
    QJsonObject scene;
    if (const Level* level = setup.level.get()) {
        QJsonArray rows;
        for (int y = 0; y < level->height(); ++y) {
            QString row;
            for (int x = 0; x < level->width(); ++x)
                row += infoOf(level->at(x, y)).letter;
            rows.append(row);
        }
        const Rules& rules = level->rules();
        scene["level"] = rows;
        QJsonObject written{{"run_speed", rules.runSpeed},
                            {"gravity", rules.gravity},
                            {"jump_speed", rules.jumpSpeed},
                            {"lava_below", rules.lavaBelow}};
        if (rules.mechanics != Mechanics())
            written["mechanics"] = mechanicsKeys(rules.mechanics);
        scene["rules"] = written;
    }
    if (setup.script)
        scene["keys"] = QJsonArray::fromStringList(
            QString::fromStdString(setup.script->toText()).split('\n', Qt::SkipEmptyParts));
    return scene;
}

} // namespace

QByteArray setupToJson(const Setup& setup)
{
    const Scenario& scenario = setup.scenario;
    QJsonArray lanes;
    bool isNewKind = scenario.boxSpeed
                         ? scenario.roundsToPixels
                         : setup.level && (setup.level->mechanics() != Mechanics() ||
                                           !std::ranges::all_of(setup.level->cells(), isOfTheBook));
    for (const LaneChoice& lane : scenario.lanes) {
        QJsonObject object{{"loop", lane.loop.empty() ? QJsonValue() : lane.loop.c_str()}};
        if (const LoopScript* script = lane.script()) {
            object["loop"] = "script:file=" + QFileInfo(QString::fromStdString(script->file)).fileName();
            object["script"] = QJsonArray::fromStringList(QString::fromStdString(script->source).split('\n'));
            isNewKind = true;
        }
        if (lane.ownFrames)
            object["frames"] = setupFramesJson(*lane.ownFrames);
        lanes.append(object);
    }
    QJsonObject view{{"graphs", QJsonArray::fromStringList(setup.graphs)},
                     {"split", setup.split},
                     {"peaks", setup.showsPeaks}};
    if (setup.graphSpan)
        view["span_s"] = toSeconds(*setup.graphSpan);
    // The keys come out in alphabetical order, which puts "format" first, where recognising the file looks
    // for it.
    QJsonObject root{
        {"format", setupFormat},
        {"version", isNewKind ? setupVersion : 1},
        {"title", setup.title},
        {"text", setup.text},
        {"scene", setupSceneJson(setup)},
        {"frames", setupFramesJson(scenario.frames)},
        {"lanes", lanes},
        {"load", QJsonObject{{"step_ms", toMs(scenario.load.step)}, {"draw_ms", toMs(scenario.load.draw)}}},
        {"view", view}};
    if (setup.speed)
        root["speed"] = *setup.speed;
    if (setup.pauseAt)
        root["pause_at_s"] = toSeconds(*setup.pauseAt);
    return QJsonDocument(root).toJson();
}

} // namespace loopscope
