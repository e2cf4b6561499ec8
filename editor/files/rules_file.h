#pragma once

#include "editor/document/legend.h"

// The small JSON file beside a level file that holds its FileRules.
namespace loopscope {

inline constexpr double lowestRuleValue = 0.1;
inline constexpr double highestRuleValue = 1000;

QString rulesPathFor(const QString& levelPath);

/// `path` is for messages. Throws InputError.
FileRules parseRules(const QByteArray& bytes, const QString& path = {});
QByteArray formatRules(const FileRules& rules);

/// The book's rules if there is no such file.
FileRules readRulesBeside(const QString& levelPath);
/// The book's rules need no file, so none is made for them. Returns whether one was written.
bool writeRulesBeside(const QString& levelPath, const FileRules& rules);

} // namespace loopscope
