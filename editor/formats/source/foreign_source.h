#pragma once

#include "editor/formats/source/level_source.h"

// Keeps saves from breaking a program in a language that is not scanned. Its quotes and brackets would be
// taken for cells, or JavaScript's escapes and comments written into it.
namespace loopscope {

/// Whether this is the suffix, in lower case, of a well-known programming language that is not scanned.
bool isForeignSuffix(const QString& suffix);
/// Throws if the path, or a file that it links to, has such a suffix.
void refuseForeignSuffix(const QString& path);

/// The offset of a line which shows that the rows in this text are part of a program, whatever its name.
std::optional<std::size_t> findCodeAmongPlans(std::string_view text);

/// These two are given a source whose levels have been found. They throw if changing cells could break code.
/// If only a new name or a change to the list could, they rule those out in `source`.
void protectCodeInText(LevelSource& source, const QString& path);
void protectCodeInScript(LevelSource& source, const QString& path);

} // namespace loopscope
