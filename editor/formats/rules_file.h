#pragma once

#include "core/qt/file_io.h"
#include "editor/document/legend.h"

// The small JSON file beside a level file that holds its FileRules.
namespace loopscope {

inline constexpr double lowestRuleValue = 0.1;
inline constexpr double highestRuleValue = 1000;

/// Beside the file itself, unless a symbolic link on the way to it has rules of its own.
QString rulesPathFor(const QString& levelPath);
/// A warning if a link's own rules stand in for other rules further on.
QStringList notesOnRulesOf(const QString& levelPath);

/// `path` is for messages. Throws InputError.
FileRules parseRules(const QByteArray& bytes, const QString& path = {});
QByteArray formatRules(const FileRules& rules);

/// The book's rules if there is no such file.
FileRules readRulesBeside(const QString& levelPath);
/// What has to be written. The book's rules need no file, unless there is one to overwrite.
std::optional<FileContent> rulesFileBeside(const QString& levelPath, const FileRules& rules);

} // namespace loopscope
