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

/// `path` is for messages, and is where the paths of pictures start from. Throws InputError.
FileRules parseRules(const QByteArray& bytes, const QString& path = {});
/// In the oldest version that can hold them. With no `path`, pictures keep their whole paths.
QByteArray formatRules(const FileRules& rules, const QString& path = {});
/// Nothing if there is no such file.
std::optional<FileRules> readRulesBeside(const QString& levelPath);
/// The error for a file that is not there names the presets, as one of those may have been meant.
FileRules readGivenRules(const QString& path);

/// Gives each look that names an image its picture. Each image is read once.
void loadPictures(FileRules& rules);
/// A warning for pictures that could not be read.
QStringList notesOnPictures(const FileRules& rules);

} // namespace loopscope
