#pragma once

#include "editor/document/level_set.h"

// The rules of levels that come with none.
namespace loopscope {

/// Whether every row is a Sokoban puzzle's.
bool isSokoban(const std::vector<LevelEntry>& levels);

/// The book's rules for the book's levels. Any others are a grid that is not played, with a guess at which
/// characters are empty and solid. `looks` is what the file itself says of its characters, which marks it as
/// another game's. Source that is not JavaScript has to show more of the book's characters.
FileRules guessRules(const std::vector<LevelEntry>& levels, const CharacterCounts& counts,
                     const std::map<char32_t, Look>& looks, bool isInOtherLanguage);

/// `rules`, made playable. Characters without a kind get one where their name or their use suggests it.
FileRules madePlayable(FileRules rules, const std::vector<LevelEntry>& levels);

} // namespace loopscope
