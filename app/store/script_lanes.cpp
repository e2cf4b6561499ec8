#include "app/store/script_lanes.h"

#include "app/store/script_process.h"
#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/run/lane_specs.h"
#include "core/text/text.h"

#include <QDir>
#include <QRegularExpression>

namespace loopscope {

QString scriptSummary()
{
    return QString::fromStdString(Phrase::tr("A loop of your own, in JavaScript"));
}

QString scriptPathIn(const QString& spec)
{
    if (spec.section(':', 0, 0).trimmed().compare(scriptId, Qt::CaseInsensitive) != 0)
        return {};
    static const QRegularExpression file(R"(^[^:]*:\s*file\s*=(.+)$)",
                                         QRegularExpression::CaseInsensitiveOption);
    const QString path = file.match(spec).captured(1);
    if (path.isEmpty())
        throw InputError({Phrase::tr("loop %1", inQuotes(spec.toStdString()))},
                         Phrase::tr("name its file, as in script:file=loop.js"));
    return path;
}

QString readScript(const QString& path)
{
    return QString::fromUtf8(toPlainUtf8(readFile(path, limits::scriptFileBytes)))
        .replace("\r\n", "\n")
        .replace('\r', '\n');
}

LaneChoice scriptLane(const QString& path, const QString& source)
{
    const auto script = std::make_shared<const LoopScript>(
        LoopScript{path.toStdString(), source.toStdString(), startScriptProcess});
    return {.loop = "",
            .givenSteps = std::make_shared<const GivenSteps>(
                GivenSteps{.name = "script:file=" + script->file, .script = script})};
}

LaneChoice laneOfAnySpec(const QString& spec)
{
    const QString path = scriptPathIn(spec);
    LaneChoice lane = path.isEmpty() ? laneOfSpec(spec.toStdString()) : scriptLane(path, readScript(path));
    if (!lane.hasLoop())
        throw InputError({"--loop"}, Phrase::tr("name a loop; see loopscope loops"));
    return lane;
}

QString idleScriptAdvice()
{
    return QString::fromStdString(Phrase::tr("it has run no step; call update(seconds) from a frame or a "
                                             "timer, and give no function of your own that name"));
}

std::vector<ScriptTemplate> scriptTemplates()
{
    std::vector<ScriptTemplate> templates;
    for (const QFileInfo& file : QDir(":/scripts").entryInfoList(QDir::Files, QDir::Name)) {
        const QString source = readScript(file.filePath());
        templates.push_back({file.fileName().section('-', 1), source.section('\n', 0, 0).mid(3), source});
    }
    return templates;
}

LaneChoice firstScriptLane()
{
    const ScriptTemplate first = scriptTemplates().at(0);
    return scriptLane(first.file, first.source);
}

} // namespace loopscope
