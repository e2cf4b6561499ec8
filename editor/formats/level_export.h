#pragma once

#include "core/qt/file_io.h"
#include "editor/formats/level_file.h"

namespace loopscope {

/// Writes one level or all, in the standard legend and the format of the path's suffix. Returns warnings.
/// It refuses to replace a file that the levels were read from, or one of `otherInputs`.
QStringList exportLevels(LevelFile file, std::optional<int> index, const QString& path,
                         const QStringList& otherInputs = {});

/// Warnings of the keys, comments and names that the levels lose as `written`, a new text file at their path.
QStringList notesOnLostText(const LevelFile& file, const QByteArray& written);

/// Throws if one of `files` would destroy an input. A file after the first is left out if it is an
/// input that has those bytes already.
std::vector<FileContent> protectInputs(std::vector<FileContent> files, const QStringList& inputs);

} // namespace loopscope
