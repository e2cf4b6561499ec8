#pragma once

#include "app/cli/fail_conditions.h"
#include "core/findings/loop_score.h"

#include <QJsonArray>
#include <QJsonObject>

// What `compare` and `sweep` print of a loop on some frames.
namespace loopscope {

QJsonObject scoreJson(const QString& spec, const LoopScore& score, const TestFrames& frames);
/// Those of its keys that --fail-if can test.
QStringList scoreKeys();
Doubts doubtsAbout(const LoopScore& score, const TestFrames& frames);

/// A row for each of `scores`, headed by its value of `firstKey`.
void printScores(const QJsonArray& scores, const QString& firstKey);

} // namespace loopscope
