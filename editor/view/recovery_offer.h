#pragma once

#include "editor/formats/recovery.h"

namespace loopscope {

class Questions;

/// Asks what is to become of one recovery file, and deletes it if told to. Returns its work if that is
/// wanted.
std::optional<RecoveredWork> askToRecover(Questions& questions, const QString& path);

/// The first level that is not as the file on disk has it.
int firstUnsavedLevel(const LevelFile& work);

} // namespace loopscope
