#pragma once

#include "core/run/loop_script.h"
#include "core/run/scenario.h"

#include <QString>

// Lanes that run the user's own JavaScript. Nothing here runs any.
namespace loopscope {

inline constexpr const char* scriptId = "script";

QString scriptSummary();

/// The PATH of "script:file=PATH". Empty for the spec of any other loop. Throws InputError for a bad one.
QString scriptPathIn(const QString& spec);
/// With \n for each line break. Throws InputError.
QString readScript(const QString& path);
LaneChoice scriptLane(const QString& path, const QString& source);
/// As laneOfSpec(), but also for a script, whose file is read now.
LaneChoice laneOfAnySpec(const QString& spec);

/// For a script that has run no step.
QString idleScriptAdvice();

struct ScriptTemplate {
    QString file; ///< without a folder
    QString title;
    QString source;
};

/// The sound ones come first, and then those with a mistake to find.
std::vector<ScriptTemplate> scriptTemplates();

/// One that runs the first of those.
LaneChoice firstScriptLane();

} // namespace loopscope
