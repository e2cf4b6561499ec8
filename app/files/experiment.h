#pragma once

#include "app/live/scenario.h"

#include <QStringList>

namespace loopscope {

/// A set-up with a word on what to watch. The ready ones and the user's own are stored alike:
/// docs/formats.md.
struct Experiment {
    QString title;
    QString text;
    Scenario scenario;
    LevelPtr level; ///< null for the levels that are open
    ScriptPtr script;
    std::optional<Nanoseconds> pauseAt;
    std::optional<double> speed;

    QStringList graphs;
    std::optional<Nanoseconds> graphSpan;
    bool split = false;
    bool showsPeaks = false;
};

/// Whether a file that starts with these bytes is a set-up.
bool startsLikeExperiment(const QByteArray& head);

/// Throws InputError, which names `file` and the key at fault.
Experiment parseExperiment(const QByteArray& bytes, const std::string& file);
Experiment readExperiment(const QString& path);
QByteArray experimentToJson(const Experiment& experiment);

/// The paths of the ready experiments, in order.
QStringList readyExperiments();

} // namespace loopscope
