#pragma once

#include "editor/document/level_set.h"

#include <span>

namespace loopscope {

/// Ready-made rules for the levels of a well-known game.
struct Preset {
    const char* name; ///< for --rules
    Phrase title;
    bool (*fits)(const CharacterCounts& counts, const std::vector<LevelEntry>& levels);
    FileRules (*rulesFor)(const std::vector<LevelEntry>& levels);
};

std::span<const Preset> presets();
/// Null if there is none.
const Preset* presetNamed(const QString& name);
const Preset* presetThatFits(const std::vector<LevelEntry>& levels);

/// The preset's rules in place of the set's, keeping its pictures and the user's word on what is a level.
FileRules withPreset(const LevelSet& set, const Preset& preset);

} // namespace loopscope
